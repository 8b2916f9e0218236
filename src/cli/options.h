/* The command line, parsed and checked. */
#pragma once

#include "build/request.h"
#include "toolchain/session.h"

typedef enum {
    COMMAND_BUILD,
    COMMAND_SYNC,
    COMMAND_FETCH,
    COMMAND_DOCTOR,
    COMMAND_EXPLAIN,
    COMMAND_RUN,
    COMMAND_ENV,
    COMMAND_LIST,
    COMMAND_IMPORT,
    COMMAND_PROBE,
    COMMAND_TOOLCHAIN,
    COMMAND_CACHE,
    COMMAND_COUNT,
} CommandKind;

typedef struct {
    CommandKind command;
    bool names_command; /* else it is a build by default */
    bool has_list;      /* by -r or sync */
    Settings settings;
    Request request;      /* for the first target, if there is one */
    RequestList requests; /* one for each target, with the features that follow it */
    StrList words; /* that follow a command which takes no target; or for a list's installer */
    StrList requirements, constraints, matrix;
    StrList for_builds; /* the words that a build started by an installer needs too */
    const char *trace, *lock, *locked, *jobs_text, *memory_text;
    const char *only_for_pip, *only_for_uv; /* an option that the other installer cannot be given */
    const char *refused; /* an option of theirs that cannot be a feature either */
    bool fix, json, verbose, quiet, help, version;
} Options;

/* Every `--word` that is not an option is taken for a feature of the target before it. */
bool options_parse(Arena *arena, StrList arguments, Options *out, Diagnostics *diags);
/* The bytes in 16G or 3500MB; 0 when it is not a size. */
uint64_t options_size(const char *text);
