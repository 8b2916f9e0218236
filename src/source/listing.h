#pragma once

#include "base/diag.h"

/* A project's page on a package index, in either form of the simple API. */

typedef struct {
    const char *file, *link; /* the link may be relative to the page */
    const char *sha256, *requires_python;
    bool yanked;
    const char *version; /* set by listing_choose */
} ListedFile;
typedef VEC(ListedFile) Listing;

Listing listing_parse(Arena *arena, const char *page);

/* The source distribution of exactly `version`; or with NULL, the newest that is not yanked, runs
 * on this Python and, if there is such a one, is a final release. NULL when there is none. */
const ListedFile *listing_choose(Arena *arena, Listing listing, const char *name,
                                 const char *version, const char *python);
