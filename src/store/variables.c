#include "store/variables.h"

#include "base/secrets.h"
#include "format/sha256.h"
#include "os/variables.h"

#include <unistd.h>

#define TEAM_MARK "slow-"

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

const char *variables_secret_name(Arena *arena, const InputSettings *settings,
                                  const char *pattern) {
    StrList assignments = assignments_of(arena, pattern, settings->incidental_variables);
    EACH (assignment, assignments)
        if (secrets_in(arena, url_without_login(arena, *assignment)).count)
            return str_until(arena, *assignment, "=");
    return NULL;
}

const char *variables_team_state(Arena *arena, const InputSettings *settings, const char *pattern,
                                 const char *key) {
    if (variables_secret_name(arena, settings, pattern))
        return NULL;

    StrList assignments = assignments_of(arena, pattern, settings->incidental_variables);
    const char *text = url_without_login(arena, strs_join(arena, assignments, "\n"));
    const char *hash = slow_hash(arena, key, text);
    return hash ? str_fmt(arena, TEAM_MARK "%.16s", hash) : NULL;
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
