/* A file's first line is a checksum of the question's state and the answer. The answer follows. */
#include "os/memo.h"

#include "base/secrets.h"
#include "format/json.h"
#include "format/sha256.h"
#include "os/fs.h"
#include "os/home.h"
#include "os/variables.h"

#include <unistd.h>

static const char *path_of(Arena *arena, Question question) {
    const char *name = str_fmt(arena, "%s-%s", question.topic, safe_hash(arena, question.subject));
    return home_in(arena, HOME_ANSWERS, name);
}

static const char *checksum_of(Arena *arena, Question question, const char *answer) {
    const char *state = safe_hash(arena, str_or(question.state, ""));
    return short_hash(arena, str_fmt(arena, "%s\n%s", state, answer));
}

const char *memo_recall(Arena *arena, Question question) {
    const char *path = path_of(arena, question);
    if (question.seconds && fs_is_older(path, question.seconds))
        return NULL;

    const char *text = fs_read(arena, path, NULL);
    const char *answer = str_after(text, "\n");
    bool holds = answer && str_starts(text, checksum_of(arena, question, answer));
    return holds ? answer : NULL;
}

void memo_keep(Arena *arena, Question question, const char *answer) {
    bool holds_login = !str_eq(url_without_login(arena, answer), answer);
    if (holds_login)
        return;

    const char *path = path_of(arena, question);
    const char *text = str_fmt(arena, "%s\n%s", checksum_of(arena, question, answer), answer);
    fs_write(path, text, &(Diagnostics){.arena = arena});
    fs_touch(path); /* An answer that is the same as before would keep its date. */
}

void memo_forget(Arena *arena, Question question) {
    unlink(path_of(arena, question));
}

bool memo_recall_record(Arena *arena, Question question, const Schema *schema, void *record) {
    Diagnostics ignored = {.arena = arena};
    const char *answer = memo_recall(arena, question);
    Node root;
    memset(record, 0, schema->size);
    if (!answer || !json_parse(arena, question.topic, answer, &root, &ignored))
        return false;
    if (schema_read(arena, schema, &root, record, &ignored))
        return true;

    memset(record, 0, schema->size);
    return false;
}

void memo_keep_record(Arena *arena, Question question, const Schema *schema, const void *record) {
    Node root = schema_write(arena, schema, record, OMIT_EMPTY);
    memo_keep(arena, question, json_render(arena, &root));
}

typedef struct {
    const char *reads, *output, *errors;
} KeptRun;

static const Field run_fields[] = {REQUIRED_FIELDS(KeptRun, reads),
                                   FIELDS(KeptRun, output, errors)};
static const Schema run_schema = SCHEMA(KeptRun, run_fields);

static const char *state_of_variables(Arena *arena) {
    StrList passing = STRS(arena, "_=*", "OLDPWD=*", "SHLVL=*", "EXTBUILD_*"), all = {0};
    for (char **assignment = environ; *assignment; assignment++)
        if (!strs_any_glob(passing, *assignment))
            PUSH(arena, all, *assignment);
    return variables_digest(arena, all);
}

Outcome memo_run(Arena *arena, Command command) {
    Question question = {.topic = "command",
                         .subject = strs_join(arena, command.argv, "\n"),
                         .state = state_of_variables(arena)};
    KeptRun kept;
    if (memo_recall_record(arena, question, &run_schema, &kept) &&
        reads_hold(reads_parse(arena, kept.reads), (StrList){0}, &(StrMap){.arena = arena}))
        return (Outcome){
            .ok = true, .output = str_or(kept.output, ""), .errors = str_or(kept.errors, "")};

    Observation observation = {.log = fs_temporary_name(arena, path_of(arena, question))};
    if (fs_make_folders(home_part(arena, HOME_ANSWERS), &(Diagnostics){.arena = arena}))
        command.observation = &observation;
    Outcome outcome = process_run(arena, &command);

    kept = (KeptRun){.reads = fs_read(arena, observation.log, NULL),
                     .output = outcome.output,
                     .errors = outcome.errors};
    unlink(observation.log);
    if (outcome.ok && kept.reads)
        memo_keep_record(arena, question, &run_schema, &kept);
    return outcome;
}
