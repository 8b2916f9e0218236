#include "os/process.h"

#include "os/fs.h"
#include "os/usage.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { OUTPUT, ERRORS, STREAMS, NOT_STARTED = 127, POLL_MS = 100, REASON_LINES = 12 };
enum { RESIGNAL_SECONDS = 3 };

static const int ending_signals[] = {SIGINT, SIGTERM, SIGHUP};
static volatile sig_atomic_t caught_signal;

typedef struct {
    const Command *command;
    pid_t pid, observer;
    struct pollfd pipes[STREAMS];
    Buffer streams[STREAMS];
    size_t watched; /* bytes of output already given to the watcher */
    bool timed_out, stopped;
} Child;

void process_start(void) {
    signal(SIGCHLD, SIG_DFL);
}

double process_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

const char *process_self(Arena *arena) {
    return fs_real(arena, "/proc/self/exe");
}

static void remember_signal(int number) {
    caught_signal = number;
}

static void catch_signals(struct sigaction *previous) {
    for (size_t i = 0; i < COUNT_OF(ending_signals); i++) {
        sigaction(ending_signals[i], NULL, &previous[i]);
        if (previous[i].sa_handler != SIG_IGN) /* nohup stays in force */
            sigaction(ending_signals[i], &(struct sigaction){.sa_handler = remember_signal}, NULL);
    }
}

static void release_signals(const struct sigaction *previous) {
    for (size_t i = 0; i < COUNT_OF(ending_signals); i++)
        sigaction(ending_signals[i], &previous[i], NULL);

    int number = caught_signal;
    caught_signal = 0; /* the handler before ours may put the end off */
    if (number)
        raise(number);
}

void process_become(Arena *arena, const Command *command) {
    EACH (change, command->env) {
        if (change->value)
            setenv(change->key, change->value, 1);
        else
            unsetenv(change->key);
    }
    StrList argv = strs_from(arena, command->argv.items, command->argv.count);
    PUSH(arena, argv, NULL);
    if (!command->folder || chdir(command->folder) == 0)
        execvp(argv.items[0], (char *const *)argv.items);
}

static _Noreturn void become(Arena *arena, const Command *command, int output, int errors) {
    /* A group of its own lets a timeout end grandchildren. Others keep the terminal's group. */
    if (command->timeout > 0 || command->finishes_first)
        setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, command->finishes_first ? SIGKILL : SIGTERM);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(command->merge_errors ? output : errors, STDERR_FILENO);
    process_become(arena, command);
    dprintf(STDERR_FILENO, "cannot run %s: %s\n", command->argv.items[0], strerror(errno));
    _exit(NOT_STARTED);
}

static pid_t fork_for(const Command *command, pid_t *observer) {
    if (command->observation)
        return observe_fork(command->observation, observer);
    return fork();
}

static bool start(Arena *arena, Child *child) {
    int output[2] = {-1, -1}, errors[2] = {-1, -1};
    if (pipe2(output, O_CLOEXEC) != 0 || pipe2(errors, O_CLOEXEC) != 0)
        child->pid = -1;
    else
        child->pid = fork_for(child->command, &child->observer);
    if (child->pid == 0)
        become(arena, child->command, output[1], errors[1]);
    if (child->pid < 0)
        buffer_fmt(&child->streams[ERRORS], "cannot start a process: %s", strerror(errno));
    close(output[1]);
    close(errors[1]);
    child->pipes[OUTPUT] = (struct pollfd){.fd = output[0], .events = POLLIN};
    child->pipes[ERRORS] = (struct pollfd){.fd = errors[0], .events = POLLIN};
    return child->pid > 0;
}

static void report_lines(Child *child) {
    const Buffer *output = &child->streams[OUTPUT];
    while (child->command->watch && child->watched < output->length) {
        const char *line = output->text + child->watched;
        const char *end = memchr(line, '\n', output->length - child->watched);
        if (!end)
            return;
        child->watched += (size_t)(end - line) + 1;
        child->command->watch(child->command->context,
                              str_slice(output->arena, line, (size_t)(end - line)));
    }
}

/* Waits briefly for output. Returns whether any pipe had something to tell. */
static bool read_pipes(Child *child, int wait_ms) {
    if (poll(child->pipes, STREAMS, wait_ms) <= 0)
        return false;
    for (int i = 0; i < STREAMS; i++) {
        if (!child->pipes[i].revents)
            continue;
        char chunk[64 * 1024];
        ssize_t length = read(child->pipes[i].fd, chunk, sizeof chunk);
        if (length > 0) {
            buffer_add_bytes(&child->streams[i], chunk, (size_t)length);
        } else if (length == 0 || errno != EINTR) {
            close(child->pipes[i].fd);
            child->pipes[i].fd = -1;
        }
    }
    report_lines(child);
    return true;
}

