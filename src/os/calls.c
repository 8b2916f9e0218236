/* See seccomp(2) and ptrace(2); Linux has had all that is used here since 3.8. */
#include "os/calls.h"

#include "base/path.h"
#include "os/fs.h"

#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/un.h>
#include <sys/user.h>
#include <time.h>
#include <unistd.h>

/* Older headers lack these numbers. The newest calls have the same one on every machine. */
enum { IO_URING_SETUP = 425, PIDFD_OPEN = 434, OPENAT2 = 437, FACCESSAT2 = 439, FCHMODAT2 = 452 };
#ifdef __x86_64__
enum { SECCOMP = 317, GETRANDOM = 318 };
enum { RENAMEAT2 = 316, EXECVEAT = 322, STATX = 332, MACHINE = AUDIT_ARCH_X86_64 };
#define REGISTERS(r) r.orig_rax, r.rdi, r.rsi, r.rdx, r.r10, r.r8, r.r9
#define STACK_POINTER(r) r.rsp
#else
enum { SECCOMP = 277, GETRANDOM = 278 };
enum { RENAMEAT2 = 276, EXECVEAT = 281, STATX = 291, MACHINE = AUDIT_ARCH_AARCH64 };
#define REGISTERS(r) r.regs[8], r.regs[0], r.regs[1], r.regs[2], r.regs[3], r.regs[4], r.regs[5]
#define STACK_POINTER(r) r.sp
#endif

/* The x32 ABI passes for x86-64, and has its calls from this number on. */
enum { FIRST_X32_CALL = 0x40000000 };
/* The filter hands this to the tracer with a call whose number means something else. */
enum { OTHER_ABI = 1 };
enum { PAGE = 4096, MOST_ARGUMENTS = 12, LONGEST_ARGUMENT = 32 * PAGE };

/* Arguments count from 1, and 0 means that the call has no such one. The `path` of a call on a
 * socket is its address. */
typedef struct {
    unsigned number;
    Effect effect;
    Change change;
    int folder, path;
} CallRow;

