#pragma once

#include "store/entry.h"

/* A team's wheels, on any HTTP server that takes GET and PUT. KEY.json lists the entries of one
 * key, SHA256.whl is a wheel, and KEY.tar.zst a step. Every failure is a warning, and closes the
 * cache for this build. */

typedef struct {
    const char *url; /* NULL when there is none, or no longer */
    const char *token;
    const InputSettings *inputs; /* needed to offer a wheel */
    bool read_only;
    bool distrusted; /* a wheel of it has failed its checks, so no other is taken */
} TeamCache;

/* The options outrank the variables. */
TeamCache team_at(const char *url, bool read_only);

/* With their manifests. */
EntryList team_entries(TeamCache *team, const char *key, Diagnostics *diags);
/* Downloads the wheel into `folder`, which it empties first. Returns its path there, or NULL. */
const char *team_take(TeamCache *team, const Entry *entry, const char *folder, Diagnostics *diags);
/* Shares a wheel of our own store, unless that could give away a secret (store/sharing.h). */
void team_offer(TeamCache *team, const Entry *entry, const char *project_text, Diagnostics *diags);

/* The variables by which the compiles of a build find the same cache. */
PairList team_variables(Arena *arena, const TeamCache *team);
/* For those compiles, which say nothing of a failure. `path` is an entry of store/steps.h. */
bool team_take_step(Arena *arena, const char *path);
/* `outputs` are the files that were packed into it. */
void team_offer_step(Arena *arena, const char *path, StrList outputs);