/* Follows the process, not its pipes: a daemon that it left behind may hold them open. */
static int supervise(Child *child) {
    const Command *command = child->command;
    double started = process_clock(), ticked = started, asked = started, forwarded = 0;
    int status = 0;
    while (waitpid(child->pid, &status, WNOHANG) == 0) {
        read_pipes(child, child->pipes[OUTPUT].fd < 0 && child->pipes[ERRORS].fd < 0 ? 1 : POLL_MS);
        double now = process_clock();
        /* Again after a while, for a process that was only being started. */
        if (caught_signal && now - forwarded > RESIGNAL_SECONDS && !command->finishes_first) {
            tree_signal(child->pid, caught_signal);
            forwarded = now;
        }
        if (command->timeout > 0 && now - started > command->timeout) {
            if (kill(-child->pid, SIGKILL) != 0) /* A listener stands outside the group. */
                tree_signal(child->pid, SIGKILL);
            child->timed_out = true;
            waitpid(child->pid, NULL, WNOHANG); /* one stuck in a driver never ends: do not wait */
            return 128 + SIGKILL;
        }
        if (command->may_go_on && !child->stopped && now - asked >= POLL_MS / 1e3) {
            asked = now;
            child->stopped = !command->may_go_on(command->context, child->pid);
            if (child->stopped)
                tree_signal(child->pid, SIGKILL);
        }
        if (command->watch && now - ticked >= 1) {
            command->watch(command->context, NULL);
            ticked = now;
        }
    }
    while (read_pipes(child, 0))
        continue;
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

/* The observer ends a moment after the command, unless that left a daemon behind. */
static void await_observer(pid_t observer) {
    for (int waited = 0; observer > 0 && waited < POLL_MS; waited++)
        if (waitpid(observer, NULL, WNOHANG) != 0 || usleep(1000) != 0)
            break;
}

Outcome process_run(Arena *arena, const Command *command) {
    Child child = {.command = command, .streams = {{.arena = arena}, {.arena = arena}}};
    struct sigaction previous[COUNT_OF(ending_signals)];
    catch_signals(previous);
    int status = start(arena, &child) ? supervise(&child) : NOT_STARTED;
    for (int i = 0; i < STREAMS; i++)
        if (child.pipes[i].fd >= 0)
            close(child.pipes[i].fd);
    await_observer(child.observer);
    release_signals(previous);
    return (Outcome){.ok = status == 0,
                     .status = status,
                     .timed_out = child.timed_out,
                     .stopped = child.stopped && status != 0,
                     .output = buffer_text(&child.streams[OUTPUT]),
                     .errors = buffer_text(&child.streams[ERRORS])};
}

/* Passes on a signal that is to end us. Returns the status as in an Outcome. */
static int wait_in_view(pid_t pid) {
    enum { POLL_MICROSECONDS = 5000 };
    double forwarded = 0;
    for (;;) {
        int status = 0;
        pid_t ended = waitpid(pid, &status, WNOHANG);
        if (ended == pid)
            return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
        if (ended < 0)
            return NOT_STARTED;

        if (caught_signal && process_clock() - forwarded > RESIGNAL_SECONDS) {
            tree_signal(pid, caught_signal);
            forwarded = process_clock();
        }
        usleep(POLL_MICROSECONDS);
    }
}

int process_run_in_view(Arena *arena, const Command *command) {
    struct sigaction previous[COUNT_OF(ending_signals)];
    catch_signals(previous);
    pid_t observer = 0, pid = fork_for(command, &observer);
    if (pid == 0) {
        release_signals(previous);
        process_end_with_parent();
        process_become(arena, command);
        dprintf(STDERR_FILENO, "cannot run %s: %s\n", command->argv.items[0], strerror(errno));
        _exit(NOT_STARTED);
    }

    int status = pid > 0 ? wait_in_view(pid) : NOT_STARTED;
    await_observer(observer);
    release_signals(previous);
    return status;
}

void process_end_with_parent(void) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

int process_background(void (*work)(void *context), void *context) {
    pid_t pid = fork();
    if (pid != 0)
        return pid;
    process_end_with_parent();
    work(context);
    _exit(0);
}

void process_await(int *pid, bool cancel) {
    if (*pid > 0 && cancel)
        kill(*pid, SIGTERM);
    while (*pid > 0 && waitpid(*pid, NULL, 0) < 0 && errno == EINTR)
        continue;
    *pid = 0;
}

bool process_send_line(Arena *arena, int socket, const char *text) {
    const char *rest = str_fmt(arena, "%s\n", str_replace(arena, text, "\n", ""));
    for (size_t left = strlen(rest); left > 0;) {
        ssize_t sent = send(socket, rest, left, MSG_NOSIGNAL);
        if (sent < 0)
            return false;
        rest += sent;
        left -= (size_t)sent;
    }
    return true;
}

const char *process_read_line(Arena *arena, FILE *stream, int *pid) {
    struct sigaction previous[COUNT_OF(ending_signals)];
    catch_signals(previous);
    char *line = NULL;
    size_t capacity = 0;
    bool has_line = getline(&line, &capacity, stream) > 0;
    const char *copy = has_line ? str_copy(arena, line) : NULL;
    free(line);

    if (caught_signal)
        process_await(pid, true);
    release_signals(previous);
    return copy;
}

void process_defer_ending(void) {
    struct sigaction previous[COUNT_OF(ending_signals)];
    signal(SIGTERM, SIG_DFL); /* it is how this process is told to end, so it cannot stay ignored */
    catch_signals(previous);
}

void process_await_ending(void) {
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    while (!caught_signal)
        sigsuspend(&before);
    sigprocmask(SIG_SETMASK, &before, NULL);
}

const char *outcome_reason(Arena *arena, const Outcome *outcome) {
    if (outcome->timed_out)
        return "it did not answer in time";
    const char *said = str_tail(arena, str_or(outcome->errors, outcome->output), REASON_LINES);
    if (outcome->status > 128)
        return str_trim(arena, str_fmt(arena, "%s\nit was ended by a signal: %s", said,
                                       strsignal(outcome->status - 128)));
    return str_or(said, str_fmt(arena, "it ended with status %d", outcome->status));
}
