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

/* Python's byte code follows from its source, at which it looks too. */
#define BYTE_CODE "__pycache__"

typedef struct {
    const char *reads, *listings, *answer;
} Observed;

static const Field observed_fields[] = {REQUIRED_FIELDS(Observed, reads, listings),
                                        FIELDS(Observed, answer)};
static const Schema observed_schema = SCHEMA(Observed, observed_fields);

/* A folder's stamp does not change with the names in it. */
static const char *listings_of(Arena *arena, const ReadLog *log) {
    Buffer text = {.arena = arena};
    EACH (read, log->reads) {
        StrList names = read->access == ACCESS_LIST ? fs_list(arena, read->path) : (StrList){0};
        EACH (name, names)
            if (**name != '.' && !str_eq(*name, BYTE_CODE))
                buffer_fmt(&text, "%s/%s\n", read->path, *name);
    }
    return short_hash(arena, buffer_text(&text));
}

const char *memo_new_log(Arena *arena, Question question) {
    if (!fs_make_folders(home_part(arena, HOME_ANSWERS), &(Diagnostics){.arena = arena}))
        return NULL;
    return fs_temporary_name(arena, path_of(arena, question));
}

void memo_keep_observed(Arena *arena, Question question, const char *answer, const char *log) {
    Observed observed = {.reads = fs_read(arena, log, NULL), .answer = answer};
    ReadLog parsed = reads_parse(arena, observed.reads);
    observed.listings = listings_of(arena, &parsed);
    if (parsed.whole)
        memo_keep_record(arena, question, &observed_schema, &observed);
}

const char *memo_recall_observed(Arena *arena, Question question) {
    Observed observed;
    if (!memo_recall_record(arena, question, &observed_schema, &observed))
        return NULL;

    ReadLog log = reads_parse(arena, observed.reads);
    if (!reads_hold(log, STRS(arena, "*/" BYTE_CODE "*"), &(StrMap){.arena = arena}))
        return NULL;
    return str_eq(observed.listings, listings_of(arena, &log)) ? observed.answer : NULL;
}

const char *memo_state_of_variables(Arena *arena) {
    StrList passing = STRS(arena, "_=*", "OLDPWD=*", "SHLVL=*", "EXTBUILD_*"), all = {0};
    for (char **assignment = environ; *assignment; assignment++)
        if (!strs_any_glob(passing, *assignment))
            PUSH(arena, all, *assignment);
    return variables_digest(arena, all);
}

Outcome memo_run(Arena *arena, Command command) {
    Question question = {.topic = "command",
                         .subject = strs_join(arena, command.argv, "\n"),
                         .state = memo_state_of_variables(arena)};

    /* The answer is the length of the output on a line, the output, and the errors. */
    const char *kept = memo_recall_observed(arena, question);
    const char *text = str_after(kept, "\n");
    size_t length = text ? (size_t)str_int(kept) : 0;
    if (text && length <= strlen(text))
        return (Outcome){
            .ok = true, .output = str_slice(arena, text, length), .errors = text + length};

    Observation observation = {.log = memo_new_log(arena, question)};
    if (!observation.log)
        return process_run(arena, &command);

    command.observation = &observation;
    Outcome outcome = process_run(arena, &command);
    kept = str_fmt(arena, "%zu\n%s%s", strlen(outcome.output), outcome.output, outcome.errors);
    if (outcome.ok)
        memo_keep_observed(arena, question, kept, observation.log);
    unlink(observation.log);
    return outcome;
}
