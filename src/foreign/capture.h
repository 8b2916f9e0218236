/* One run of a setup.py in the copy of its tree, repeated until it has its helpers and repairs. */
#pragma once

#include "foreign/derive.h"
#include "plan/repairs.h"

typedef struct {
    Arena *arena;
    const Derivation *derivation;
    SetupPy setup_py;
    const char *cuda_home;     /* the toolkit, or a view of it */
    StrList supplied, helpers; /* requirements, and their folders */
    bool show_gpu;             /* setup.py is told that it has one GPU of each target */
    bool asked_for_gpu;
    bool only_helpers, only_wheel_address;
    RepairList repairs; /* that its exceptions have called for */
    StrList unmet;      /* the modules that it could not import */
} Capture;

SetupPy capture_inputs(Arena *arena, const Derivation *derivation, StrList unmet);
const char *capture_records(const Capture *capture);
PairList capture_environment(const Capture *capture);
const char *capture_wheel_folder(const Capture *capture);
const char *capture_log(const Capture *capture);
StrList capture_shown_gpus(const Capture *capture);
bool capture_run(Capture *capture, Node *answer, Diagnostics *diags);
