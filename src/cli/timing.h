#pragma once

#include "cli/job.h"

/* Ends the stage that is running, and starts one of this name. NULL starts none. */
void timing_stage(Job *job, const char *name);

/* Says which files took longest, and which shortcuts were taken and refused. */
void timing_summary(JobList jobs);
/* Writes the timeline that --trace asks for, if it does. */
bool timing_trace(JobList jobs);
