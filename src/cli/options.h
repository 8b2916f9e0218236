#pragma once

#include "build/request.h"
#include "toolchain/session.h"

typedef enum {
    COMMAND_BUILD,
    COMMAND_PROBE,
    COMMAND_IMPORT,
    COMMAND_LIST,
    COMMAND_TOOLCHAIN,
    COMMAND_CACHE,
    COMMAND_DOCTOR,
    COMMAND_EXPLAIN,
    COMMAND_RUN,
    COMMAND_ENV,
    COMMAND_FETCH,
    COMMAND_SYNC
} CommandKind;

typedef struct {
    CommandKind command;
    Settings settings;
    Request request;      /* for the first target, if there is one */
    RequestList requests; /* one for each target, with the features that follow it */
    StrList words;        /* that follow a command which takes no target */
    StrList requirements, constraints, matrix;
    StrList for_builds; /* the words that a build started by an installer needs too */
    const char *trace, *lock, *locked, *jobs_text, *memory_text;
    bool fix, json, verbose, quiet, help, version;
} Options;

/* Every `--word` that is not an option is taken for a feature of the target before it. */
bool options_parse(Arena *arena, StrList arguments, Options *out, Diagnostics *diags);
const char *options_help(Arena *arena);
/* Takes the option of pip at `*index`, and its value, if it is one. */
bool options_take_pips(StrList arguments, size_t *index, Options *out, Diagnostics *diags);
/* The bytes in 16G or 3500MB; 0 when it is not a size. */
uint64_t options_size(const char *text);