static const CallRow rows[] = {
    {SYS_openat, EFFECT_OPENS, CHANGE_NONE, 1, 2},
    {OPENAT2, EFFECT_OPENS, CHANGE_NONE, 1, 2},
    {SYS_execve, EFFECT_RUNS, CHANGE_NONE, 0, 1},
    {EXECVEAT, EFFECT_RUNS, CHANGE_NONE, 1, 2},
    {SYS_newfstatat, EFFECT_LOOKS, CHANGE_NONE, 1, 2},
    {STATX, EFFECT_LOOKS, CHANGE_NONE, 1, 2},
    {SYS_faccessat, EFFECT_LOOKS, CHANGE_NONE, 1, 2},
    {FACCESSAT2, EFFECT_LOOKS, CHANGE_NONE, 1, 2},
    {SYS_chdir, EFFECT_LOOKS, CHANGE_NONE, 0, 1},
    {SYS_readlinkat, EFFECT_FOLLOWS, CHANGE_NONE, 1, 2},
    {SYS_getdents64, EFFECT_LISTS, CHANGE_NONE, 1, 0},
    {SYS_fchmodat, EFFECT_READS, CHANGE_ATTRIBUTES, 1, 2},
    {FCHMODAT2, EFFECT_READS, CHANGE_ATTRIBUTES, 1, 2},
    {SYS_fchmod, EFFECT_NONE, CHANGE_ATTRIBUTES, 1, 0},
    {SYS_utimensat, EFFECT_NONE, CHANGE_ATTRIBUTES, 1, 2},
    {SYS_truncate, EFFECT_READS, CHANGE_CONTENT, 0, 1},
    {SYS_mkdirat, EFFECT_MAKES, CHANGE_CREATE, 1, 2},
    {SYS_mknodat, EFFECT_MAKES, CHANGE_CREATE, 1, 2},
    {SYS_unlinkat, EFFECT_MAKES, CHANGE_REMOVE, 1, 2},
    {SYS_symlinkat, EFFECT_MAKES, CHANGE_CREATE, 2, 3},
    {SYS_linkat, EFFECT_READS, CHANGE_ATTRIBUTES, 1, 2},
    {SYS_linkat, EFFECT_MAKES, CHANGE_CREATE, 3, 4},
    {SYS_renameat, EFFECT_MOVES, CHANGE_MOVE, 1, 2},
    {SYS_renameat, EFFECT_MAKES, CHANGE_MOVE, 3, 4},
    {RENAMEAT2, EFFECT_MOVES, CHANGE_MOVE, 1, 2},
    {RENAMEAT2, EFFECT_MAKES, CHANGE_MOVE, 3, 4},
    {SYS_bind, EFFECT_BINDS, CHANGE_NONE, 0, 2},
    {SYS_connect, EFFECT_SENDS, CHANGE_NONE, 0, 2},
    {SYS_sendto, EFFECT_SENDS, CHANGE_NONE, 0, 5},
    {SYS_sendmsg, EFFECT_SENDS, CHANGE_NONE, 0, 2},
    {SYS_sendmmsg, EFFECT_SENDS, CHANGE_NONE, 0, 2},
    {SYS_chroot, EFFECT_HIDES, CHANGE_NONE, 0, 0},
    {SYS_pivot_root, EFFECT_HIDES, CHANGE_NONE, 0, 0},
    {SYS_mount, EFFECT_HIDES, CHANGE_NONE, 0, 0},
    {SYS_setns, EFFECT_HIDES, CHANGE_NONE, 0, 0},
    {SYS_open_by_handle_at, EFFECT_HIDES, CHANGE_NONE, 0, 0},
#ifdef __x86_64__
    {SYS_open, EFFECT_OPENS, CHANGE_NONE, 0, 1},
    {SYS_stat, EFFECT_LOOKS, CHANGE_NONE, 0, 1},
    {SYS_lstat, EFFECT_LOOKS, CHANGE_NONE, 0, 1},
    {SYS_access, EFFECT_LOOKS, CHANGE_NONE, 0, 1},
    {SYS_readlink, EFFECT_FOLLOWS, CHANGE_NONE, 0, 1},
    {SYS_getdents, EFFECT_LISTS, CHANGE_NONE, 1, 0},
    {SYS_chmod, EFFECT_READS, CHANGE_ATTRIBUTES, 0, 1},
    {SYS_utime, EFFECT_NONE, CHANGE_ATTRIBUTES, 0, 1},
    {SYS_utimes, EFFECT_NONE, CHANGE_ATTRIBUTES, 0, 1},
    {SYS_futimesat, EFFECT_NONE, CHANGE_ATTRIBUTES, 1, 2},
    {SYS_creat, EFFECT_MAKES, CHANGE_CONTENT, 0, 1},
    {SYS_mkdir, EFFECT_MAKES, CHANGE_CREATE, 0, 1},
    {SYS_mknod, EFFECT_MAKES, CHANGE_CREATE, 0, 1},
    {SYS_unlink, EFFECT_MAKES, CHANGE_REMOVE, 0, 1},
    {SYS_rmdir, EFFECT_MAKES, CHANGE_REMOVE, 0, 1},
    {SYS_symlink, EFFECT_MAKES, CHANGE_CREATE, 0, 2},
    {SYS_link, EFFECT_READS, CHANGE_ATTRIBUTES, 0, 1},
    {SYS_link, EFFECT_MAKES, CHANGE_CREATE, 0, 2},
    {SYS_rename, EFFECT_MOVES, CHANGE_MOVE, 0, 1},
    {SYS_rename, EFFECT_MAKES, CHANGE_MOVE, 0, 2},
#endif
};

/* clock_gettime is another, for the clocks that tell the time of day. */
static const unsigned time_or_chance_calls[] = {
    GETRANDOM,
    SYS_gettimeofday,
#ifdef __x86_64__
    SYS_time,
#endif
};

typedef struct {
    struct sock_filter code[2 * COUNT_OF(rows) + 64];
    unsigned short length;
    unsigned stop; /* the action that holds up a call: for a tracer, or for a listener */
} Filter;

static void emit(Filter *filter, struct sock_filter instruction) {
    filter->code[filter->length++] = instruction;
}

static void emit_load(Filter *filter, unsigned offset) {
    emit(filter, (struct sock_filter)BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offset));
}

static void emit_return(Filter *filter, unsigned action) {
    emit(filter, (struct sock_filter)BPF_STMT(BPF_RET | BPF_K, action));
}

