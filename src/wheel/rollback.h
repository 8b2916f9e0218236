/* Takes back the changes that a journal records. It starts no installer and needs no free space,
 * and it can be cut short and done again.
 *
 * A package that somebody else has installed meanwhile stays, and so does what that one requires,
 * and any file that was edited after the transaction was killed.
 */
#pragma once

#include "wheel/journal.h"

typedef struct {
    uint64_t start;  /* the size of the log at the moment to go back to */
    Snapshot before; /* the packages at that moment */
    StrList staying; /* the canonical names of further packages that stay as they are now */
} Rollback;

bool roll_back(const Journal *journal, const Rollback *rollback, Diagnostics *diags);
