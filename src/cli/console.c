#include "cli/console.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define CLEAR_LINE "\r\033[K"
#define RED "\033[1;31m"
#define YELLOW "\033[1;33m"
#define PLAIN "\033[0m"

Console console_open(bool quiet, bool verbose) {
    bool terminal = isatty(STDERR_FILENO) && !str_eq(getenv("TERM"), "dumb");
    return (Console){.most = quiet     ? LEVEL_WARNING
                             : verbose ? LEVEL_DETAIL
                                       : LEVEL_TICK,
                     .terminal = terminal,
                     .colour = terminal && str_empty(getenv("NO_COLOR"))};
}

void console_close_line(Console *console) {
    if (console->line_open)
        fputs(CLEAR_LINE, stderr);
    console->line_open = false;
}

static int terminal_width(void) {
    struct winsize size;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : 80;
}

void console_show(void *context, Level level, const char *text) {
    Console *console = context;
    if (level > console->most || (level == LEVEL_TICK && !console->terminal))
        return;
    console_close_line(console);
    console->line_open = console->terminal && (level == LEVEL_PROGRESS || level == LEVEL_TICK);
    if (console->line_open)
        fprintf(stderr, "%.*s", terminal_width() - 1, text);
    else if (level == LEVEL_WARNING)
        fprintf(stderr, console->colour ? YELLOW "warning:" PLAIN " %s\n" : "warning: %s\n", text);
    else
        fprintf(stderr, "%s\n", text);
}

void console_show_problems(Console *console, const Diagnostics *diags) {
    console_close_line(console);
    EACH (problem, diags->problems) {
        const char *text = problem_render(diags->arena, problem);
        int label = (int)strcspn(text, ":") + 1;
        fprintf(stderr, console->colour ? RED "%.*s" PLAIN "%s" : "%.*s%s", label, text,
                text + label);
    }
}
