/* What is changed on the way to a compiler: odd paths in its command, and preprocessed text. */
#pragma once

#include "compile/policy.h"
#include "lean/lean.h"

/* Gives each odd path that is left in a command a plain link of its own, in `folder`. Returns the
 * command with the source's own folder added, if the source had to leave it. */
StrList link_odd_paths(Arena *arena, Places *places, const char *folder, const char *source,
                       StrList command);

typedef struct {
    LeanPart part;        /* that is wanted, and afterwards the one that the text holds */
    const char *unpruned; /* afterwards, why the text was left whole; or NULL */
} Pruning;

/* A file that includes none of torch has little to gain, and is left whole. */
const char *rewrite_text(Arena *arena, const Rules *rules, const CompilePolicy *policy,
                         Passes passes, const char *text, size_t size, Pruning *pruning);
/* The same for a file, in place. */
bool rewrite_file(const Rules *rules, const CompilePolicy *policy, Passes passes, const char *path,
                  Pruning *pruning, Diagnostics *diags);

/* nvcc's passes are rewritten by processes of their own, which report in nvcc's output. */
const char *rewrite_report(Arena *arena, const char *unpruned);
/* Takes those reports out of it. Returns why a pass was left whole, or NULL if none was. */
const char *rewrite_take_reports(Arena *arena, const char **output);
