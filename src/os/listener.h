/* Keeps the undo log of a command where ptrace is forbidden. The kernel holds up each system call
 * that changes a file until we have answered, however the program was linked. That needs Linux 5.5,
 * and leave to read the command's memory; see seccomp_unotify(2). */
#pragma once

#include "os/observe.h"

/* Like fork. The process whose number it returns stands between us and the command, and ends when
 * that does, with its status. It fails before the command starts if this system cannot listen. */
int listener_fork(const Observation *observation);
