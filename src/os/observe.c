#include "os/observe.h"

#include "os/listener.h"
#include "os/tracer.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

typedef enum { UNTRIED, POSSIBLE, IMPOSSIBLE } Ability;

static Ability tracing, listening;

bool observation_is_of_build(const Observation *observation) {
    return observation->prepare || observation->undo;
}

bool observation_is_of_tool(const Observation *observation) {
    return !observation_is_of_build(observation) && !observation->before_change;
}

/* `child` is what a fork has just returned. It makes one call that has to be let through. */
static Ability ability_shown_by(int child, int observer) {
    if (child == 0)
        _exit(mkdir("/", 0) != 0 && errno == ENOSYS);

    int status = -1;
    if (child > 0)
        waitpid(child, &status, 0);
    if (observer > 0)
        waitpid(observer, NULL, 0);
    return status == 0 ? POSSIBLE : IMPOSSIBLE;
}

bool observe_possible(void) {
    if (tracing == UNTRIED && !str_eq(getenv("EXTBUILD_OBSERVE"), "0")) {
        int tracer = -1;
        int child = tracer_fork(&(Observation){.log = "/dev/null"}, &tracer);
        tracing = ability_shown_by(child, tracer);
    }
    return tracing == POSSIBLE;
}

bool observe_changes_possible(void) {
    if (observe_possible())
        return true;

    /* A listener outranks a tracer, which would then miss the calls of its own build. */
    if (listening == UNTRIED && !tracer_of_this_process())
        listening = ability_shown_by(listener_fork(&(Observation){.log = "/dev/null"}), -1);
    return listening == POSSIBLE;
}

void observe_no_more(void) {
    tracing = listening = IMPOSSIBLE;
}

int observe_fork(const Observation *observation, int *observer) {
    if (observe_possible())
        return tracer_fork(observation, observer);
    if (observe_changes_possible())
        return listener_fork(observation);

    /* A process has only one tracer. If that is ours, it can keep this log too. */
    int child = fork();
    if (child == 0 && observation_is_of_tool(observation))
        tracer_ask_for_own_thread(observation->log);
    return child;
}

void observe_separately(void) {
    tracer_ask_for_own_thread(NULL);
}
