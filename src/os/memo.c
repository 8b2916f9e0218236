#include "os/memo.h"

#include "base/path.h"
#include "format/sha256.h"
#include "os/document.h"
#include "os/fs.h"
#include "os/home.h"

#include <unistd.h>

typedef struct {
    const char *variables, *reads, *output, *errors;
} Memo;

static const Field fields[] = {REQUIRED_FIELDS(Memo, variables, reads),
                               FIELDS(Memo, output, errors)};
static const Schema schema = SCHEMA(Memo, fields);

static const char *variables_hash(Arena *arena) {
    StrList passing = STRS(arena, "_=*", "OLDPWD=*", "SHLVL=*", "EXTBUILD_*"), all = {0};
    for (char **assignment = environ; *assignment; assignment++)
        if (!strs_any_glob(passing, *assignment))
            PUSH(arena, all, *assignment);
    strs_sort(all);
    return text_hash(arena, strs_join(arena, all, "\n"));
}

Outcome memo_run(Arena *arena, Command command) {
    const char *name = short_hash(arena, strs_join(arena, command.argv, "\n"));
    const char *path = home_in(arena, HOME_ANSWERS, str_fmt(arena, "%s.json", name));
    const char *variables = variables_hash(arena);
    Memo memo;
    if (document_recall(arena, path, &schema, &memo) && str_eq(memo.variables, variables) &&
        reads_hold(reads_parse(arena, memo.reads), (StrList){0}, &(StrMap){.arena = arena}))
        return (Outcome){
            .ok = true, .output = str_or(memo.output, ""), .errors = str_or(memo.errors, "")};

    Diagnostics ignored = {.arena = arena};
    Observation observation = {fs_temporary_name(arena, path)};
    if (fs_make_folders(path_parent(arena, path), &ignored))
        command.observation = &observation;
    unlink(observation.log);
    Outcome outcome = process_run(arena, &command);

    memo = (Memo){variables, fs_read(arena, observation.log, NULL), outcome.output, outcome.errors};
    unlink(observation.log);
    if (outcome.ok && memo.reads)
        document_save(path, &schema, &memo, &ignored);
    return outcome;
}
