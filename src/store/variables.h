/* The state of variables in a manifest. It takes one of three forms:
 *
 *   a plain hash       if every value is public (os/variables.h);
 *   a private digest   otherwise, which means nothing outside this home;
 *   a team's hash      in a team cache, in place of a private digest.
 *
 * Whoever can compare their own value with a hash can also test guesses against it. So the last
 * form is sent only for words that the project itself spells out (store/sharing.h). */
#pragma once

#include "rules/rules.h"

#define ABSENT "absent"

/* Of all the variables that match `pattern`. */
const char *variables_state(Arena *arena, const InputSettings *settings, const char *pattern);

/* The team's hash, salted with `key`. */
const char *variables_team_state(Arena *arena, const InputSettings *settings, const char *pattern,
                                 const char *key);
bool is_team_state(const char *state);

/* The names of the matching variables whose values are not plainly harmless (os/variables.h). */
StrList variables_in_doubt(Arena *arena, const InputSettings *settings, const char *pattern,
                           const char *project_text);
/* The secrets in all matching variables, even in those that do not count as inputs. */
StrList variables_secrets(Arena *arena, const char *pattern);
