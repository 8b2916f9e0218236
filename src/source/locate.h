#pragma once

/* From a TARGET to a recipe and a source folder. */

#include "os/assets.h"
#include "source/fetch.h"
#include "source/target.h"

/* What the target turned out to be. */
typedef struct {
    Recipe recipe;
    bool derived;       /* the recipe is the outline of a setup.py */
    SourceSpec source;  /* pinned once it has been fetched */
    SourceSpec remote;  /* the release or commit that it came from, even if that holds a recipe */
    const char *folder; /* NULL until then */
    const char *wheel;  /* the file, for a TARGET that is a wheel; `folder` is then the same */
    const char *origin; /* a TARGET that leads to this very source from anywhere */
    StrList extras;     /* the optional dependencies that the target asks for */
} Project;

typedef struct {
    const char *target;
    bool from_setup_py;                         /* a recipe beside the setup.py is passed over */
    const char *locked_commit, *locked_release; /* each may be NULL */
    /* Called only for a download or a setup.py, since it costs a probe. It reports its failure. */
    bool (*load_settings)(void *context, FetchSettings *out);
    void *context;
    const char *archive; /* stands for the download of a release or an address */
    bool upgrade;
} LocateInputs;

/* Finds the target's recipe, fetching its source only if the recipe lies in it. */
bool locate(const LocateInputs *inputs, Project *out, Diagnostics *diags);
/* Fetches the source, unless `locate` had to. */
bool locate_fetch(const LocateInputs *inputs, Project *project, Diagnostics *diags);

/* The names that extbuild knows. */
StrList recipe_names(Arena *arena);
/* Its text is NULL when no recipe has that name. */
Asset recipe_named(Arena *arena, const char *name);
bool load_addresses(Arena *arena, AddressTable *out, Diagnostics *diags);
