#pragma once

#include "os/packages.h"
#include "recipe/select.h"
#include "resolve/resolve.h"

typedef struct {
    const Facts *facts;
    const Rules *rules;
    const Toolchain *toolchain;
    const PackageClient *client;
    const Recipe *recipe;
    const Selection *selection; /* its source is the copy of the tree in which setup.py runs */
    const char *original;       /* the user's tree */
    const char *work;           /* for the log and the wheel */
    const char *claimed_cuda;   /* the version that nvcc is to report, if not its own */
    PairList own_setting;       /* the variables for the project's own build */
} Derivation;

/* What the error of a setup.py that failed was about. */
typedef struct {
    bool concerns_cuda, names_torchs_cuda, lacks_files;
} SetupTrouble;

typedef struct {
    SetupTrouble trouble; /* after a failure, the only field that counts */
    ModuleList modules;
    const char *wheel;        /* the whole package but for its modules */
    SetupPy setup_py;         /* the arguments and variables that the recipe and features gave it */
    StrList variables;        /* of the user's that it read */
    StrList imports, helpers; /* the modules that it looked for, and the folders that we supplied */
    const char *reads;        /* the log of the paths that it touched */
    const char *package_root; /* below the source, if it names one */
    const char
        *own_build; /* why no recipe can express it; then there are no modules, and no wheel yet */
    bool shown_gpu; /* it was told of GPUs that are not there */
    StrList notes, repairs;
    StrList declared;   /* the extensions that an own build has to make */
    StrList sourceless; /* those of them that list no sources */
} Derived;

/* Where in the work folder the copy of a tree lies, and how many of the folders above it are there
 * too. */
const char *derive_copy_of(Arena *arena, const char *original, const char *work);
size_t derive_levels(Arena *arena, const char *original);

/* Runs setup.py in a copy of the tree and records what it would compile. */
bool derive_modules(Arena *arena, const Derivation *derivation, Derived *out, Diagnostics *diags);

/* The address of the wheel that setup.py would download in place of building, or NULL. */
const char *derive_wheel_address(Arena *arena, const Derivation *derivation, Diagnostics *diags);

/* Runs that build, for the wheel. */
bool derive_by_own_build(Arena *arena, const Derivation *derivation, Derived *out,
                         Diagnostics *diags);
/* Only fetches what that build says it needs, and lists the run-time `dependencies`. */
bool derive_own_helpers(Arena *arena, const Derivation *derivation, StrList *dependencies,
                        Diagnostics *diags);
