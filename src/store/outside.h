/* What a build may learn from outside the file system, which no manifest can hold. */
#pragma once

#include "os/reads.h"
#include "rules/rules.h"

/* Why the build of this log cannot be reused whatever its files hold, or NULL. */
const char *outside_flaw(Arena *arena, const InputSettings *settings, const ReadLog *log);
