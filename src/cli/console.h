#pragma once

#include "base/diag.h"

/* Standard error: notes, warnings, progress and problems. */
typedef struct {
    Level most; /* the last level that is shown */
    bool terminal, colour;
    bool line_open; /* a progress line waits to be overwritten */
} Console;

Console console_open(bool quiet, bool verbose);
/* A Diagnostics.show; `context` is the Console. */
void console_show(void *context, Level level, const char *text);
void console_close_line(Console *console);
void console_show_problems(Console *console, const Diagnostics *diags);
