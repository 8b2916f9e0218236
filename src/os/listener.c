/* The listener is the command's parent, and adopts its orphans, since Yama lets a process read only
 * the memory of its descendants. */
#include "os/listener.h"

#include "os/notes.h"

#include <errno.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* Older headers lack these. They are seccomp_notif and seccomp_notif_resp. */
typedef struct {
    uint64_t id;
    uint32_t pid, flags;
    struct seccomp_data call;
} Notification;

typedef struct {
    uint64_t id;
    int64_t value;
    int32_t error;
    uint32_t flags;
} Response;

#define RECEIVE _IOWR('!', 0, Notification)
#define RESPOND _IOWR('!', 1, Response)
enum { GO_ON = 1, SET_SUBREAPER = 36, POLL_MS = 10 };

/* A message of one byte that carries one open file. */
typedef struct {
    char byte;
    struct iovec piece;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
    struct msghdr header;
} Parcel;

static void parcel_prepare(Parcel *parcel) {
    *parcel = (Parcel){.piece = {.iov_base = &parcel->byte, .iov_len = 1},
                       .header = {.msg_iov = &parcel->piece,
                                  .msg_iovlen = 1,
                                  .msg_control = parcel->control,
                                  .msg_controllen = sizeof parcel->control}};
}

static bool send_file(int channel, int file) {
    Parcel parcel;
    parcel_prepare(&parcel);
    struct cmsghdr *part = (struct cmsghdr *)parcel.control;
    part->cmsg_len = CMSG_LEN(sizeof file);
    part->cmsg_level = SOL_SOCKET;
    part->cmsg_type = SCM_RIGHTS;
    memcpy(CMSG_DATA(part), &file, sizeof file);
    return sendmsg(channel, &parcel.header, MSG_NOSIGNAL) == 1;
}

/* -1 if none came. */
static int receive_file(int channel) {
    Parcel parcel;
    parcel_prepare(&parcel);
    int file = -1;
    if (recvmsg(channel, &parcel.header, 0) == 1 && parcel.header.msg_controllen)
        memcpy(&file, CMSG_DATA((struct cmsghdr *)parcel.control), sizeof file);
    return file;
}

static void answer_one(Notes *notes, int calls) {
    Notification asked = {0};
    if (ioctl(calls, RECEIVE, &asked) != 0) /* A signal has ended the call meanwhile. */
        return;

    Arena scratch = {0};
    int pid = (int)asked.pid;
    SystemCall call = calls_of_notification(&scratch, pid, &asked.call);
    notes_settle(notes, &scratch, pid);
    notes_take_call(notes, &scratch, pid, &call);
    arena_free(&scratch);

    /* Before Linux 5.5 a call could only be refused. */
    Response response = {.id = asked.id, .flags = GO_ON};
    if (ioctl(calls, RESPOND, &response) != 0 && errno == EINVAL)
        _exit(EXIT_FAILURE);
}

/* False when no process is left that could call. */
static bool serve(Notes *notes, int calls, int wait_ms) {
    struct pollfd waiting = {.fd = calls, .events = POLLIN};
    if (poll(&waiting, 1, wait_ms) <= 0)
        return true;
    if (!(waiting.revents & POLLIN))
        return false;

    answer_one(notes, calls);
    return true;
}

/* Returns the command's status, as a shell reports it. */
static int serve_to_end_of(int command, Notes *notes, int calls) {
    for (;;) {
        bool has_callers = serve(notes, calls, POLL_MS);
        int status = 0;
        if (waitpid(-1, &status, has_callers ? WNOHANG : 0) != command)
            continue;
        return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    }
}

/* The calls of a daemon that the command has left behind would fail without a listener. */
static void leave_successor(Notes *notes, int calls) {
    int ended;
    while ((ended = waitpid(-1, NULL, WNOHANG)) > 0)
        continue;
    bool has_descendants = ended == 0;
    if (!has_descendants || fork() != 0)
        return;

    setsid();
    while (serve(notes, calls, -1))
        continue;
}

static _Noreturn void listen_to(const Observation *observation, int command, int channel) {
    /* A signal is for the command, whose last changes must still be saved. */
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, NULL);

    Arena lasting = {0};
    int calls = receive_file(channel);
    char sign = 0;
    if (calls < 0 || !calls_can_read_memory_of(&lasting, command) || write(channel, &sign, 1) != 1)
        _exit(EXIT_FAILURE);
    notes_close_descriptors(&lasting, calls);

    Notes *notes = notes_new(&lasting, observation, command);
    int status = serve_to_end_of(command, notes, calls);
    leave_successor(notes, calls);
    _exit(status);
}

static void hand_calls_to_listener(const Observation *observation, int channel) {
    int calls = calls_install_listening_filter(observation_is_of_tool(observation), channel);
    bool is_sent = calls >= 0 && send_file(channel, calls);
    close(calls);

    char sign;
    if (!is_sent || read(channel, &sign, 1) != 1)
        _exit(EXIT_FAILURE);
}

int listener_fork(const Observation *observation) {
    int listener = fork();
    if (listener != 0)
        return listener;

    int channel[2];
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    prctl(SET_SUBREAPER, 1);
    int command = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, channel) == 0 ? fork() : -1;
    if (command < 0)
        _exit(EXIT_FAILURE);
    if (command > 0) {
        close(channel[0]);
        listen_to(observation, command, channel[1]);
    }

    close(channel[1]);
    hand_calls_to_listener(observation, channel[0]);
    return 0;
}
