#pragma once

#include "cli/job.h"

/* Looks for an install or a stored wheel made from the same inputs. If there is one, fills in the
 * job's `reused`, and its toolchain, plan, entry and wheel as its build had them. */
void reuse_find(Job *job);

/* Fills in job->entry for a wheel that has been built and verified, and stores them. A store that
 * cannot be written only costs time. */
void reuse_remember(Job *job, const char *wheel);
