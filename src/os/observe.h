/* Sees each path that a process and its descendants touch, whatever language they are in. */
#pragma once

#include "os/reads.h"

struct SystemCall; /* see calls.h */

/* One with `prepare` or `undo` is of a whole build. Its log also says which programs were started,
 * and which of them read each file. */
typedef struct {
    const char *log; /* stays as it is where the system forbids observing */
    /* Optional. Called for each step of a path, before the process gets there. */
    void (*prepare)(Arena *arena, const void *context, Access access, const char *path);
    const void *context;
    const char *undo;       /* the folder of an undo log (see undo.h), or NULL for none */
    StrList unguarded;      /* shell patterns of the paths, through no link, that it leaves alone */
    StrList watched_python; /* see clocks_are_watched_inside */
    /* Optional, and in place of all the above but `context`. It is called before each call that
     * may change a file. False kills the command before that call. */
    bool (*before_change)(Arena *arena, const void *context, const struct SystemCall *call);
} Observation;

bool observation_is_of_build(const Observation *observation);
/* One with only a `log` is of a single tool, such as a compiler. */
bool observation_is_of_tool(const Observation *observation);

/* False where ptrace is forbidden, under a debugger, and with EXTBUILD_OBSERVE=0. */
bool observe_possible(void);
/* Whether a build's changes, and all that a single tool touches, can be seen. Mostly they can even
 * then; see listener.h. */
bool observe_changes_possible(void);
/* For a build that needs a setuid program, which gains nothing while it is observed. */
void observe_no_more(void);

/* Like fork, and observes the child as far as this system allows. `observer` may receive a second
 * child, which ends when the last observed process does. */
int observe_fork(const Observation *observation, int *observer);

/* For a process of a whole build that is about to do much, as a compile does. It and its
 * descendants get a thread of the observer to themselves, so that they wait for no others. */
void observe_separately(void);
