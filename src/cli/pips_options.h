/* The options of pip and uv that people paste from READMEs and Dockerfiles. Each is taken for what
 * it means there, or refused by its name, so that its value never passes for a target. */
#pragma once

#include "cli/options.h"

/* Whether it is one of them. With `takes_value`, also whether it needs a value. */
bool pips_option_exists(Arena *arena, const char *word, bool *takes_value);
/* Our own spelling of an option that pip or uv spells otherwise; any other word as it is. */
const char *pips_option_respell(Arena *arena, const char *word);
/* Takes the option at `*index`, and its value, if it is one of them. */
bool pips_option_take(StrList arguments, size_t *index, Options *out, Diagnostics *diags);
/* Hands a file of -c to the installer that gets a target and its dependencies. */
void pips_constraint_add(Arena *arena, const char *file);

/* Refuses those that were given, and that the environment's installer does not have. */
bool pips_options_suit(const Options *options, bool is_uv, Diagnostics *diags);
