/* The projects among some requirements that compile against torch, and a note of them that lets an
 * unchanged environment be confirmed without the installer. */
#pragma once

#include "build/request.h"
#include "toolchain/session.h"

typedef struct {
    const char *name, *target;
    const char *archive; /* of the source that the installer downloaded and checked */
    bool editable, no_prebuilt;
    StrList features, settings; /* from pyproject.toml, and from its own line */
    StrList former_features;    /* of its install, which stay if none are named */
} Listed;

typedef struct {
    VEC(Listed) items;
    StrList files; /* that were read */
    bool lasts;    /* the same files would give the same result */
    bool again;    /* some were guessed at, for want of a torch */
    const char *stamp;
} ListedSet;

extern const Schema listed_set_schema;

bool listed_requests(const Session *session, const ListedSet *set, const Request *pattern,
                     RequestList *out);

/* This environment's own folder in EXTBUILD_HOME. */
const char *listed_folder(const Session *session);
/* `arguments` are the installer's. */
void listed_remember(const Session *session, StrList arguments, ListedSet set);
/* False unless those, their files, the installers' variables and all installs are as they were. */
bool listed_recall(const Session *session, StrList arguments, ListedSet *out);
