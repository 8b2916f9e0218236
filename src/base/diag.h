#pragma once

#include "base/str.h"

/* The process's exit status. */
typedef enum { STATUS_OK, STATUS_FAILED, STATUS_USAGE, STATUS_NO_TOOLCHAIN } Status;

typedef struct {
    const char *file;
    int line; /* 0 when unknown */
} Location;

typedef struct {
    Status status;
    const char *code;
    Location where;
    const char *what, *why, *fix; /* `why` may hold several lines */
} Problem;

/* From least to most talkative. A tick is progress that only a terminal shows. */
typedef enum { LEVEL_WARNING, LEVEL_NOTE, LEVEL_PROGRESS, LEVEL_TICK, LEVEL_DETAIL } Level;

/* Problems are kept until the command ends; everything else goes to `show` at once. Both lose
 * their secrets on the way in (base/secrets.h). */
typedef struct Diagnostics {
    Arena *arena;
    VEC(Problem) problems;
    void (*show)(void *context, Level level, const char *text);
    void *context;
} Diagnostics;

/* Records a problem and yields false: `return FAIL(diags, status, code, .what = ...)`. */
#define FAIL(diags, exit_status, problem_code, ...)                                                \
    diag_fail((diags), (Problem){.status = (exit_status), .code = (problem_code), __VA_ARGS__})

void diag_record(Diagnostics *diags, Problem problem);

static inline bool diag_fail(Diagnostics *diags, Problem problem) {
    diag_record(diags, problem);
    return false;
}

void diag_say(Diagnostics *diags, Level level, const char *text);

#define SAY(diags, level, ...) diag_say((diags), (level), str_fmt((diags)->arena, __VA_ARGS__))

/* For an attempt that may fail: it talks like `diags` but keeps its problems to itself. */
Diagnostics diag_attempt(const Diagnostics *diags);
/* Takes over the problems of an attempt. Always false. */
bool diag_adopt(Diagnostics *diags, const Diagnostics *attempt);

const char *problem_render(Arena *arena, const Problem *problem);
