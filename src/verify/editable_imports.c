#include "verify/editable_imports.h"

#include "base/path.h"
#include "os/fs.h"
#include "os/memo.h"
#include "store/outside.h"

#include <sys/stat.h>
#include <unistd.h>

#define WORKS "works"

static Question success_question(Arena *arena, const Facts *facts, const char *dist_info) {
    return (Question){.topic = "editable",
                      .subject = fs_real(arena, dist_info),
                      .state = imports_environment_state(arena, facts)};
}

/* It has the same topic and subject, so that each verdict replaces the last. */
static Question failure_question(Arena *arena, const Facts *facts, const char *dist_info) {
    Question question = success_question(arena, facts, dist_info);
    question.state = str_fmt(arena, "%s\n%s", question.state, memo_state_of_variables(arena));
    return question;
}

/* The file may then have been read in an earlier state. */
static bool changed_since(const char *path, struct timespec moment) {
    struct stat status;
    if (stat(path, &status) != 0)
        return true;
    if (status.st_ctim.tv_sec != moment.tv_sec)
        return status.st_ctim.tv_sec > moment.tv_sec;
    return status.st_ctim.tv_nsec >= moment.tv_nsec;
}

void editable_imports_note_success(Arena *arena, const Facts *facts, const char *dist_info,
                                   StrList sources, struct timespec started) {
    Question question = success_question(arena, facts, dist_info);
    const char *log = memo_new_log(arena, question);
    bool is_known = log && reads_add(arena, log, (Read){.access = ACCESS_LOOK, .path = "/"});
    EACH (source, sources) {
        Read read = {.access = ACCESS_READ, .path = fs_real(arena, *source)};
        is_known = is_known && !changed_since(read.path, started) && reads_add(arena, log, read);
    }

    memo_forget(arena, question);
    if (is_known)
        memo_keep_observed(arena, question, WORKS, log);
    if (log)
        unlink(log);
}

/* Python may have listed the folder before that. */
static bool gained_name_since(Arena *arena, const char *folder, struct timespec moment) {
    StrList names = changed_since(folder, moment) ? fs_list(arena, folder) : (StrList){0};
    EACH (name, names)
        if (!str_eq(*name, "__pycache__") && changed_since(path_join(arena, folder, *name), moment))
            return true;
    return false;
}

static bool failure_will_last(Arena *arena, const Rules *rules, const ImportResult *result,
                              const char *log_path, struct timespec started) {
    ReadLog log = reads_parse(arena, fs_read(arena, log_path, NULL));
    EACH (read, log.reads)
        if (read->access == ACCESS_LIST && gained_name_since(arena, read->path, started))
            return false;
    if (result->was_killed)
        return false;

    /* No device and no server can bring a module that is missing. */
    log.askings.count = 0; /* Python works out the date at every start. */
    return result->lacks_module || !outside_flaw(arena, &rules->input_settings, &log);
}

bool editable_imports_try(const Facts *facts, const Rules *rules, InstalledImport *import,
                          Diagnostics *diags) {
    Arena *arena = diags->arena;
    ImportResult *result = &import->result;
    Question question = failure_question(arena, facts, import->dist_info);
    if (memo_recall_observed(arena, success_question(arena, facts, import->dist_info)))
        return true;

    const char *failure = memo_recall_observed(arena, question);
    if (failure) {
        *result = (ImportResult){.verdict = IMPORT_FAILS_IN_PYTHON, .failure = failure};
        return true;
    }

    struct timespec started;
    clock_gettime(CLOCK_REALTIME, &started);
    Observation observation = {.log = memo_new_log(arena, question)};
    import->observation = observation.log ? &observation : NULL;
    bool has_run = imports_try_now(facts, rules, import, diags);
    import->observation = NULL;
    if (!observation.log)
        return has_run;

    bool fails = has_run && result->verdict == IMPORT_FAILS_IN_PYTHON;
    if (fails && failure_will_last(arena, rules, result, observation.log, started))
        memo_keep_observed(arena, question, result->failure, observation.log);
    else if (has_run && result->verdict <= IMPORT_NEEDS_DRIVER)
        editable_imports_note_success(arena, facts, import->dist_info, import->sources, started);
    unlink(observation.log);
    return has_run;
}
