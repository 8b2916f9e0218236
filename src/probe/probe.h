#pragma once

#include "format/facts.h"
#include "os/process.h"

/* What the options named; each may be NULL. */
typedef struct {
    const char *python, *cuda, *cxx;
    StrList fetched;   /* the folders of what extbuild has fetched */
    bool afresh;       /* import all of torch, even if its last answer seems to hold */
    bool tests_driver; /* start the driver, even if its last answer seems to hold */
} ProbeHints;

/* For a tool that describes itself, which gets at most EXTBUILD_PROBE_TIMEOUT seconds. */
Command probe_command(StrList argv);

/* The target interpreter: the given one, the one behind `python -m extbuild`, the active
 * environment's, or the one on PATH. It is not started. */
const char *probe_find_python(Arena *arena, const char *given, Diagnostics *diags);

/* A missing torch, toolkit or GPU is a fact, not a failure. */
bool probe_machine(Arena *arena, const ProbeHints *hints, Facts *out, Diagnostics *diags);

/* Looks for the compilers and toolkits afresh. */
void probe_tools(Arena *arena, const ProbeHints *hints, Facts *facts);

/* The parts of probe_machine. `prefixes` hold the target Python and its torch. */
void probe_compilers(Arena *arena, const ProbeHints *hints, StrList prefixes, Facts *facts);
void probe_toolkits(Arena *arena, const ProbeHints *hints, StrList prefixes, Facts *facts);

/* Starting the driver takes up to seconds, so it is asked while the rest is probed. `library`
 * is what driver_library gave. */
typedef struct {
    int pid;
    int answers; /* the socket on which the answer comes, or -1 */
} DriverQuestion;
DriverQuestion probe_driver_start(Arena *arena, const char *library);
Driver probe_driver_finish(Arena *arena, DriverQuestion *question);

/* Sets the facts' python, torch and runtime from what was remembered, if that still holds. */
bool recall_python(Arena *arena, const char *python, Facts *facts);
void remember_python(Arena *arena, const char *python, const Facts *facts);

/* From the output of `-E -dM`: the same in every locale, unlike a banner, and proof that cc1plus
 * is there. Sets the compiler's problem, or its family and versions. */
void banner_of_compiler(Arena *arena, const char *macros, const char *machine, Compiler *compiler);
/* The version in the output of `nvcc --version`, or NULL. */
const char *banner_of_nvcc(Arena *arena, const char *banner);

/* Every function that the driver's headers in these folders name, with its variants for per-thread
 * streams. */
StrList driver_function_names(Arena *arena, StrList header_folders);

/* This machine's kind of CPU, its features and its glibc. */
Machine probe_host(Arena *arena);

/* The gcc that goes with a g++, or NULL. */
const char *c_compiler_beside(Arena *arena, const char *cxx);

/* Under Slurm, why the GPUs that this process sees may not be those of the user's jobs, and what to
 * do about it. NULL elsewhere. */
const char *cluster_caveat(Arena *arena);

/* Loads the driver into this process, which may hang or crash: for a child of the probe only. */
Driver ask_driver(Arena *arena, const char *path);
