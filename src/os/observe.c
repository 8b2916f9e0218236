/* A seccomp filter stops the process at each system call that takes a path, and at no other. The
 * observer, which is its ptrace tracer, notes the path and lets it go on. */
#include "os/observe.h"

#include "base/path.h"
#include "os/calls.h"
#include "os/fs.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

/* Older headers lack these. */
enum { SEIZE = 0x4206, LISTEN = 0x4208, EVENT_SECCOMP = 7, EVENT_STOP = 128 };
enum { SET_PTRACER = 0x59616d61, TRACE_SECCOMP = 0x80, EXIT_KILL = 1 << 20 };

enum { MAX_LINKS = 40 };

typedef struct {
    const Observation *observation;
    StrMap noted;
    StrMap folders; /* where each folder that was named has led */
    StrMap absent;  /* the folders that have led nowhere since the last write */
    UndoLog undo;
    bool in_child; /* the call is not of the first process */
    Arena *arena;  /* lasts for one system call */
} Observer;

/* Anything else is a single tool, such as a compiler. */
static bool is_whole_build(const Observation *observation) {
    return observation->prepare || observation->undo;
}

static void note(Observer *observer, Access access, const char *path) {
    const char *entry = str_fmt(observer->arena, "%c%d%s", access, observer->in_child, path);
    if (map_has(&observer->noted, entry))
        return;

    map_add(&observer->noted, str_copy(observer->noted.arena, entry));
    /* A log that lacks a line would pass for whole, and one that is gone does not. */
    if (!reads_add(observer->arena, observer->observation->log,
                   (Read){access, path, .by_child = observer->in_child})) {
        unlink(observer->observation->log);
        symlink("/dev/null", observer->observation->log);
    }
}

/* Goes along the path as the kernel will, noting each link. Returns where it ends, or NULL. */
static const char *walk(Observer *observer, const char *here, const char *path, Access access,
                        int links_left) {
    Arena *arena = observer->arena;
    const Observation *observation = observer->observation;
    StrList steps = str_split(arena, path, "/");

    here = *path == '/' ? "/" : here;
    for (size_t i = 0; i < steps.count; i++) {
        bool last = i + 1 == steps.count;
        const char *next = path_join(arena, here, steps.items[i]);
        if (*steps.items[i] == '.')
            next = path_normal(arena, next);
        if (str_eq(next, "/proc") || str_eq(next, "/sys") ||
            (str_eq(here, "/dev") && !str_eq(next, "/dev/shm")))
            return NULL;
        if (observation->prepare)
            observation->prepare(arena, observation->context, last ? access : ACCESS_LOOK, next);

        struct stat status;
        bool absent = lstat(next, &status) != 0;
        if (absent && !last) {
            note(observer, ACCESS_LOOK, next);
            return NULL;
        }
        if (!absent && S_ISLNK(status.st_mode) && links_left > 0 &&
            !(last && access == ACCESS_WRITE)) {
            const char *rest =
                strs_join(arena, strs_from(arena, steps.items + i + 1, steps.count - i - 1), "/");
            note(observer, ACCESS_LOOK, next);
            return walk(observer, here, path_join(arena, fs_link_target(arena, next), rest), access,
                        links_left - 1);
        }
        here = next;
    }
    return here;
}

/* The same, remembering the way to the last step: most paths share it with many others. */
static const char *resolve(Observer *observer, const char *whole, Access access) {
    Arena *arena = observer->arena, *lasting = observer->noted.arena;
    const char *name = path_name(whole);
    const char *named = str_slice(arena, whole, (size_t)(name - whole));
    const char *folder = map_get(&observer->folders, named);
    if (!folder && map_has(&observer->absent, named))
        return NULL;
    if (!folder) {
        folder = walk(observer, "/", path_join(arena, named, "."), ACCESS_LOOK, MAX_LINKS);
        /* A compiler looks for each header in every folder of its path. It runs alone, whereas the
         * processes of a setup.py may make a folder between another's look and our note of it. */
        if (!folder && !is_whole_build(observer->observation))
            map_add(&observer->absent, str_copy(lasting, named));
        if (!folder)
            return NULL;
        map_put(&observer->folders, str_copy(lasting, named), str_copy(lasting, folder));
    }
    return walk(observer, folder, name, access, MAX_LINKS);
}

/* What is moved will be read under a name that says nothing of where it came from. */
static void note_whole(Observer *observer, const char *path) {
    const char *end = walk(observer, "/", path, ACCESS_READ, 0);
    bool is_folder = end && fs_is_folder(end) && !*fs_link_target(observer->arena, end);
    if (end)
        note(observer, is_folder ? ACCESS_LIST : ACCESS_READ, end);

    StrList names = is_folder ? fs_list(observer->arena, end) : (StrList){0};
    EACH (name, names)
        note_whole(observer, path_join(observer->arena, end, *name));
}

