#pragma once

#include "cli/job.h"

/* One job for each target of a command. With one target, that is `command` itself. */
bool targets_jobs(Job *command, JobList *out);
/* Takes their work folders, in an order that all commands share. */
bool targets_claim_folders(JobList jobs);
/* Those that others require come first, so that pip does not set about building them. */
JobList targets_in_install_order(JobList jobs);
/* Adds what a failure's fix should say of a source release that lacks files. */
void targets_name_repository(const Job *job);
bool targets_requires(const Job *user, const Job *other);