/* The next `count` instructions run only if the loaded word is `value`. */
static void emit_if_equal(Filter *filter, unsigned value, unsigned char count) {
    emit(filter, (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, 0, count));
}

/* Leaves the call's number loaded. */
static void emit_abi_check(Filter *filter) {
    unsigned action_for_other = filter->stop | OTHER_ABI;
    emit_load(filter, offsetof(struct seccomp_data, arch));
    emit(filter, (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, (unsigned)MACHINE, 1, 0));
    emit_return(filter, action_for_other);

    emit_load(filter, offsetof(struct seccomp_data, nr));
    emit(filter, (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, FIRST_X32_CALL, 0, 1));
    emit_return(filter, action_for_other);
}

static void emit_load_argument(Filter *filter, int argument) {
    size_t offset = offsetof(struct seccomp_data, args) + (size_t)(argument - 1) * sizeof(__u64);
    emit_load(filter, (unsigned)offset);
}

static void emit_action_for(Filter *filter, unsigned number, unsigned action) {
    emit_if_equal(filter, number, 1);
    emit_return(filter, action);
}

/* A ring opens files with no system call. Its users fall back, as on an older kernel. */
static void emit_refusal_of_rings(Filter *filter) {
    emit_action_for(filter, IO_URING_SETUP, SECCOMP_RET_ERRNO | ENOSYS);

    /* The descriptor of a traced child is ready before its parent can have the status. That crashes
     * programs made with tokio up to 1.47.0, such as older uvs. Without one, they wait for SIGCHLD.
     */
    emit_action_for(filter, PIDFD_OPEN, SECCOMP_RET_ERRNO | ENOSYS);
}

/* The call stops, unless that argument has that value. */
static void emit_stop_unless(Filter *filter, unsigned number, int argument, unsigned value) {
    emit_if_equal(filter, number, 4);
    emit_load_argument(filter, argument);
    emit_if_equal(filter, value, 1);
    emit_return(filter, SECCOMP_RET_ALLOW);
    emit_return(filter, filter->stop);
}

static void emit_stops_for_time_or_chance(Filter *filter) {
    for (size_t i = 0; i < COUNT_OF(time_or_chance_calls); i++)
        emit_action_for(filter, time_or_chance_calls[i], SECCOMP_RET_TRACE);

    emit_if_equal(filter, SYS_clock_gettime, 6);
    emit_load_argument(filter, 1);
    emit_action_for(filter, CLOCK_REALTIME, SECCOMP_RET_TRACE);
    emit_action_for(filter, CLOCK_REALTIME_COARSE, SECCOMP_RET_TRACE);
    emit_return(filter, SECCOMP_RET_ALLOW);
}

static bool needs_stop(const CallRow *row, OptionalCalls optional) {
    if (row->effect == EFFECT_FOLLOWS)
        return optional.following_links;
    if (row->effect == EFFECT_NONE)
        return optional.changing_attributes;
    return true;
}

static bool install(Filter *filter) {
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0)
        return false;
    struct sock_fprog program = {.len = filter->length, .filter = filter->code};
    return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
}

static void emit_stops_for_paths(Filter *filter, OptionalCalls optional) {
    /* Each stop costs time. glibc makes every fstat and every send with these two calls. */
    emit_stop_unless(filter, SYS_newfstatat, 4, AT_EMPTY_PATH);
    emit_stop_unless(filter, SYS_sendto, 6, 0);

    for (const CallRow *row = rows; row < rows + COUNT_OF(rows); row++)
        if (needs_stop(row, optional))
            emit_action_for(filter, row->number, filter->stop);
}

static Filter filter_start(unsigned stop) {
    Filter filter = {.stop = stop};
    emit_abi_check(&filter);
    emit_refusal_of_rings(&filter);
    return filter;
}

bool calls_install_filter(OptionalCalls optional) {
    Filter filter = filter_start(SECCOMP_RET_TRACE);
    if (optional.asking_time_or_chance)
        emit_stops_for_time_or_chance(&filter);
    emit_stops_for_paths(&filter, optional);
    emit_return(&filter, SECCOMP_RET_ALLOW);
    return install(&filter);
}

