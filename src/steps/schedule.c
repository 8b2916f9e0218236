/* Each step is done by a copy of this process, which leaves what it said in a file. */
#include "steps/schedule.h"

#include "base/path.h"
#include "os/fs.h"
#include "os/usage.h"
#include "steps/divide.h"
#include "steps/guess.h"
#include "steps/kernel_parts.h"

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
    bool stays_whole;
    Step guessed;       /* the step with a guess for the module's id, once that has been tried */
    bool is_early;      /* that is what runs */
    bool is_called_off; /* since the guess was wrong */
} Job;

typedef struct {
    Arena *arena;
    const Cores *cores;
    VEC(Job) jobs;
    StrMap made;
    const char *id, *guess; /* only while a step is making the module's id */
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

static void work_early(void *context) {
    const Job *job = context;
    step_store_front(job->arena, job->context, &job->guessed);
}

/* `excepted` may be NULL. */
static bool is_ready(const Schedule *schedule, const Job *job, const char *excepted) {
    EACH (input, job->step->inputs)
        if (!map_has(&schedule->made, *input) && !str_eq(*input, excepted))
            return false;
    return job->state == WAITING && !schedule->status;
}

static bool take_core(Schedule *schedule) {
    const Cores *cores = schedule->cores;
    bool taken = !schedule->running_here ||
                 (cores->step_bytes && budget_borrow(cores->budget, cores->step_bytes));
    schedule->running_here += taken;
    return taken;
}

static bool find_room(Schedule *schedule, Job *job) {
    const Cores *cores = schedule->cores;
    job->room = (StepRoom){1};
    if (take_core(schedule)) {
        if (cores->step_bytes && step_is_heavy(job->context, job->step))
            job->room.threads = budget_threads(cores->budget);
        return true;
    }
    if (cores->claim_remote && (step_is_cicc(job->step) || job->step->kind == STEP_PTXAS))
        job->remote_claim = cores->claim_remote(schedule->arena, &job->room.prefix);
    return job->remote_claim >= 0;
}

static void call_off_guesses(Schedule *schedule) {
    EACH (job, schedule->jobs)
        if (job->state == RUNNING && job->is_early) {
            job->is_called_off = true;
            tree_signal(job->pid, SIGKILL);
        }
}

static void end(Schedule *schedule, Job *job, int status) {
    Arena *arena = schedule->arena;
    job->state = ENDED;
    schedule->running--;
    if (job->remote_claim >= 0)
        fs_unlock(job->remote_claim);
    else if (--schedule->running_here)
        budget_give_back(schedule->cores->budget, schedule->cores->step_bytes);

    /* Unless somebody else killed it, the real step is to come. */
    if (job->is_early && (status <= 128 || job->is_called_off)) {
        job->is_early = false;
        job->state = WAITING;
        return;
    }
    if (status && status != EXIT_REUSED) {
        schedule->status = schedule->status ? schedule->status : status;
        return;
    }
    EACH (output, job->step->outputs)
        map_add(&schedule->made, *output);
    if (module_id_made_by(job->step)) {
        guess_remember(arena, job->context, schedule->id);
        if (schedule->guess && !guess_was_right(arena, schedule->id, schedule->guess))
            call_off_guesses(schedule);
        schedule->id = schedule->guess = NULL;
    }

    StepKind kind = job->step->kind;
    bool has_only_joined = kind == STEP_JOIN && status == EXIT_REUSED;
    if (kind != STEP_PREPROCESS && kind != STEP_FRONT && !has_only_joined)
        strs_add_new(arena, status ? &schedule->tally->reused : &schedule->tally->ran,
                     job->step->label);
}

static void start(Schedule *schedule, Job *job) {
    const char *id = module_id_made_by(job->step);
    if (id) {
        schedule->id = id;
        schedule->guess = guess_recall(schedule->arena, job->context, id);
    }
    job->state = RUNNING;
    schedule->running++;
    job->pid = process_background(job->is_early ? work_early : work, job);
    if (job->pid < 0)
        end(schedule, job, STATUS_FAILED);
}

static void add_job(Schedule *schedule, const StepContext *context, const Step *step) {
    Arena *arena = schedule->arena;
    Job job = {.arena = arena,
               .context = context,
               .step = step,
               .said = str_fmt(arena, "%s/%zu.said", context->work, schedule->jobs.count),
               .remote_claim = -1};
    PUSH(arena, schedule->jobs, job);
}

/* Only the bitcode tells whether a file is heavy, so its parts join the schedule once that is made.
 */
static void divide_ready(Schedule *schedule) {
    for (size_t i = 0; i < schedule->jobs.count; i++) {
        Job *job = &schedule->jobs.items[i];
        if (job->step->kind != STEP_BACK || job->stays_whole || !is_ready(schedule, job, NULL))
            continue;

        const StepContext *context = job->context;
        StepList parts = kernel_parts_of(schedule->arena, context, job->step);
        job->stays_whole = !parts.count;
        if (job->stays_whole)
            continue;

        job->state = ENDED;
        schedule->tally->is_divided = true;
        EACH (part, parts) {
            add_job(schedule, context, part);
            if (part->kind == STEP_PART)
                map_add(&schedule->made, part->inputs.items[0]);
        }
    }
}

/* A guess gets only the cores that no real step can use. */
static void start_ready(Schedule *schedule) {
    divide_ready(schedule);
    EACH (job, schedule->jobs)
        if (is_ready(schedule, job, NULL) && find_room(schedule, job))
            start(schedule, job);

    EACH (job, schedule->jobs) {
        if (!schedule->guess || job->step->kind != STEP_FRONT || job->guessed.label ||
            !is_ready(schedule, job, schedule->id) || !take_core(schedule))
            continue;
        job->guessed = step_with_guess(schedule->arena, job->step, schedule->id, schedule->guess);
        job->is_early = true;
        start(schedule, job);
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
    Listing divided = listing_divided(arena, context, listing);
    EACH (step, divided.steps)
        add_job(&schedule, context, step);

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
