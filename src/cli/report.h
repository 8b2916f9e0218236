#pragma once

#include "cli/job.h"

/* Says what was chosen for the user: the toolchain, the architectures, each changed flag. */
void report_choices(Job *job);
/* Says each repair that has not been said yet. */
void report_repairs(Job *job);
/* The text for standard output after a build or a dry run, JSON if that was asked for. */
const char *report_results(JobList jobs);
const char *report_failure_json(Job *job);

/* The job's toolchain, in a line and for JSON. */
const char *report_tools(const Job *job);
Node report_toolchain(const Job *job);
