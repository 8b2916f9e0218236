/* What was made once and kept stands for the files that it was made from. */
#pragma once

#include <stdbool.h>

/* Adds the whole of a saved log of reads to another log. */
bool saved_log_add(const char *log, const char *saved);
