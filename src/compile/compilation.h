/* One file being compiled: what compile.c shares with the ways of compiling each language. */
#pragma once

#include "compile/compile.h"
#include "compile/record.h"
#include "lean/lean.h"
#include "os/budget.h"

#define MEGABYTE ((uint64_t)1 << 20)

typedef struct {
    Arena *arena;
    const Rules *rules;
    const CompilePolicy *policy;
    const CompileCall *call;
    const char *launcher;
    CompileRecord last, record;
    Budget budget;
    uint64_t peak;
    const char *unpruned; /* why the last try at the fast path left the text whole, or NULL */
} Compilation;

/* The compiler and its flags, with each path hidden, but no files. */
StrList compilation_command(const Compilation *c, bool lean);
/* The words that name the source and `output`. `action` is -c or -E. */
StrList compilation_files(const Compilation *c, const char *action, const char *output);
PairList compilation_environment(const Compilation *c, bool lean);
Outcome compilation_run(Compilation *c, StrList command, StrList files, bool lean);

/* Reports the memory of this process and all below it. False if they have to stop. */
bool compilation_may_go_on(void *compilation);
/* Whether line markers are rewritten, so that no path of this machine ends up in line tables. */
bool compilation_hides_lines(const Compilation *c);
/* What is done to each text that nvcc preprocesses. */
Passes compilation_passes(const Compilation *c, bool lean);
/* Tells the file from the others of its module, and is the same on every machine. */
const char *compilation_seed(const Compilation *c);

Outcome host_file_compile(Compilation *c, Shortcuts shortcuts);
/* The same by every shortcut, for one part of the file. */
Outcome host_part_compile(Compilation *c, LeanPart part);
Outcome kernel_file_compile(Compilation *c, Shortcuts shortcuts);