/* For a call that writes, moves or removes a path, or that opens one in order to. */
static void emit_stop_for_change(Filter *filter, const CallRow *row) {
    bool opens = row->effect == EFFECT_OPENS;
    bool has_flags_in_argument = opens && row->number != OPENAT2;
    if (!has_flags_in_argument) {
        if (opens || row->change != CHANGE_NONE)
            emit_action_for(filter, row->number, filter->stop);
        return;
    }

    unsigned changing_flags = O_ACCMODE | O_CREAT | O_TRUNC;
    emit_if_equal(filter, row->number, 4);
    emit_load_argument(filter, row->path + 1);
    emit(filter, (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, changing_flags, 0, 1));
    emit_return(filter, filter->stop);
    emit_return(filter, SECCOMP_RET_ALLOW);
}

bool calls_install_change_filter(void) {
    Filter filter = filter_start(SECCOMP_RET_TRACE);
    for (const CallRow *row = rows; row < rows + COUNT_OF(rows); row++)
        if (row->change != CHANGE_ATTRIBUTES)
            emit_stop_for_change(&filter, row);
    emit_return(&filter, SECCOMP_RET_ALLOW);
    return install(&filter);
}

/* Older headers lack these. Since Linux 5.19, WAIT_KILLABLE keeps a signal from interrupting a call
 * that the listener is working on. */
enum { NOTIFY = 0x7fc00000, SET_MODE_FILTER = 1, NEW_LISTENER = 1 << 3, WAIT_KILLABLE = 1 << 5 };

static void emit_stops_for_changes_and_runs(Filter *filter) {
    for (const CallRow *row = rows; row < rows + COUNT_OF(rows); row++) {
        emit_stop_for_change(filter, row);
        if (row->effect == EFFECT_RUNS)
            emit_action_for(filter, row->number, filter->stop);
    }
}

int calls_install_listening_filter(bool with_reads, int channel) {
    Filter filter = filter_start(NOTIFY);
    if (with_reads) {
        emit_stop_unless(&filter, SYS_sendmsg, 1, (unsigned)channel);
        emit_stops_for_paths(&filter, (OptionalCalls){0});
    } else {
        emit_stops_for_changes_and_runs(&filter);
    }
    emit_return(&filter, SECCOMP_RET_ALLOW);

    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0)
        return -1;
    struct sock_fprog program = {.len = filter.length, .filter = filter.code};
    long calls = syscall(SECCOMP, SET_MODE_FILTER, NEW_LISTENER | WAIT_KILLABLE, &program);
    if (calls < 0)
        calls = syscall(SECCOMP, SET_MODE_FILTER, NEW_LISTENER, &program);
    return (int)calls;
}

/* A container that forbids ptrace usually forbids process_vm_readv too, but not this. */
static bool read_through_proc(Arena *arena, int pid, uint64_t address, char *bytes, size_t size) {
    int memory = open(str_fmt(arena, "/proc/%d/mem", pid), O_RDONLY | O_CLOEXEC);
    if (memory < 0)
        return false;

    bool is_read = pread(memory, bytes, size, (off_t)address) >= 0 || errno == EIO;
    close(memory);
    return is_read;
}

void *calls_memory_at(Arena *arena, int pid, uint64_t address, size_t size) {
    char *bytes = arena_alloc(arena, size + 1);
    char *start = (char *)address; // NOLINT(performance-no-int-to-ptr): another process's

    /* The kernel reads a piece whole or not at all, and the second page may not exist. */
    size_t first = PAGE - address % PAGE;
    if (first > size)
        first = size;
    struct iovec local = {.iov_base = bytes, .iov_len = size};
    struct iovec remote[] = {{.iov_base = start, .iov_len = first},
                             {.iov_base = start + first, .iov_len = size - first}};
    if (process_vm_readv(pid, &local, 1, remote, COUNT_OF(remote), 0) > 0)
        return bytes;
    if (errno == EFAULT || errno == ESRCH)
        return bytes;
    return read_through_proc(arena, pid, address, bytes, size) ? bytes : NULL;
}

bool calls_can_read_memory_of(Arena *arena, int pid) {
    static const char sample[] = "sample";
    return str_eq(calls_memory_at(arena, pid, (uintptr_t)sample, sizeof sample), sample);
}

