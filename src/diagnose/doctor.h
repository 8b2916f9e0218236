#pragma once

#include "diagnose/remedy.h"

/* extbuild doctor: examines an environment or some files, and has what is broken built again. */

typedef struct {
    const Facts *facts;
    const Rules *rules;
    const AddressTable *addresses;
    bool given_facts;     /* they come from a file */
    bool elsewhere;       /* and their Python is not on this machine */
    ArchList gpus;        /* empty for those of the facts */
    StrList files;        /* empty for all that is installed */
    StrList target_words; /* the options that name the target, for the commands that it advises */
    /* Set for --fix. Builds, verifies and installs a package; until then the old install stays. */
    bool (*rebuild)(void *context, const Diagnosis *diagnosis, Remedy remedy);
    void *context;
    bool imports;   /* each package that extbuild made is imported at the end */
    bool is_strict; /* as in an Environment */
    StrList names;  /* canonical, of the only installs to examine; empty for all */
} DoctorRequest;

/* A finding, once for all the modules of a package that share it. */
typedef struct {
    Finding finding;
    const char *kind, *package;
    StrList modules, files;
    bool is_ours_for_other_torch; /* extbuild made the package, and not for this torch */
} ReportedFinding;

typedef struct {
    VEC(ReportedFinding) findings;
    size_t faults;
    size_t modules, packages; /* that were checked */
    StrList skipped, rebuilt;
    StrList import_failures; /* of packages whose own Python code fails */
} DoctorReport;

bool doctor_run(const DoctorRequest *request, DoctorReport *out, Diagnostics *diags);

/* `would_use` are the lines on the toolchain that a build would take. */
const char *doctor_text(Arena *arena, const DoctorReport *report, const Facts *facts,
                        StrList would_use);
const char *doctor_json(Arena *arena, const DoctorReport *report, const Facts *facts,
                        Node toolchain, bool ok);
