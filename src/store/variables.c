#include "store/variables.h"

#include "base/secrets.h"
#include "format/sha256.h"
#include "os/variables.h"

#include <unistd.h>

#define TEAM_MARK "team-"

/* Each is NAME=VALUE. */
static StrList assignments_of(Arena *arena, const char *pattern, StrList left_out) {
    StrList assignments = {0};
    for (char **assignment = environ; *assignment; assignment++) {
        const char *name = str_until(arena, *assignment, "=");
        if (str_glob(name, pattern) && !strs_any_glob(left_out, name))
            PUSH(arena, assignments, *assignment);
    }
    strs_sort(assignments);
    return assignments;
}

const char *variables_state(Arena *arena, const InputSettings *settings, const char *pattern) {
    StrList assignments = assignments_of(arena, pattern, settings->incidental_variables);
    return assignments.count ? variables_digest(arena, assignments) : ABSENT;
}

StrList variables_in_doubt(Arena *arena, const InputSettings *settings, const char *pattern,
                           const char *project_text) {
    StrList assignments = assignments_of(arena, pattern, settings->incidental_variables);
    StrList names = {0};
    EACH (assignment, assignments) {
        const char *name = str_until(arena, *assignment, "=");
        const char *value = str_or(str_after(*assignment, "="), "");
        if (!variable_may_be_kept(arena, name, value, project_text))
            PUSH(arena, names, name);
    }
    return names;
}

const char *variables_team_state(Arena *arena, const InputSettings *settings, const char *pattern,
                                 const char *key) {
    StrList assignments = assignments_of(arena, pattern, settings->incidental_variables);
    const char *hash = keyed_hash(arena, key, strs_join(arena, assignments, "\n"));
    return str_fmt(arena, TEAM_MARK "%.16s", hash);
}

bool is_team_state(const char *state) {
    return str_starts(state, TEAM_MARK);
}

StrList variables_secrets(Arena *arena, const char *pattern) {
    StrList assignments = assignments_of(arena, pattern, (StrList){0}), secrets = {0};
    EACH (assignment, assignments)
        strs_extend(arena, &secrets, secrets_in(arena, *assignment));
    return secrets;
}