static const char *path_of_descriptor(Arena *arena, int pid, int descriptor) {
    if (descriptor == AT_FDCWD)
        return fs_link_target(arena, str_fmt(arena, "/proc/%d/cwd", pid));
    return fs_link_target(arena, str_fmt(arena, "/proc/%d/fd/%d", pid, descriptor));
}

/* A call that has stopped, with its number in words[0] and its arguments after that. */
typedef struct {
    Arena *arena;
    int pid;
    const uint64_t *words;
} Stop;

/* "" where the call names no file, and NULL where we cannot tell. */
static const char *path_of(const Stop *stop, const CallRow *row) {
    Arena *arena = stop->arena;
    const char *path = "";
    if (row->path)
        path = calls_memory_at(arena, stop->pid, stop->words[row->path], PAGE);
    if (!path || *path == '/')
        return path;

    /* An empty path means the descriptor's own file, which was seen when it was opened. */
    int descriptor = row->folder ? (int)stop->words[row->folder] : AT_FDCWD;
    bool only_looks = row->effect == EFFECT_LOOKS || row->effect == EFFECT_FOLLOWS;
    if (!*path && (only_looks || descriptor == AT_FDCWD))
        return "";

    const char *start = path_of_descriptor(arena, stop->pid, descriptor);
    if (*start != '/') /* It is a pipe or a socket, or is not open. */
        return "";
    return *path ? path_join(arena, start, path) : start;
}

/* False where we cannot tell what the call opens. */
static bool read_open_flags(const Stop *stop, const CallRow *row, Touch *touch) {
    touch->flags = stop->words[row->path + 1];
    if (row->number == OPENAT2) {
        enum { FLAGS, MODE, RESOLVE, FIELDS, IN_ROOT = 0x10 }; /* See open_how(2type). */
        const uint64_t *how =
            calls_memory_at(stop->arena, stop->pid, touch->flags, FIELDS * sizeof(uint64_t));
        if (!how || how[RESOLVE] & IN_ROOT)
            return false;
        touch->flags = how[FLAGS];
    }

    if ((touch->flags & O_ACCMODE) != O_RDONLY || touch->flags & O_TRUNC)
        touch->change = CHANGE_CONTENT;
    else if (touch->flags & O_CREAT)
        touch->change = CHANGE_CREATE;
    return true;
}

static const char *unix_address(const Stop *stop, const struct sockaddr_un *address) {
    Arena *arena = stop->arena;
    const char *name = address->sun_path;
    if (!*name)
        return str_fmt(arena, "@%s", name + 1);
    return path_join(arena, path_of_descriptor(arena, stop->pid, AT_FDCWD), name);
}

static void read_address(const Stop *stop, const CallRow *row, SystemCall *call) {
    uint64_t place = stop->words[row->path];
    size_t size = (socklen_t)stop->words[row->path + 1];
    if (row->number == SYS_sendmsg || row->number == SYS_sendmmsg) {
        const struct msghdr *message =
            calls_memory_at(stop->arena, stop->pid, place, sizeof *message);
        call->is_unknown = !message;
        place = message ? (uintptr_t)message->msg_name : 0;
        size = message ? message->msg_namelen : 0;
    }
    if (!place || size <= sizeof(sa_family_t) || size > sizeof(struct sockaddr_storage))
        return;

    const struct sockaddr_un *address = calls_memory_at(stop->arena, stop->pid, place, size);
    call->binds = row->effect == EFFECT_BINDS;
    if (!address)
        call->is_unknown = true;
    else if (address->sun_family == AF_UNIX)
        call->address = unix_address(stop, address);
    else if (address->sun_family != AF_NETLINK && address->sun_family != AF_UNSPEC)
        call->address = PEER_NETWORK;

    if (call->binds && str_starts(call->address, "/"))
        PUSH(stop->arena, call->touches,
             (Touch){.effect = EFFECT_MAKES, .change = CHANGE_CREATE, .path = call->address});
}

static bool is_only_test(const Stop *stop, const CallRow *row) {
    bool is_access = row->number == SYS_faccessat || row->number == FACCESSAT2;
#ifdef __x86_64__
    is_access |= row->number == SYS_access;
#endif
    return is_access && (int)stop->words[row->path + 1] == F_OK;
}

