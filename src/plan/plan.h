#pragma once

#include "plan/fallbacks.h"
#include "plan/lookups.h"
#include "plan/places.h"
#include "plan/repairs.h"
#include "recipe/recipe.h"

/* Every command of a build, worked out from values alone. */

/* Begins a change that every build makes, and that says nothing about the project. */
#define ROUTINE_CHANGE "as always, "

typedef struct {
    const char *source, *object;
    bool cuda;
    StrList command;    /* the compiler and its flags, without the files */
    int std, other_std; /* of its command, and to try if it fails under that */
    RepairList guards;  /* that keep its meaning under a raised standard */
} Unit;

typedef struct {
    const char *name;
    const char *file;   /* below site-packages */
    const char *output; /* in the build folder */
    VEC(Unit) units;
    StrList link_flags, loaded_after;
    StrList device_link;    /* nvcc and its flags, for relocatable device code */
    ArchList architectures; /* empty without kernels */
    ArchList own_targets;   /* of its own flags, if it could keep to those instead */
} PlannedModule;

typedef struct {
    const char *source, *build_folder;
    const Compiler *compiler;
    VEC(PlannedModule) modules;
    StrList changes;   /* each flag changed, with its reason */
    StrList left_out;  /* of Python's own flags */
    StrList looked_up; /* the paths on whose presence it depends */
    RepairList repairs;
    StrList repair_notes; /* a sentence for each */
    bool uses_cpu_level;
    bool keeps_own_targets;  /* some module's own flags leave it no code for a GPU of the build */
    const char *driver_stub; /* stands in for libcuda.so.1 when a module links it */
    const char *borrowed_headers; /* the system's, for a compiler with a sysroot of its own */
    StrList toolkit_headers;
    StrList library_headers; /* the folders of torch, CUDA, Python and the repairs */
    Places places;
    bool in_place; /* for -e */
} Plan;
typedef VEC(const Plan *) PlanList;

/* CPPFLAGS, CFLAGS, CXXFLAGS, LDFLAGS and nvcc's own variables. */
typedef struct {
    StrList c, cxx, nvcc_before, nvcc_after, link;
} EnvironmentFlags;

typedef struct {
    const Facts *facts;
    const Rules *rules;
    const Toolchain *toolchain;
    const CpuLevel *cpu;
    ModuleList modules; /* selected: absolute paths, no variables */
    EnvironmentFlags environment;
    const char *source, *build_folder;
    RepairUses repair_uses;
    Lookups *lookups;
    Fallbacks fallbacks;
} PlanInputs;

bool plan_build(Arena *arena, const PlanInputs *inputs, Plan *out, Diagnostics *diags);

/* The highest C++ standard that the module's own flags name, or 0. */
int module_standard(Arena *arena, const Rules *rules, const Module *module);
size_t plan_unit_count(const Plan *plan);
/* The source's path, from the project's root if it lies there. */
const char *plan_label(const Plan *plan, const Unit *unit);
Language unit_language(const Unit *unit);
/* Whether the command has any of these flags, which may be patterns. */
bool command_has(StrList command, StrList flags);
