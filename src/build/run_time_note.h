/* Tells the user that a package which has just been installed will look for nvcc when it runs. */
#pragma once

#include "toolchain/session.h"

/* Says nothing of any other package. toolchains/run-time.yaml has the signs. */
void run_time_note(const Session *session, const char *dist_info);
