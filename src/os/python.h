#pragma once

#include "format/node.h"
#include "os/process.h"

/* One run of a script from python/extbuild/scripts in the target interpreter. The script gets
 * `request` as JSON in sys.argv[1] and answers with a line "@extbuild JSON"; all else it prints is
 * its log. */
typedef struct {
    const char *python, *script;
    Node request;
    PairList env;
    const char *folder; /* default "/", where nothing can shadow a package */
    double timeout;
    bool memo;      /* its answer depends on files and variables alone, and may be kept */
    bool shows_log; /* as it comes, on a terminal or with -v; its notes of progress always */
    const Observation *observation; /* optional */
} ScriptRun;

/* Fails when the script gives no answer. `log` may be NULL. */
bool python_run(Arena *arena, const ScriptRun *run, Node *answer, const char **log,
                Diagnostics *diags);

/* The command line for a script that gives no answer, and that the caller runs itself. It is empty
 * after a problem. */
StrList python_script_command(const char *python, const char *script, const Node *request,
                              Diagnostics *diags);

/* Fills a folder for PYTHONPATH, so that each Python that has it runs python/sitecustomize.py. */
bool python_write_startup(const char *folder, Diagnostics *diags);
