/* What a project's backend is started with, and where its files go. */
#pragma once

#include "foreign/backend.h"

/* These are in the folder of records. */
#define UNSTEADY_FILE "unsteady" /* that the build asked the clock, or for random numbers */
/* It is there once the build has asked about GPUs, and has a sentence for each answer that was
 * given of a GPU that is not here. */
#define GPU_QUESTIONS_FILE "gpu-questions"
/* Each line has the index of a GPU whose kind the build asked for, or one of the next two words. */
#define GPUS_ASKED_FILE "gpus-asked"
#define ASKED_BY_PROGRAM "program" /* of whose answer the build may read only the start */
#define ASKED_BY_CMAKE "cmake"     /* which asks in every build, for the projects that want it */

/* The arguments and variables that the recipe and the features give to setup.py. */
SetupPy backend_setup_py(const Backend *backend);
bool feature_imports_any(const Feature *feature, StrList modules);

bool backend_shows_gpus(const Backend *backend);
/* The GPUs that a build with this toolchain is shown, as "80 90". */
const char *backend_shown_gpus(Arena *arena, const Toolchain *toolchain);

PairList backend_environment(const Backend *backend);
/* `channel` is the descriptor on which it talks to extbuild. */
Node backend_request(const Backend *backend, int channel);

/* The folder that stands for a toolkit which is not here, or is to claim another version; or NULL.
 */
const char *backend_cuda_view(const Backend *backend);
/* The folder of the observer's log, and of the records that the stand-in compilers leave. */
const char *backend_records(const Backend *backend);
const char *backend_scratch(const Backend *backend);
const char *backend_wheel_folder(const Backend *backend);
const char *backend_log(const Backend *backend);
