#pragma once

#include "verify/loader.h"

/* What would stop a module from loading, told from its file alone. */

#define DRIVER_LIBRARY "libcuda.so.1"

typedef struct {
    const char *version, *name; /* such as GLIBCXX_3.4.30, of libstdc++.so.6 */
    const Library *copy;        /* NULL when only the facts say that it is lacking */
} LackedVersion;

typedef struct {
    Closure closure; /* the driver is never among the missing */
    bool lacks_driver;
    VEC(LackedVersion) versions;
    StrList symbols; /* that nothing defines */
} Links;

/* The package may load any of `preloadable` first, and shares the symbols of `shared`. */
Links links_inspect(Loader *loader, const Facts *facts, Library *module, StrList preloadable,
                    LibraryList shared);

/* The newest of a version's family that the facts' machine offers, as a number, or NULL. */
const char *links_offered(Arena *arena, const Facts *facts, const char *version);
