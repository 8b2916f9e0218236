/* The state of variables in a manifest. It takes one of three forms:
 *
 *   a plain hash       if every value is public (os/variables.h);
 *   a private digest   otherwise, which means nothing outside this home;
 *   a slow hash        in a team cache, in place of a private digest.
 *
 * Whoever can compare their own value with a hash can also test guesses against it. So a value that
 * is known to be a secret has no form for a team cache at all. */
#pragma once

#include "rules/rules.h"

#define ABSENT "absent"

/* Of all the variables that match `pattern`. */
const char *variables_state(Arena *arena, const InputSettings *settings, const char *pattern);

/* The slow hash, salted with `key`; or NULL if there is none. The login of an address is left out:
 * it opens a server, and a build that asks a server is never stored. */
const char *variables_team_state(Arena *arena, const InputSettings *settings, const char *pattern,
                                 const char *key);
bool is_team_state(const char *state);

/* The name of a matching variable whose secret forbids that, or NULL. */
const char *variables_secret_name(Arena *arena, const InputSettings *settings, const char *pattern);
/* The secrets in all matching variables, even in those that do not count as inputs. */
StrList variables_secrets(Arena *arena, const char *pattern);
