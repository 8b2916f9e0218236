#include "os/usage.h"

#include "os/fs.h"

#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

/* nvcc starts its tools from several threads when it is given --threads. */
static StrList children_of(Arena *arena, int pid) {
    StrList children = {0},
            lists = fs_glob(arena, str_fmt(arena, "/proc/%d/task", pid), "*/children");
    EACH (list, lists)
        strs_extend(arena, &children, str_split(arena, fs_read(arena, *list, NULL), " \n"));
    return children;
}

static uint64_t resident_memory(int pid) {
    Arena scratch = {0};
    const char *sizes = fs_read(&scratch, str_fmt(&scratch, "/proc/%d/statm", pid), NULL);
    uint64_t pages = (uint64_t)str_int(str_after(sizes, " "));
    arena_free(&scratch);
    return pages * (uint64_t)sysconf(_SC_PAGESIZE);
}

uint64_t tree_memory(int pid) {
    Arena scratch = {0};
    uint64_t bytes = resident_memory(pid);
    StrList children = children_of(&scratch, pid);
    EACH (child, children)
        bytes += tree_memory(str_int(*child));
    arena_free(&scratch);
    return bytes;
}

void tree_signal(int pid, int number) {
    Arena scratch = {0};
    kill(pid, SIGSTOP); /* so that it starts no more */
    StrList children = children_of(&scratch, pid);
    EACH (child, children)
        if (str_int(*child) > 0)
            tree_signal(str_int(*child), number);
    kill(pid, number);
    kill(pid, SIGCONT);
    arena_free(&scratch);
}

double children_cpu(void) {
    struct rusage usage = {0};
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

uint64_t children_peak(void) {
    struct rusage usage = {0};
    getrusage(RUSAGE_CHILDREN, &usage);
    return (uint64_t)usage.ru_maxrss * 1024;
}