static void note_touch(Observer *observer, const Touch *touch) {
    static const Access accesses[] = {
        [EFFECT_LOOKS] = ACCESS_LOOK,  [EFFECT_FOLLOWS] = ACCESS_LOOK, [EFFECT_LISTS] = ACCESS_LIST,
        [EFFECT_READS] = ACCESS_READ,  [EFFECT_RUNS] = ACCESS_READ,    [EFFECT_OPENS] = ACCESS_READ,
        [EFFECT_MAKES] = ACCESS_WRITE, [EFFECT_MOVES] = ACCESS_WRITE};
    Effect effect = touch->effect;
    uint64_t flags = touch->flags;
    if (effect == EFFECT_NONE)
        return;

    bool opens_to_write = effect == EFFECT_OPENS && (flags & O_ACCMODE) != O_RDONLY;
    if (accesses[effect] == ACCESS_WRITE && observer->absent.count)
        observer->absent = (StrMap){.arena = observer->noted.arena};
    if (effect == EFFECT_OPENS && flags & O_CREAT)
        resolve(observer, touch->path, ACCESS_WRITE);
    const char *end = resolve(observer, touch->path, accesses[effect]);
    if (!end)
        return;

    if (effect == EFFECT_MOVES)
        note_whole(observer, end);
    if (accesses[effect] == ACCESS_WRITE && fs_is_folder(end)) /* it may lead elsewhere next time */
        observer->folders = (StrMap){.arena = observer->noted.arena};
    /* Neither mkdir -p, which tries every parent, nor O_TMPFILE changes a folder that is there. */
    if ((effect == EFFECT_MAKES || opens_to_write) && fs_is_folder(end) &&
        !*fs_link_target(observer->arena, end))
        return;
    if (opens_to_write)
        note(observer, ACCESS_WRITE, end);
    if (!opens_to_write || ((flags & O_ACCMODE) == O_RDWR && !(flags & O_TRUNC)))
        note(observer, accesses[effect], end);
}

/* False if the undo log cannot be written. */
static bool save_for_undo(Observer *observer, int pid, const SystemCall *call) {
    const Touch *touches = call->touches.items;
    if (call->touches.count == 2 && touches[0].change == CHANGE_MOVE)
        return undo_save_move(&observer->undo, observer->arena, pid, touches[0].path,
                              touches[1].path);

    EACH (touch, call->touches)
        if (touch->change != CHANGE_NONE &&
            !undo_save(&observer->undo, observer->arena, pid, touch->change, touch->path))
            return false;
    return true;
}

static void note_call(Observer *observer, int pid) {
    SystemCall call = calls_read(observer->arena, pid);
    if (call.is_unknown)
        note(observer, ACCESS_UNKNOWN, "/");
    EACH (touch, call.touches)
        note_touch(observer, touch);

    /* The observer's end kills the command, before it makes a change that could not be undone. */
    if (observer->undo.folder && !save_for_undo(observer, pid, &call))
        _exit(1);
}

/* It outlives us if a daemon does, whose calls would fail without it. So it holds none of our
 * locks and pipes, and shares none of our signals. */
static _Noreturn void observe(const Observation *observation, int child, int channel) {
    Arena lasting = {0};
    Observer observer = {.observation = observation,
                         .noted.arena = &lasting,
                         .folders.arena = &lasting,
                         .absent.arena = &lasting,
                         .undo = {.folder = observation->undo,
                                  .unguarded = observation->unguarded,
                                  .saved.arena = &lasting}};
    long options =
        TRACE_SECCOMP | EXIT_KILL | PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK | PTRACE_O_TRACECLONE;
    char sign;
    setsid();
    if (read(channel, &sign, 1) != 1 || syscall(SYS_ptrace, SEIZE, child, 0L, options) != 0 ||
        write(channel, &sign, 1) != 1)
        _exit(1);
    StrList descriptors = fs_list(&lasting, "/proc/self/fd");
    EACH (descriptor, descriptors)
        close(str_int(*descriptor));

    int status;
    for (int pid; (pid = waitpid(-1, &status, __WALL)) > 0 || errno == EINTR;) {
        if (pid < 0)
            continue;

        Arena scratch = {0};
        observer.arena = &scratch;
        observer.in_child = pid != child;
        int event = status >> 16;
        if (observer.undo.unsettled.count && !undo_settle(&observer.undo, &scratch, pid))
            _exit(1);
        if (WIFSTOPPED(status) && event == EVENT_SECCOMP)
            note_call(&observer, pid);
        arena_free(&scratch);
        if (!WIFSTOPPED(status))
            continue;

        bool suspended = event == EVENT_STOP && WSTOPSIG(status) != SIGTRAP;
        long signal_to_pass = event ? 0 : WSTOPSIG(status);
        syscall(SYS_ptrace, suspended ? LISTEN : PTRACE_CONT, pid, 0L, signal_to_pass);
    }
    _exit(0);
}

/* Each stop costs time. A compiler reads thousands of links, and then opens the same paths. */
static bool install_filter(const Observation *observation) {
    return calls_install_filter((OptionalCalls){.following_links = is_whole_build(observation),
                                                .changing_attributes = observation->undo != NULL});
}

int observe_fork(const Observation *observation, int *observer) {
    int channel[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, channel) != 0)
        return -1;

    int child = fork();
    if (child == 0) {
        char sign = 0;
        close(channel[1]);
        prctl(SET_PTRACER, getppid()); /* Yama would admit only ancestors */
        if (write(channel[0], &sign, 1) != 1 || read(channel[0], &sign, 1) != 1 ||
            !install_filter(observation))
            _exit(EXIT_FAILURE);
        return 0;
    }

    close(channel[0]);
    *observer = child > 0 ? fork() : -1;
    if (*observer == 0)
        observe(observation, child, channel[1]);
    close(channel[1]);
    return child;
}

static enum { UNTRIED, POSSIBLE, IMPOSSIBLE } ability;

void observe_no_more(void) {
    ability = IMPOSSIBLE;
}

bool observe_possible(void) {
    if (ability == UNTRIED && !str_eq(getenv("EXTBUILD_OBSERVE"), "0")) {
        int observer = -1, status = -1;
        int child = observe_fork(&(Observation){"/dev/null"}, &observer);
        if (child == 0)
            _exit(access("/", F_OK));
        if (child > 0)
            waitpid(child, &status, 0);
        if (observer > 0)
            waitpid(observer, NULL, 0);
        ability = status == 0 ? POSSIBLE : IMPOSSIBLE;
    }
    return ability == POSSIBLE;
}
