/* The words that READMEs pass to setup.py through pip's options. */
#pragma once

#include "recipe/recipe.h"

/* Adds those of one --global-option or --build-option to `features`. A number of jobs among them
 * goes to `jobs`. */
void pasted_words(Arena *arena, const char *text, StrList *features, int *jobs);
/* The same for the KEY=VALUE of --config-settings. */
bool pasted_setting(const char *setting, StrList *features, int *jobs, Diagnostics *diags);

/* Whether the name of a feature stands for such a word or setting, or for one of --setup-arg. */
bool pasted_is_for_setup_py(const char *feature);

/* Once the recipe is known: each such word is one of its features, or else goes to setup.py. */
StrList pasted_features(Arena *arena, const Recipe *recipe, StrList features);

/* Adds to `features` each of pip's options that the project has a switch of its own for. */
void pasted_own_switches(Arena *arena, const Recipe *recipe, StrList pips_words, StrList *features);

/* Refuses an option of pip or uv, with its advice from `refused_options`. Always false. */
bool pasted_refusal(const char *option, PairList refused_options, Diagnostics *diags);
