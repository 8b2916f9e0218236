/* Sees each path that a process and its descendants touch, whatever language they are in. */
#pragma once

#include "os/reads.h"

/* One with `prepare` or `undo` is of a whole build. Its log also says which programs were started,
 * and which of them read each file. */
typedef struct {
    const char *log; /* stays as it is where the system forbids observing */
    /* Optional. Called for each step of a path, before the process gets there. */
    void (*prepare)(Arena *arena, const void *context, Access access, const char *path);
    const void *context;
    const char *undo;  /* the folder of an undo log (see undo.h), or NULL for none */
    StrList unguarded; /* shell patterns of the paths, through no link, that it leaves alone */
} Observation;

/* False where ptrace is forbidden, under a debugger, and with EXTBUILD_OBSERVE=0. */
bool observe_possible(void);
/* For a build that needs a setuid program, which gains nothing while it is observed. */
void observe_no_more(void);

/* Like fork. `observer` receives a second child, which ends when the last observed process does. */
int observe_fork(const Observation *observation, int *observer);