static void read_row(const Stop *stop, const CallRow *row, SystemCall *call) {
    if (row->effect == EFFECT_HIDES) {
        call->is_unknown = true;
        return;
    }

    if (row->effect == EFFECT_BINDS || row->effect == EFFECT_SENDS) {
        read_address(stop, row, call);
        return;
    }
    if (row->effect == EFFECT_RUNS)
        call->arguments = stop->words[row->path + 1];

    Touch touch = {.effect = row->effect,
                   .change = row->change,
                   .is_only_test = is_only_test(stop, row),
                   .path = path_of(stop, row)};
    if (!touch.path || (row->effect == EFFECT_OPENS && !read_open_flags(stop, row, &touch)))
        call->is_unknown = true;
    else if (*touch.path)
        PUSH(stop->arena, call->touches, touch);
}

static bool asks_time_or_chance(const uint64_t *words) {
    /* glibc takes this much for malloc in every program, and for the name of a temporary file. */
    enum { GLIBC_BYTES = 8, GLIBC_FLAGS = 1 };
    if (words[0] == GETRANDOM && words[2] == GLIBC_BYTES && words[3] == GLIBC_FLAGS)
        return false;

    for (size_t i = 0; i < COUNT_OF(time_or_chance_calls); i++)
        if (words[0] == time_or_chance_calls[i])
            return true;
    return words[0] == SYS_clock_gettime;
}

static SystemCall call_of(const Stop *stop) {
    SystemCall call = {0};
    if (asks_time_or_chance(stop->words))
        call.asks = ASKS_TIME_OR_CHANCE;
    for (const CallRow *row = rows; row < rows + COUNT_OF(rows); row++)
        if (row->number == stop->words[0])
            read_row(stop, row, &call);
    return call;
}

SystemCall calls_of_notification(Arena *arena, int pid, const struct seccomp_data *data) {
    if (data->arch != (unsigned)MACHINE || data->nr >= FIRST_X32_CALL)
        return (SystemCall){.is_unknown = true};

    uint64_t words[1 + COUNT_OF(data->args)] = {(uint64_t)data->nr};
    memcpy(words + 1, data->args, sizeof data->args);
    return call_of(&(Stop){.arena = arena, .pid = pid, .words = words});
}

/* False if the process has been killed, or has the smaller registers of a 32-bit program. */
static bool read_registers(int pid, struct user_regs_struct *registers) {
    struct iovec place = {.iov_base = registers, .iov_len = sizeof *registers};
    return ptrace(PTRACE_GETREGSET, pid, NT_PRSTATUS, &place) == 0 &&
           place.iov_len == sizeof *registers;
}

uint64_t calls_stack_pointer(int pid) {
    struct user_regs_struct registers;
    return read_registers(pid, &registers) ? STACK_POINTER(registers) : 0;
}

SystemCall calls_read(Arena *arena, int pid) {
    unsigned long from_filter = 0;
    if (ptrace(PTRACE_GETEVENTMSG, pid, NULL, &from_filter) == 0 && from_filter == OTHER_ABI)
        return (SystemCall){.is_unknown = true};

    struct user_regs_struct registers;
    if (!read_registers(pid, &registers))
        return (SystemCall){0};
    const uint64_t words[] = {REGISTERS(registers)};
    return call_of(&(Stop){.arena = arena, .pid = pid, .words = words});
}

static const char *argument_at(Arena *arena, int pid, uint64_t address) {
    Buffer text = {.arena = arena};
    for (bool goes_on = true; goes_on && text.length < LONGEST_ARGUMENT;) {
        const char *piece = str_or(calls_memory_at(arena, pid, address + text.length, PAGE), "");
        buffer_add(&text, piece);
        goes_on = strlen(piece) == PAGE;
    }
    return buffer_text(&text);
}

StrList calls_arguments(Arena *arena, int pid, const SystemCall *call) {
    StrList arguments = {0};
    const uint64_t *addresses =
        calls_memory_at(arena, pid, call->arguments, (1 + MOST_ARGUMENTS) * sizeof(uint64_t));
    if (!addresses || !addresses[0])
        return arguments;

    for (size_t i = 1; i <= MOST_ARGUMENTS && addresses[i]; i++)
        PUSH(arena, arguments, argument_at(arena, pid, addresses[i]));
    return arguments;
}
