/* A seccomp filter stops the process at each system call that takes a path, and at no other. The
 * observer, which is its ptrace tracer, notes the path and lets it go on. */
#include "os/observe.h"

#include "base/path.h"
#include "base/secrets.h"
#include "os/calls.h"
#include "os/fs.h"
#include "os/lineage.h"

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
    StrMap bound;   /* the addresses of the command's own sockets */
    UndoLog undo;
    int first;        /* the command's own process */
    bool has_started; /* that process has become the command */

    /* These last for one system call. */
    Arena *arena;
    int pid;
    const char *reader; /* the program of a whole build's child, or NULL */
} Observer;

/* Anything else is a single tool, such as a compiler. */
static bool is_whole_build(const Observation *observation) {
    return observation->prepare || observation->undo;
}

static bool is_new(Observer *observer, const char *entry) {
    if (map_has(&observer->noted, entry))
        return false;
    map_add(&observer->noted, str_copy(observer->noted.arena, entry));
    return true;
}

/* A log that lacks a line would pass for whole, and one that is gone does not. */
static void give_up_log(const Observer *observer) {
    unlink(observer->observation->log);
    symlink("/dev/null", observer->observation->log);
}

static void note(Observer *observer, Access access, const char *path) {
    Read read = {.access = access, .path = path, .by_child = observer->pid != observer->first};
    if (access == ACCESS_READ || access == ACCESS_LIST)
        read.reader = observer->reader;

    const char *entry =
        str_fmt(observer->arena, "%c%d%s%s", access, read.by_child, str_or(read.reader, ""), path);
    if (is_new(observer, entry) && !reads_add(observer->arena, observer->observation->log, read))
        give_up_log(observer);
}

/* These devices tell a process nothing of the machine, or are its own input and output. */
static bool is_plain_device(Arena *arena, const char *name) {
    return strs_any_glob(
        STRS(arena, "null", "zero", "full", "*random", "tty", "pts", "ptmx", "fd", "std*"), name);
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
        if (str_eq(next, "/proc") || str_eq(next, "/sys"))
            return NULL;
        if (str_eq(here, "/dev") && is_plain_device(arena, path_name(next)))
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

/* The files of each process are left out, since their names are new each time. */
static void note_kernel_path(Observer *observer, const char *path) {
    bool is_kernels = str_starts(path, "/sys/") || str_glob(path, "/proc/[!0-9]*");
    if (!is_kernels || str_starts(path, "/proc/self") || !is_new(observer, path))
        return;
    if (fs_exists(path) &&
        !reads_add_kernel_path(observer->arena, observer->observation->log, path))
        give_up_log(observer);
}

static void note_run(Observer *observer, const SystemCall *call, const char *program) {
    Arena *arena = observer->arena;
    if (!fs_is_program(program)) /* PATH is being searched. */
        return;
    if (!observer->has_started) {
        observer->has_started = true;
        return;
    }

    Run run = {.program = program,
               .arguments = calls_arguments(arena, observer->pid, call),
               .starters = lineage_starters(arena, observer->pid, observer->first)};
    EACH (argument, run.arguments) {
        bool may_name_variable = strchr(*argument, '$') != NULL; /* which must not be hidden */
        if (may_name_variable)
            *argument = secrets_hide_known(arena, *argument);
        else
            *argument = secrets_hide(arena, *argument);
    }
    if (!reads_add_run(arena, observer->observation->log, &run))
        give_up_log(observer);
}

/* Talk among the command's processes is no input, and neither is talk by extbuild or with it. */
static void note_address(Observer *observer, const SystemCall *call) {
    Arena *arena = observer->arena;
    const char *address = call->address;
    if (call->binds) {
        if (!str_eq(address, PEER_NETWORK))
            map_add(&observer->bound, str_copy(observer->bound.arena, address));
        return;
    }
    if (map_has(&observer->bound, address) || str_starts(address, "@extbuild-"))
        return;
    if (str_eq(lineage_program(arena, observer->pid), OWN_PROGRAM))
        return;

    if (*address == '/' && !fs_exists(address))
        note_touch(observer, &(Touch){.effect = EFFECT_LOOKS, .path = address});
    else if (is_new(observer, address) &&
             !reads_add_peer(arena, observer->observation->log, address))
        give_up_log(observer);
}

/* False if the undo log cannot be written. */
static bool save_for_undo(Observer *observer, const SystemCall *call) {
    const Touch *touches = call->touches.items;
    int pid = observer->pid;
    if (call->touches.count == 2 && touches[0].change == CHANGE_MOVE)
        return undo_save_move(&observer->undo, observer->arena, pid, touches[0].path,
                              touches[1].path);

    EACH (touch, call->touches)
        if (touch->change != CHANGE_NONE &&
            !undo_save(&observer->undo, observer->arena, pid, touch->change, touch->path))
            return false;
    return true;
}

static void note_call(Observer *observer) {
    SystemCall call = calls_read(observer->arena, observer->pid);
    bool is_build = is_whole_build(observer->observation);
    observer->reader = NULL;
    if (is_build && observer->pid != observer->first)
        observer->reader = lineage_program(observer->arena, observer->pid);

    if (call.is_unknown)
        note(observer, ACCESS_UNKNOWN, "/");
    if (call.address)
        note_address(observer, &call);
    EACH (touch, call.touches) {
        note_touch(observer, touch);
        if (is_build)
            note_kernel_path(observer, touch->path);
        if (is_build && touch->effect == EFFECT_RUNS)
            note_run(observer, &call, touch->path);
    }

    /* The observer's end kills the command, before it makes a change that could not be undone. */
    if (observer->undo.folder && !save_for_undo(observer, &call))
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
                         .bound.arena = &lasting,
                         .first = child,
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
        observer.pid = pid;
        int event = status >> 16;
        if (observer.undo.unsettled.count && !undo_settle(&observer.undo, &scratch, pid))
            _exit(1);
        if (WIFSTOPPED(status) && event == EVENT_SECCOMP)
            note_call(&observer);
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
