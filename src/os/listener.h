/* Observes a command where ptrace is forbidden: all that a single tool touches, and of a whole
 * build only its changes. The kernel holds up each such system call until we have answered, however
 * the program was linked. That needs Linux 5.5, and leave to read the command's memory; see
 * seccomp_unotify(2). */
#pragma once

#include "os/observe.h"

/* Like fork. The process whose number it returns stands between us and the command, and ends when
 * that does, with its status. It fails before the command starts if this system cannot listen. */
int listener_fork(const Observation *observation);
