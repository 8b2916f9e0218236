#pragma once

#include "cli/job.h"
#include "diagnose/remedy.h"

typedef struct {
    FindingList findings;
    size_t modules, packages; /* that were checked */
    StrList skipped, rebuilt;
} Checkup;

/* The machine, the toolchain that a build would take, and the findings. */
const char *checkup_report(Job *job, const Checkup *checkup);

/* As a user would type it. */
const char *remedy_command(const Job *job, const Chart *chart, const Remedy *remedy);
/* Builds, verifies and installs it again. Until that succeeds, the old install stays. */
bool remedy_apply(Job *job, const Chart *chart, Remedy remedy);
