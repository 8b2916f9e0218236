#pragma once

#include "os/observe.h"

#include <stdio.h>

typedef struct {
    StrList argv;
    PairList env; /* changes to our own environment; a NULL value unsets */
    const char *folder;
    double timeout;      /* seconds; 0 for none */
    bool merge_errors;   /* standard error joins standard output */
    bool finishes_first; /* a signal that ends us waits for its end */
    /* Called with each line of standard output, and with NULL about once a second. */
    void (*watch)(void *context, const char *line);
    /* Called about ten times a second. False kills the command, with all that it started. */
    bool (*may_go_on)(void *context, int pid);
    void *context;
    const Observation *observation; /* optional */
} Command;

typedef struct {
    bool ok;
    int status; /* as a shell reports it: 127 when it could not start, 128 + N after signal N */
    bool timed_out, stopped; /* by may_go_on */
    const char *output, *errors;
} Outcome;

/* Comes first in the program. Under a parent that ignores SIGCHLD, no child's status could be had.
 */
void process_start(void);

/* Runs a command to its end, with no input. Whatever ends us ends it too. */
Outcome process_run(Arena *arena, const Command *command);

/* Runs a command with our own input and output. Returns its status, as in an Outcome. A signal
 * that ends us ends it first. */
int process_run_in_view(Arena *arena, const Command *command);

/* Replaces this process with the command. Returns, with errno set, only if it cannot. */
void process_become(Arena *arena, const Command *command);

/* Calls `work` in a copy of this process, which ends with us at the latest. Returns its pid, or -1.
 */
int process_background(void (*work)(void *context), void *context);
/* Waits for that copy, if there is one; with `cancel`, asks it to end first. Clears `pid`. */
void process_await(int *pid, bool cancel);

/* Sends the text on a socket as one line. False if nobody is listening. */
bool process_send_line(Arena *arena, int socket, const char *text);
/* Reads a line from that copy, or gives NULL at the end of the stream. A signal that ends us
 * first cancels the copy and waits for it. */
const char *process_read_line(Arena *arena, FILE *stream, int *pid);

/* After the first of these, a signal that would end this process only ends the commands that it
 * runs. The second returns once there has been such a signal. */
void process_defer_ending(void);
void process_await_ending(void);

/* Has this process sent SIGTERM when its parent ends, even by SIGKILL. */
void process_end_with_parent(void);
/* The last lines that a failed command printed, or how it ended. */
const char *outcome_reason(Arena *arena, const Outcome *outcome);

/* The path of this program. */
const char *process_self(Arena *arena);
/* Seconds on a clock that never jumps. */
double process_clock(void);
