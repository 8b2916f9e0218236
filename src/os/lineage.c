#include "os/lineage.h"

#include "base/path.h"
#include "os/fs.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

const char *lineage_program(Arena *arena, int pid) {
    const char *path = fs_link_target(arena, str_fmt(arena, "/proc/%d/exe", pid));
    static _Thread_local char own_path[PATH_MAX]; /* The observer asks at each system call. */
    if (!*own_path)
        snprintf(own_path, sizeof own_path, "%s", fs_link_target(arena, "/proc/self/exe"));
    if (str_eq(path, own_path))
        return OWN_PROGRAM;

    char *name = str_copy(arena, str_or(path_name(path), "?"));
    for (char *c = name; *c; c++)
        if (isspace((unsigned char)*c))
            *c = '_';
    return name;
}

/* 0 when the process is gone. */
static int parent_of(Arena *arena, int pid) {
    const char *status = fs_read(arena, str_fmt(arena, "/proc/%d/status", pid), NULL);
    return str_int(str_or(str_after(status, "\nPPid:\t"), "0"));
}

StrList lineage_starters(Arena *arena, int pid, int first) {
    StrList programs = {0};
    while (pid != first) {
        pid = parent_of(arena, pid);
        if (pid <= 1) /* It is an orphan, so those that we have passed did not start it. */
            return (StrList){0};
        if (pid != first)
            PUSH(arena, programs, lineage_program(arena, pid));
    }
    return programs;
}

double lineage_age(Arena *arena, int pid) {
    enum { START_TIME = 19 }; /* its place among the fields after the program's name */
    const char *status = str_or(fs_read(arena, str_fmt(arena, "/proc/%d/stat", pid), NULL), "");
    const char *uptime = fs_read(arena, "/proc/uptime", NULL);
    StrList fields = str_split(arena, strrchr(status, ')'), ") ");
    if (!uptime || fields.count <= START_TIME)
        return 0;

    double ticks = strtod(fields.items[START_TIME], NULL);
    return strtod(uptime, NULL) - ticks / (double)sysconf(_SC_CLK_TCK);
}
