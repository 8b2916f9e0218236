#pragma once

#include "build/label.h"
#include "diagnose/distribution.h"
#include "store/entry.h"
#include "verify/verify.h"

/* One package under doctor: the checks of verify/, and those that only concern an install. */

/* What doctor holds packages against. */
typedef struct {
    Verifier verifier;
    ArchList gpus;
    const char *cannot_run; /* why a file that the user names cannot be imported here, or NULL */
    DistributionList installed;
    bool is_strict; /* whatever extbuild made for another torch is a fault, even if it may work */
} Environment;

typedef struct {
    const Distribution *distribution;
    const Entry *record; /* if extbuild installed it, or built it for an installer */
    bool newer_record;   /* a later release did */
    Label label;
    const PackageCheck *check;
    Verification result;
    StrList extensions;     /* the modules that were checked, and its other compiled modules */
    ArchList architectures; /* that they hold code for */
} Diagnosis;
typedef VEC(Diagnosis) DiagnosisList;

/* Checks every module of a package that the user names or that extbuild installed. Of any other it
 * checks those that link to torch or are damaged. */
bool examine(Environment *environment, const Distribution *distribution, Diagnosis *out,
             Diagnostics *diags);
