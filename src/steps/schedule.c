/* Each step is done by a copy of this process, which leaves what it said in a file. */
#include "steps/schedule.h"

#include "base/path.h"
#include "os/fs.h"
#include "os/usage.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum { EXIT_REUSED = 100, WAIT_MICROSECONDS = 4000, WAITS_PER_LOOK = 25 };

typedef struct {
    Arena *arena;
    const StepContext *context;
    const Step *step;
    const char *said; /* the file */
    enum { WAITING, RUNNING, ENDED } state;
    int pid, remote_claim;
    StepRoom room;
} Job;

typedef struct {
    Arena *arena;
    const Cores *cores;
    VEC(Job) jobs;
    StrMap made;
    int running, running_here;
    int status; /* of the first that failed */
    StepTally *tally;
} Schedule;

static void work(void *context) {
    const Job *job = context;
    bool reused = false;
    Outcome outcome = step_perform(job->arena, job->context, job->step, job->room, &reused);
    Diagnostics failure = {.arena = job->arena};
    if (!fs_write(job->said, outcome.output, &failure) || outcome.status == EXIT_REUSED)
        _exit(STATUS_FAILED);
    _exit(reused ? EXIT_REUSED : outcome.status);
}

static bool is_ready(const Schedule *schedule, const Job *job) {
    EACH (input, job->step->inputs)
        if (!map_has(&schedule->made, *input))
            return false;
    return job->state == WAITING;
}

static bool find_room(Schedule *schedule, Job *job) {
    const Cores *cores = schedule->cores;
    StepKind kind = job->step->kind;
    job->room = (StepRoom){1};
    if (!schedule->running_here ||
        (cores->step_bytes && budget_borrow(cores->budget, cores->step_bytes))) {
        schedule->running_here++;
        if (cores->step_bytes && step_is_heavy(job->context, job->step))
            job->room.threads = budget_threads(cores->budget);
        return true;
    }
    if (cores->claim_remote && (kind == STEP_CICC || kind == STEP_PTXAS))
        job->remote_claim = cores->claim_remote(schedule->arena, &job->room.prefix);
    return job->remote_claim >= 0;
}

static void end(Schedule *schedule, Job *job, int status) {
    Arena *arena = schedule->arena;
    job->state = ENDED;
    schedule->running--;
    if (job->remote_claim >= 0)
        fs_unlock(job->remote_claim);
    else if (--schedule->running_here)
        budget_give_back(schedule->cores->budget, schedule->cores->step_bytes);

    if (status && status != EXIT_REUSED) {
        schedule->status = schedule->status ? schedule->status : status;
        return;
    }
    EACH (output, job->step->outputs)
        map_add(&schedule->made, *output);
    if (job->step->kind != STEP_PREPROCESS)
        strs_add_new(arena, status ? &schedule->tally->reused : &schedule->tally->ran,
                     job->step->label);
}

static void start_ready(Schedule *schedule) {
    EACH (job, schedule->jobs) {
        if (schedule->status || !is_ready(schedule, job) || !find_room(schedule, job))
            continue;
        job->state = RUNNING;
        schedule->running++;
        job->pid = process_background(work, job);
        if (job->pid < 0)
            end(schedule, job, STATUS_FAILED);
    }
}

/* Returns whether any had ended. */
static bool collect(Schedule *schedule, bool kill_them) {
    int before = schedule->running;
    EACH (job, schedule->jobs) {
        int status = 0;
        if (job->state == RUNNING && kill_them)
            tree_signal(job->pid, SIGKILL);
        if (job->state == RUNNING && waitpid(job->pid, &status, kill_them ? 0 : WNOHANG) != 0)
            end(schedule, job, WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status));
    }
    return schedule->running < before;
}

Outcome steps_run(Arena *arena, const StepContext *context, const Listing *listing,
                  const Cores *cores, StepTally *tally) {
    Schedule schedule = {arena, cores, .made.arena = arena, .tally = tally};
    EACH (step, listing->steps)
        PUSH(arena, schedule.jobs,
             (Job){arena, context, step,
                   str_fmt(arena, "%s/%zu.said", context->work, schedule.jobs.count),
                   .remote_claim = -1});

    bool stopped = false;
    start_ready(&schedule);
    for (unsigned waits = 1; schedule.running; waits++) {
        bool looks = waits % WAITS_PER_LOOK == 0;
        stopped = looks && !schedule.status && !cores->may_go_on(cores->context);
        bool ended = collect(&schedule, stopped || schedule.status);
        if (ended || looks)
            start_ready(&schedule);
        if (!ended)
            usleep(WAIT_MICROSECONDS);
    }

    Buffer said = {.arena = arena};
    EACH (job, schedule.jobs)
        buffer_add(&said, str_or(fs_read(arena, job->said, NULL), ""));
    return (Outcome){.ok = !schedule.status,
                     .status = schedule.status,
                     .stopped = stopped && schedule.status,
                     .output = buffer_text(&said)};
}
