/* doctor --fix: each broken package is an ordinary build, with the options that it once had. */
#pragma once

#include "build/request.h"
#include "diagnose/remedy.h"
#include "toolchain/session.h"

typedef struct {
    const Session *session;
    const Request *options; /* those given to doctor, which outrank the recorded ones */
    StrList arrived; /* the canonical names of the packages that this command has installed */
} Rebuilder;

/* A DoctorRequest.rebuild, whose context is a Rebuilder. */
bool rebuild(void *context, const Diagnosis *diagnosis, Remedy remedy);
