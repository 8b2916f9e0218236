/* Each step is done by a copy of this process, which leaves what it said in a file. */
#include "steps/schedule.h"

#include "base/path.h"
#include "os/fs.h"
#include "os/usage.h"
#include "steps/divide.h"
#include "steps/kernel_parts.h"
#include "steps/module_id.h"
#include "store/team.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { EXIT_REUSED = 100, WAIT_MICROSECONDS = 4000, WAITS_PER_LOOK = 25 };

typedef enum {
    WAITING,
    RUNNING,
    UNCONFIRMED, /* an early front has ended, and the real id has yet to come */
    ENDED
} JobState;

typedef struct {
    Arena *arena;
    const StepContext *context;
    const Step *step;
    const char *said; /* the file */
    JobState state;
    int pid, remote_claim;
    StepRoom room;
    double started;
    StepCost cost;

    bool stays_whole;
    const Step *early_front; /* that runs, or has run, in its place; or NULL */
    bool has_tried_early;
    bool is_called_off; /* since its own id was another */
} Job;

typedef struct {
    Arena *arena;
    const Cores *cores;
    VEC(Job) jobs;
    StrMap made;
    const char *id; /* the file of the module's id, once the step that makes it has started */
    int running, running_here;
    int status; /* of the first that failed */
    StepTally *tally;
} Schedule;

static void work(void *context) {
    const Job *job = context;
    const Step *step = job->early_front ? job->early_front : job->step;
    bool reused = false;
    Outcome outcome = step_perform(job->arena, job->context, step, job->room, &reused);
    Diagnostics failure = {.arena = job->arena};
    if (!fs_write(job->said, outcome.output, &failure) || outcome.status == EXIT_REUSED)
        _exit(STATUS_FAILED);
    _exit(reused ? EXIT_REUSED : outcome.status);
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
    job->room = (StepRoom){.threads = 1};
    if (take_core(schedule)) {
        if (cores->step_bytes && step_is_heavy(job->context, job->step))
            job->room.threads = budget_threads(cores->budget);
        return true;
    }
    if (cores->claim_remote && (step_is_cicc(job->step) || job->step->kind == STEP_PTXAS))
        job->remote_claim = cores->claim_remote(schedule->arena, &job->room.prefix);
    return job->remote_claim >= 0;
}

static void take_outputs(Schedule *schedule, Job *job, bool was_reused) {
    Arena *arena = schedule->arena;
    StepTally *tally = schedule->tally;
    const Step *step = job->step;
    job->state = ENDED;
    EACH (output, step->outputs)
        map_add(&schedule->made, *output);

    /* The joining step only starts a tool if the parts cannot be joined. */
    bool is_minor = step->kind == STEP_PREPROCESS || step->kind == STEP_FRONT;
    if (!is_minor && !(step->kind == STEP_JOIN && was_reused))
        strs_add_new(arena, was_reused ? &tally->reused : &tally->ran, step->label);
}

static void end(Schedule *schedule, Job *job, int status) {
    job->state = ENDED;
    schedule->running--;
    if (job->remote_claim >= 0)
        fs_unlock(job->remote_claim);
    else if (--schedule->running_here)
        budget_give_back(schedule->cores->budget, schedule->cores->step_bytes);

    bool has_passed = status == 0 || status == EXIT_REUSED;
    bool was_killed_by_another = status > 128 && !job->is_called_off;
    if (job->early_front && has_passed) {
        job->state = UNCONFIRMED;
    } else if (job->early_front && !was_killed_by_another) {
        job->early_front = NULL; /* only the real command's verdict counts */
        job->state = WAITING;
    } else if (has_passed) {
        take_outputs(schedule, job, status == EXIT_REUSED);
    } else if (!schedule->status) {
        schedule->status = status;
    }
}

