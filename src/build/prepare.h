/* All that can be known of a target without running its setup.py. */
#pragma once

#include "build/request.h"
#include "recipe/select.h"
#include "resolve/cpu.h"
#include "source/locate.h"
#include "toolchain/obtain.h"

typedef struct {
    Project project;
    Selection selection;
    CpuChoice cpu;
    Search search;
    Toolchain provisional;
    Diagnostics without_cuda; /* why that has no toolkit, if it has none */
    bool has_pure_wheel;      /* found out later: its makers publish it with nothing compiled */
} Prepared;

/* Finds the target's recipe, fetching its source only if the recipe lies in it. */
bool find_project(const Session *session, const Request *request, Project *out);

bool prepare(const Session *session, const Request *request, const Project *project, Prepared *out);

/* Where the last problem is that files are missing, and the source is a release, advises git. */
void advise_repository(const Project *project, Diagnostics *diags);

StrList feature_names(Arena *arena, FeatureList features);
