#include "os/lineage.h"

#include "base/path.h"
#include "os/fs.h"

#include <ctype.h>

const char *lineage_program(Arena *arena, int pid) {
    const char *path = fs_link_target(arena, str_fmt(arena, "/proc/%d/exe", pid));
    if (str_eq(path, fs_link_target(arena, "/proc/self/exe")))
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
