#pragma once

#include "recipe/recipe.h"
#include "recipe/variables.h"

/* Narrows a recipe to one build: its features, its versions, its CPU. */

typedef VEC(const Feature *) FeatureList;

typedef struct {
    FeatureList features;
    Variables variables;
    const char *python_version, *package_version;
    const char *cpu;    /* the chosen level */
    StrList cpu_levels; /* every level that a condition may name */
} Selection;

/* Among the names of features, this one with `=WORD` passes that word to setup.py. */
#define SETUP_ARGUMENT "setup-arg"
/* Such a word with this start is a KEY=VALUE for the project's build backend. */
#define BACKEND_SETTING "config-setting:"

/* The named features, or the default ones when none is named. One that is given a value comes as a
 * copy, which has that value in its name and its arguments. */
FeatureList select_features(Arena *arena, const Recipe *recipe, StrList names);
/* Those that the chosen ones include, and that are not chosen themselves. */
FeatureList select_included(Arena *arena, const Recipe *recipe, FeatureList chosen);
/* Whether a condition names one of these features, or none at all. */
bool select_has_feature(Arena *arena, const Recipe *recipe, FeatureList features,
                        const Condition *when);

/* Refuses a torch, Python or package version that the recipe rules out. Unknown ones pass. */
bool select_check_requirements(Arena *arena, const Recipe *recipe, const Selection *selection,
                               Diagnostics *diags);

/* The modules whose conditions hold, adjusted, with variables expanded and absolute paths. */
bool select_modules(Arena *arena, const Recipe *recipe, const Selection *selection, ModuleList *out,
                    Diagnostics *diags);
SmokeTestList select_smoke_tests(Arena *arena, const Recipe *recipe, const Selection *selection);

/* Whether the condition holds whichever toolkit is chosen. */
bool select_is_certain(Arena *arena, const Recipe *recipe, const Selection *selection,
                       const Condition *when);
