/* Turns the solver's choice into tools that are on disk and have been seen to work. */
#pragma once

#include "os/memo.h"
#include "resolve/offers.h"
#include "resolve/resolve.h"
#include "toolchain/session.h"

/* One target's search for a toolchain, which remembers what has failed. */
typedef struct {
    Requirements needs;
    const char *source; /* the project's folder, or NULL */
    int setbacks;       /* downloads that failed or did not help */
    VEC(Question) failed_verdicts;
    int early_test; /* a process that is already running a test compile */
} Search;

/* `architectures` and its `origin` may be NULL, for TORCH_CUDA_ARCH_LIST. Only those of --arch are
 * insisted on. */
bool search_start(const Session *session, const char *arch_option, const char *former, Search *out);

typedef enum {
    UNTESTED,
    AS_LAST_TESTED, /* by earlier verdicts alone */
    TESTED
} Rigour;

/* Chooses a toolchain and fetches what it lacks. If it is to be tested, passes over each that fails
 * a test compile. */
bool obtain_toolchain(const Session *session, Search *search, Rigour rigour, Toolchain *out);
/* A tested one for this torch, with CUDA if torch has that. */
bool obtain_for_torch(const Session *session, Search *search, Toolchain *out);
bool obtain_offer(const Session *session, const Offer *offer);

/* "nvcc 12.9 (/usr/local/cuda) and g++ 12.2 (/usr/bin/g++), for 9.0" */
const char *toolchain_title(Arena *arena, const Toolchain *toolchain);
