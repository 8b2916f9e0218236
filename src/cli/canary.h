#pragma once

#include "cli/job.h"

/* Test compiles outrank tables: a tiny module is compiled, linked and loaded with the job's
 * toolchain, once. The verdict is kept under EXTBUILD_HOME. */

/* `failure` gets a reason if the toolchain failed. A command that compiles nothing only consults
 * earlier verdicts. False when the test could not be run. */
bool canary_judge(Job *job, Exclusion *failure);

/* Drops the failures that this job has met, so that a mended machine is tested afresh. */
void canary_forget_failures(Job *job);

/* Starts on the verdict of the provisional toolchain, to use the cores that setup.py leaves idle.
 */
void canary_start_early(Job *job);
