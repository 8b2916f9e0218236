/* What is written down at each system call of an observed command: its log of reads, and its undo
 * log. Several threads may share one Notes. */
#pragma once

#include "os/calls.h"
#include "os/observe.h"

typedef struct Notes Notes;

/* `first` is the command's own process. The notes last as long as the arena. */
Notes *notes_new(Arena *lasting, const Observation *observation, int first);

/* Call this whenever process `pid` has stopped or ended, since its last call is then over. */
void notes_settle(Notes *notes, Arena *scratch, int pid);
/* Call this while process `pid` waits to make the call. It ends our process, and so the command,
 * rather than let a change happen that could not be undone. */
void notes_take_call(Notes *notes, Arena *scratch, int pid, const SystemCall *call);

/* Whether it matters that this process reads the clock or takes random numbers. */
bool notes_want_clock_of(const Notes *notes, Arena *scratch, int pid);

/* Closes every open file but `kept`. The process that takes notes may outlive extbuild, and so must
 * hold none of its locks and pipes. */
void notes_close_descriptors(Arena *arena, int kept);
