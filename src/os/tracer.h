/* Observes a command with ptrace. A seccomp filter stops it at the system calls of interest, and
 * at no other. */
#pragma once

#include "os/observe.h"

/* See observe_fork. */
int tracer_fork(const Observation *observation, int *tracer);

/* The thread that observes this process; 0 for none, and for a debugger. */
int tracer_of_this_process(void);

/* See observe_separately. With a `log`, that thread also keeps it, as for a single tool. Nothing
 * happens unless this process is being observed. */
void tracer_ask_for_own_thread(const char *log);
