/* The one way in which an environment is changed. A transaction holds the environment's lock and
 * keeps a journal, so that its changes can be taken back: after a failure by the command itself,
 * after a signal by its guardian, and after a kill of both by the next command.
 *
 * One that begins within another, in this process or in one that it has started, is a part of it.
 * It waits for no lock, and can be taken back alone. */
#pragma once

#include "format/facts.h"
#include "wheel/rollback.h"

typedef struct {
    Journal journal;
    Rollback rollback;     /* to its beginning */
    bool is_open;          /* it has begun, and not yet ended */
    bool is_part;          /* of another one */
    int lock;              /* of one that is no part */
    const char *outer_log; /* of a transaction in another environment, or NULL */
} Transaction;

/* Waits for the lock, and takes back what a killed command has left. What was known of the
 * environment until then may no longer hold. `out` must stay where it is until the end. */
bool transaction_begin(const Python *python, Transaction *out, Diagnostics *diags);
/* Begins only if no other command holds the lock for more than a few seconds; see `is_open`. */
bool transaction_try_begin(const Python *python, Transaction *out, Diagnostics *diags);

/* Each ends it, and does nothing to one that is not open. */
void transaction_commit(Transaction *transaction, Diagnostics *diags);
void transaction_roll_back(Transaction *transaction, Diagnostics *diags);
void transaction_end(Transaction *transaction, bool commits, Diagnostics *diags);
/* The packages with these canonical names stay as they are now. */
void transaction_roll_back_except(Transaction *transaction, StrList staying, Diagnostics *diags);

/* The dist-info folders that have been installed since it began. */
StrList transaction_arrivals(Arena *arena, const Transaction *transaction);

/* Whether another command is changing the environment, or was killed while it did. */
bool transaction_is_pending(Arena *arena, const Python *python);
/* Waits for that command, or takes back what it has left. */
bool transaction_settle(const Python *python, Diagnostics *diags);
