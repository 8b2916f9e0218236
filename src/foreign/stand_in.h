/* Stands in for the compilers of a build that is not ours. */
#pragma once

#include "rules/rules.h"

/* A folder in which the stand-ins of a project's own build leave their records, and these files. */
#define RECORDS_VARIABLE "EXTBUILD_RECORDS"
#define READS_FILE "reads"
#define USES_CPU_FILE "uses-cpu-level"
#define OWN_TARGETS_FILE "own-targets"
#define NOTES_SUFFIX ".notes"     /* of a file's repairs and fallbacks, one to a line */
#define CHANGES_SUFFIX ".changes" /* of its changed flags */

/* The compute capabilities that a build is shown, and those that are here, as in "80 90". */
#define SHOWN_GPUS_VARIABLE "EXTBUILD_SHOWN_GPUS"
#define REAL_GPUS_VARIABLE "EXTBUILD_REAL_GPUS"

/* COPY=ORIGINAL, for a build that runs in a copy of the project. Its objects then name the
 * original, and its run paths do not lead into the policy's folder. */
#define TREE_MAP_VARIABLE "EXTBUILD_TREE_MAP"

/* internal-tool FOLDER host|cc|nvcc [ARGUMENT ...]
 * Runs one call, reconciled, and again with each repair that its errors call for, and then with
 * each fallback. Returns the exit status. */
int stand_in_run(const Rules *rules, StrList arguments, Diagnostics *diags);
