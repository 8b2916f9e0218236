#pragma once

#include "wheel/stage.h"

/* pip and uv leave a package in pieces when they are killed, or when the disk fills. So its files
 * are first linked into a journal in site-packages, from which this run or the next puts them back.
 * One environment has one journal, and builds take turns with it. */

typedef struct {
    const char *folder; /* NULL when site-packages is not ours to write */
    int lock;
} Journal;

/* `stage` is the package to be installed, or NULL for its dependencies. */
bool journal_open(const char *site_packages, const Stage *stage, Journal *out, Diagnostics *diags);
/* Unless the install `succeeded`, puts the old one back. Returns `succeeded`. */
bool journal_close(const Journal *journal, bool succeeded, Diagnostics *diags);
/* Whether a run has left one behind, or is installing now. */
bool journal_exists(Arena *arena, const char *site_packages);
bool journal_recover(const char *site_packages, Diagnostics *diags);
