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

/* The named features, or the default ones when none is named. */
FeatureList select_features(Arena *arena, const Recipe *recipe, StrList names);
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
