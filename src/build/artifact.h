/* What every route ends in, and the one way in which it is checked. */
#pragma once

#include "build/configure.h"
#include "compile/record.h"
#include "store/entry.h"
#include "verify/verify.h"

typedef enum {
    ARTIFACT_BUILT,
    /* Nothing is compiled for these. */
    ARTIFACT_INSTALLED,
    ARTIFACT_STORED,
    ARTIFACT_TEAM,
    ARTIFACT_PREBUILT,
} Origin;

typedef struct {
    Origin origin;
    Toolchain toolchain;
    Entry entry;       /* what it is, and what it was made from */
    Expected expected; /* from the request and the configuration, never from the result */
    Stage stage;
    const char *wheel;        /* NULL until it is packed */
    const char *build_folder; /* of a planned one */
    const char *package_root; /* below the source, if setup.py names one */
    const char *tree; /* that holds the package and its modules, if a backend put them there */
    VEC(CompileRecord) compiles; /* of this run */
    Verification verification;
    EarlyPython early_python;

    /* While its manifest is being made: the process that does so, and the file that it writes. */
    int recorder;
    const char *manifest_file;
} Artifact;

/* The artifact that a configuration will give. A plan has yet to add its modules. */
Artifact artifact_to_build(const Session *session, const Request *request, const Prepared *prepared,
                           const Configured *configured);
/* Brings it up to date with a configuration that has moved on. */
void artifact_take_configuration(const Session *session, const Prepared *prepared,
                                 const Configured *configured, Artifact *artifact);
/* Sets what is expected of a package by whether its entry names an own build. */
void artifact_expect_route(const Session *session, const Prepared *prepared,
                           const Configured *configured, Artifact *artifact);
/* One that an earlier build described. */
Artifact artifact_reused(const Session *session, const Request *request, const Prepared *prepared,
                         Origin origin, const Entry *entry);

/* Describes the modules that the plan makes, and expects them. */
void artifact_take_plan(const Session *session, Artifact *artifact, const Plan *plan);

/* Makes its modules those that the check of its files has found. */
void artifact_take_found_modules(const Session *session, Artifact *artifact);

bool artifact_is_reused(const Artifact *artifact);
/* The name of the level that its modules need, or NULL. */
const char *artifact_cpu_level(const Artifact *artifact);

/* Why its code cannot be run on this machine, or NULL. */
const char *artifact_obstacle_to_running(const Session *session, const Artifact *artifact);

/* Each leaves its findings in `verification`. The first runs nothing. */
bool artifact_check_files(const Session *session, Artifact *artifact);
bool artifact_check_by_running(const Session *session, Artifact *artifact, bool has_dependencies);