static void start(Schedule *schedule, Job *job) {
    schedule->id = str_or(schedule->id, module_id_made_by(job->step));
    job->state = RUNNING;
    job->started = process_clock();
    schedule->running++;
    job->pid = process_background(work, job);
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

/* Only the bitcode tells whether a file is heavy, so its parts are added once that is made. */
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

static void judge_early_fronts(Schedule *schedule) {
    if (!schedule->id || !map_has(&schedule->made, schedule->id))
        return;

    EACH (job, schedule->jobs) {
        if (!job->early_front || job->state == ENDED)
            continue;

        OwnId own_id = module_id_compare(job->early_front, schedule->id);
        if (job->state == RUNNING && own_id == OWN_ID_OTHER) {
            job->is_called_off = true;
            tree_signal(job->pid, SIGKILL);
        } else if (job->state == UNCONFIRMED && own_id == OWN_ID_SAME) {
            take_outputs(schedule, job, false);
        } else if (job->state == UNCONFIRMED) {
            job->early_front = NULL;
            job->state = WAITING;
        }
    }
}

static void start_early_fronts(Schedule *schedule) {
    if (!schedule->id || map_has(&schedule->made, schedule->id))
        return;

    /* A team shares fronts by their real id, and those save more than an early start. */
    if (team_at(NULL, false).url)
        return;

    EACH (job, schedule->jobs) {
        bool may_start = job->step->kind == STEP_FRONT && !job->has_tried_early;
        if (!may_start || !is_ready(schedule, job, schedule->id) || !take_core(schedule))
            continue;

        Step *early = NEW(schedule->arena, Step);
        *early = front_with_own_id(schedule->arena, job->step, schedule->id);
        job->early_front = early;
        job->has_tried_early = true;
        start(schedule, job);
    }
}

/* ptxas has to wait for all parts, and leaves a core idle for much of its time. The host compile
 * fits there. */
static bool gives_way_to_parts(const Schedule *schedule, const Job *job) {
    if (job->step->kind != STEP_HOST_COMPILE)
        return false;

    EACH (other, schedule->jobs)
        if (other->step->kind == STEP_PART && other->state == WAITING)
            return true;
    return false;
}

/* An early front gets only the cores that no other step can use. */
static void start_ready(Schedule *schedule) {
    judge_early_fronts(schedule);
    divide_ready(schedule);
    EACH (job, schedule->jobs) {
        bool may_start = is_ready(schedule, job, NULL) && !gives_way_to_parts(schedule, job);
        if (may_start && find_room(schedule, job))
            start(schedule, job);
    }
    start_early_fronts(schedule);
}

static int milliseconds_of(struct timeval time) {
    return (int)(time.tv_sec * 1000 + time.tv_usec / 1000);
}

/* Returns whether any had ended. */
static bool collect(Schedule *schedule, bool kill_them) {
    int before = schedule->running;
    EACH (job, schedule->jobs) {
        if (job->state != RUNNING)
            continue;
        if (kill_them)
            tree_signal(job->pid, SIGKILL);

        int status = 0;
        struct rusage usage = {0};
        if (wait4(job->pid, &status, kill_them ? 0 : WNOHANG, &usage) == 0)
            continue;

        job->cost = (StepCost){.milliseconds = (int)((process_clock() - job->started) * 1000),
                               .cpu_milliseconds = milliseconds_of(usage.ru_utime) +
                                                   milliseconds_of(usage.ru_stime),
                               .megabytes = (int)(usage.ru_maxrss / 1024),
                               .threads = job->room.threads};
        end(schedule, job, WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status));
    }
    return schedule->running < before;
}

static StrList file_names(Arena *arena, StrList paths) {
    StrList names = {0};
    EACH (path, paths)
        PUSH(arena, names, path_name(*path));
    return names;
}

static void note_costs(const Schedule *schedule) {
    Arena *arena = schedule->arena;
    EACH (job, schedule->jobs) {
        if (!job->pid)
            continue;

        /* A part waits for the whole bitcode, and a front need not wait for the module's id. */
        const Step *step = job->step;
        StrList needs = step->kind == STEP_PART ? step->whole->inputs : step->inputs;
        if (step->kind == STEP_FRONT && schedule->id)
            needs = front_with_own_id(arena, step, schedule->id).inputs;

        StepCost cost = job->cost;
        cost.label = step->label;
        cost.needs = file_names(arena, needs);
        cost.makes = file_names(arena, step->outputs);
        PUSH(arena, schedule->tally->costs, cost);
    }
}

Outcome steps_run(Arena *arena, const StepContext *context, const Listing *listing,
                  const Cores *cores, StepTally *tally) {
    Schedule schedule = {.arena = arena, .cores = cores, .made.arena = arena, .tally = tally};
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
    note_costs(&schedule);

    Buffer said = {.arena = arena};
    EACH (job, schedule.jobs)
        buffer_add(&said, str_or(fs_read(arena, job->said, NULL), ""));
    return (Outcome){.ok = !schedule.status,
                     .status = schedule.status,
                     .stopped = stopped && schedule.status,
                     .output = buffer_text(&said)};
}
