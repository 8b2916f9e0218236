#include "wheel/guardian.h"

#include "os/fs.h"

#include <errno.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_GUARDIANS = 2, RESCUE_SIGNAL = SIGUSR1, TICK_NANOSECONDS = 100 * 1000 * 1000 };

static const int ending_signals[] = {SIGINT, SIGTERM, SIGHUP};
static struct sigaction former_actions[COUNT_OF(ending_signals)];

/* A signal handler can reach no other state. */
static volatile sig_atomic_t guardian_pids[MOST_GUARDIANS], guardians, guarded_pid, holds,
    held_signal;

/* Sends the signal to the one that was started last, and waits for its end. */
static void end_guardian(int number) {
    guardians--;
    kill(guardian_pids[guardians], number);
    while (waitpid(guardian_pids[guardians], NULL, 0) < 0 && errno == EINTR)
        continue;
}

static void end_after_rescue(int number) {
    bool is_guarded = getpid() == guarded_pid; /* and no copy of that process */
    if (is_guarded && holds) {
        held_signal = number;
        return;
    }

    while (is_guarded && guardians)
        end_guardian(RESCUE_SIGNAL);

    /* The first process of a container is not ended by a signal, so it has to exit. */
    signal(number, SIG_DFL);
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, number);
    sigprocmask(SIG_UNBLOCK, &only, NULL);
    raise(number);
    _exit(128 + number);
}

/* Other processes wait for the ends of pipes and sockets that this copy has too. */
static void close_files_but(int lock) {
    Arena arena = {0};
    StrList files = fs_list(&arena, "/proc/self/fd");
    EACH (name, files) {
        int file = str_int(*name);
        if (file > STDERR_FILENO && file != lock)
            close(file);
    }
    arena_free(&arena);
}

/* All signals are blocked here. A session of its own keeps it from a kill of the whole group. */
static _Noreturn void stand_by(const Guardian *guardian, pid_t parent) {
    setsid();
    prctl(PR_SET_PDEATHSIG, RESCUE_SIGNAL);
    close_files_but(guardian->lock);

    sigset_t awaited;
    sigemptyset(&awaited);
    sigaddset(&awaited, RESCUE_SIGNAL);
    const struct timespec tick = {.tv_nsec = TICK_NANOSECONDS};
    while (getppid() == parent) {
        if (guardian->tick)
            guardian->tick(guardian->context);

        siginfo_t sent;
        if (sigtimedwait(&awaited, &sent, &tick) == RESCUE_SIGNAL && sent.si_pid == parent)
            break;
    }

    guardian->rescue(guardian->context);
    _exit(0);
}

static void catch_ending_signals(void) {
    struct sigaction action = {.sa_handler = end_after_rescue, .sa_flags = SA_RESTART};
    sigfillset(&action.sa_mask);
    for (size_t i = 0; i < COUNT_OF(ending_signals); i++) {
        sigaction(ending_signals[i], NULL, &former_actions[i]);
        if (former_actions[i].sa_handler != SIG_IGN) /* nohup stays in force */
            sigaction(ending_signals[i], &action, NULL);
    }
}

bool guardian_start(const Guardian *guardian) {
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);

    pid_t parent = getpid(), child = fork();
    if (child == 0)
        stand_by(guardian, parent);
    if (child > 0) {
        if (guarded_pid != parent) {
            guardians = 0;
            catch_ending_signals();
        }
        guardian_pids[guardians++] = child;
        guarded_pid = parent;
    }

    sigprocmask(SIG_SETMASK, &before, NULL);
    return child > 0;
}

void guardian_dismiss(void) {
    if (!guardians)
        return;

    end_guardian(SIGKILL);
    if (guardians)
        return;

    for (size_t i = 0; i < COUNT_OF(ending_signals); i++)
        sigaction(ending_signals[i], &former_actions[i], NULL);
    guarded_pid = 0;
}

void guardian_hold_signals(void) {
    holds++;
}

void guardian_release_signals(void) {
    holds--;
    if (holds || !held_signal)
        return;

    end_after_rescue(held_signal);
}
