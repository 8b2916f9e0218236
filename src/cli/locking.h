#pragma once

#include "cli/job.h"

/* --lock and --locked. Each check passes for a job that is not locked. */

/* Reads the lock file. With no targets named, `targets` becomes those in it. */
bool locking_read(const Job *job, Lock *out, WantedList *targets);
/* Ties the job to its target's entry, which then supplies what its options leave open. */
bool locking_apply(Job *job, const Lock *lock, Options *options);
bool locking_check_torch(Job *job);
/* Before any of the source is run. */
bool locking_check_source(Job *job);
bool locking_check_toolchain(Job *job);
bool locking_write(JobList jobs);
