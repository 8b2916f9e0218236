/* The words that READMEs pass to setup.py through pip's options. */
#pragma once

#include "recipe/recipe.h"

/* Adds those of one --global-option or --build-option to `features`. A number of jobs among them
 * goes to `jobs`. */
void pasted_words(Arena *arena, const char *text, StrList *features, int *jobs);
/* The same for the KEY=VALUE of --config-settings. */
bool pasted_setting(const char *setting, StrList *features, int *jobs, Diagnostics *diags);

/* Once the recipe is known: each such word is one of its features, or else goes to setup.py. */
StrList pasted_features(Arena *arena, const Recipe *recipe, StrList features);
