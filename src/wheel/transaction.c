#include "wheel/transaction.h"

#include "base/path.h"
#include "os/fs.h"
#include "os/process.h"
#include "wheel/former.h"
#include "wheel/guardian.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define LOCK_FILE "lock"

enum { PATIENCE_SECONDS = 5, POLL_MICROSECONDS = 50 * 1000, SILENCE_MICROSECONDS = 400 * 1000 };

/* The process that has begun the outermost transaction, or 0. */
static pid_t owner;

/* Outside a venv, pip falls back to the user's own site-packages. */
static const char *site_to_change(Arena *arena, const Python *python) {
    const char *site = python->site_packages;
    bool is_venv = !str_eq(python->prefix, python->base_prefix);
    if (!is_venv && access(site, W_OK) != 0)
        site = layout_user_site(arena, site);
    return fs_real(arena, site);
}

static const char *folder_of(Arena *arena, const Python *python) {
    return path_join(arena, site_to_change(arena, python), JOURNAL_FOLDER);
}

static bool find_outer(Arena *arena, const char *folder, Journal *out) {
    return journal_current(arena, out) && str_eq(out->folder, folder);
}

/* Removing the log is the moment at which the changes come to stay. */
static bool clear_journal(const char *folder, const char *log, Diagnostics *diags) {
    if (log && !fs_remove(log, diags))
        return false;

    StrList names = fs_list(diags->arena, folder);
    EACH (name, names)
        if (!str_eq(*name, LOCK_FILE) && !fs_remove(path_join(diags->arena, folder, *name), diags))
            return false;
    return true;
}

/* Whoever waits for the lock finds it gone, and starts afresh. A journal that is left keeps its
 * folder. */
static void release_lock(Arena *arena, const char *folder, int lock) {
    unlink(path_join(arena, folder, LOCK_FILE));
    fs_unlock(lock);
    rmdir(folder);
}

/* Says which packages are no longer as they were in `changed`. */
static void say_what_went_back(const Journal *journal, Snapshot changed, Diagnostics *diags) {
    Arena *arena = diags->arena;
    Snapshot now = snapshot_of(arena, &journal->layout);
    StrList restored = installed_names(arena, snapshot_changes(arena, changed, now));
    StrList gone = installed_names(arena, snapshot_changes(arena, now, changed)), removed = {0};
    EACH (name, gone)
        if (!strs_has(restored, *name))
            PUSH(arena, removed, *name);

    if (removed.count)
        SAY(diags, LEVEL_NOTE, "removed again: %s", strs_join(arena, removed, " "));
    if (restored.count)
        SAY(diags, LEVEL_NOTE, "put back: %s", strs_join(arena, restored, " "));
}

static bool go_back(const Journal *journal, const Rollback *rollback, Diagnostics *diags) {
    Snapshot changed = snapshot_of(diags->arena, &journal->layout);
    if (roll_back(journal, rollback, diags)) {
        say_what_went_back(journal, changed, diags);
        return true;
    }

    diags->problems.items[diags->problems.count - 1].fix =
        "correct that and run extbuild doctor --fix, which puts the old packages back";
    return false;
}

/* Some cluster file systems have no locks, or none between nodes. */
static void await_silence(const char *folder) {
    for (bool is_alive = true; is_alive;) {
        Arena scratch = {0};
        Journal journal;
        Snapshot before;
        is_alive = journal_left_in(&scratch, folder, &journal, &before);
        if (is_alive) {
            const char *stamp = journal_life_stamp(&scratch, &journal);
            usleep(SILENCE_MICROSECONDS);
            is_alive = !str_eq(stamp, journal_life_stamp(&scratch, &journal));
        }
        arena_free(&scratch);
    }
}

static bool recover(const char *folder, Diagnostics *diags) {
    await_silence(folder);
    Journal journal;
    Rollback rollback = {0};
    if (!journal_left_in(diags->arena, folder, &journal, &rollback.before))
        return clear_journal(folder, NULL, diags);

    journal_await_writers(&journal);
    if (!go_back(&journal, &rollback, diags))
        return false;

    if (journal_read(diags->arena, &journal, 0).count)
        SAY(diags, LEVEL_NOTE, "an earlier install was cut short; it is again as it was before");
    return clear_journal(folder, journal.log, diags);
}

/* The guardian has a copy of this, as it was when the transaction began. */
typedef struct {
    const Transaction *transaction;
    Diagnostics diags;
} Ward;

static void show_life(void *context) {
    const Ward *ward = context;
    Arena scratch = {0};
    journal_show_life(&scratch, &ward->transaction->journal);
    arena_free(&scratch);
}

static void rescue(void *context) {
    Ward *ward = context;
    const Transaction *transaction = ward->transaction;
    const Journal *journal = &transaction->journal;
    journal_await_writers(journal);
    show_life(ward);

    if (go_back(journal, &transaction->rollback, &ward->diags))
        clear_journal(journal->folder, journal->log, &ward->diags);
    EACH (problem, ward->diags.problems)
        diag_say(&ward->diags, LEVEL_WARNING, problem_render(ward->diags.arena, problem));
    release_lock(ward->diags.arena, journal->folder, transaction->lock);
}

/* Does all that comes after the lock is won. */
static bool start(const char *folder, Transaction *transaction, Diagnostics *diags) {
    Arena *arena = diags->arena;
    if (!recover(folder, diags))
        return false;

    Journal *journal = &transaction->journal;
    transaction->rollback.before = snapshot_of(arena, &journal->layout);
    Ward ward = {.transaction = transaction, .diags = diag_attempt(diags)};
    Guardian guardian = {
        .tick = show_life, .rescue = rescue, .context = &ward, .lock = transaction->lock};

    bool is_created = journal_create(folder, transaction->rollback.before, journal, diags);
    if (!is_created || !guardian_start(&guardian)) {
        if (is_created)
            fs_fail(diags, "start a process to guard", journal->layout.site);
        clear_journal(folder, journal->log, diags);
        return false;
    }

    const char *outer_log = getenv(JOURNAL_VARIABLE);
    transaction->outer_log = outer_log ? str_copy(arena, outer_log) : NULL;
    setenv(JOURNAL_VARIABLE, journal->log, 1);
    owner = getpid();
    return true;
}

/* Returns the lock, FS_BUSY or -1. Its holder removes the file and its folder at any moment. */
static int try_lock(const char *folder, Diagnostics *diags) {
    const char *path = path_join(diags->arena, folder, LOCK_FILE);
    if (mkdir(folder, 0777) != 0 && errno != EEXIST) {
        fs_fail(diags, "make the folder", folder);
        return -1;
    }

    int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (file < 0 && errno != ENOENT) {
        fs_fail(diags, "write", path);
        return -1;
    }
    if (file >= 0)
        close(file);

    int lock = fs_try_lock(path);
    struct stat held, named;
    if (lock < 0)
        return FS_BUSY;
    if (fstat(lock, &held) == 0 && stat(path, &named) == 0 && held.st_ino == named.st_ino)
        return lock;

    fs_unlock(lock);
    return FS_BUSY;
}

/* The same, but tries again: without end if `waits`, and else for a few seconds. */
static int take_lock(const char *folder, bool waits, Diagnostics *diags) {
    double started = process_clock();
    bool has_told = false;
    for (;;) {
        int lock = try_lock(folder, diags);
        double waited = process_clock() - started;
        if (lock != FS_BUSY || (!waits && waited > PATIENCE_SECONDS))
            return lock;

        if (waited > 1 && !has_told) {
            SAY(diags, LEVEL_NOTE, "waiting for another extbuild that is changing %s",
                path_parent(diags->arena, folder));
            has_told = true;
        }
        usleep(POLL_MICROSECONDS);
    }
}

static bool begin(const Python *python, bool waits, Transaction *out, Diagnostics *diags) {
    Arena *arena = diags->arena;
    const char *site = site_to_change(arena, python), *folder = folder_of(arena, python);
    *out = (Transaction){.lock = -1};
    out->is_part = find_outer(arena, folder, &out->journal);
    if (out->is_part)
        out->rollback.start = fs_size(out->journal.log);
    else
        out->journal = (Journal){.layout = layout_of(arena, site)};

    /* What cannot be written cannot be changed either. */
    fs_make_folders(site, &(Diagnostics){.arena = arena});
    if (out->is_part || access(site, W_OK) != 0) {
        out->rollback.before = snapshot_of(arena, &out->journal.layout);
        out->is_open = true;
        return true;
    }

    out->lock = take_lock(folder, waits, diags);
    if (out->lock < 0)
        return out->lock == FS_BUSY;

    out->is_open = start(folder, out, diags);
    if (!out->is_open)
        release_lock(arena, folder, out->lock);
    return out->is_open;
}

bool transaction_begin(const Python *python, Transaction *out, Diagnostics *diags) {
    return begin(python, true, out, diags);
}

bool transaction_try_begin(const Python *python, Transaction *out, Diagnostics *diags) {
    return begin(python, false, out, diags);
}

static void leave(const Transaction *transaction, Diagnostics *diags) {
    guardian_dismiss();
    release_lock(diags->arena, transaction->journal.folder, transaction->lock);
    owner = 0;
    if (transaction->outer_log)
        setenv(JOURNAL_VARIABLE, transaction->outer_log, 1);
    else
        unsetenv(JOURNAL_VARIABLE);
}

/* `rollback` is NULL to commit. */
static void end(Transaction *transaction, const Rollback *rollback, Diagnostics *diags) {
    const Journal *journal = &transaction->journal;
    bool has_journal = transaction->is_open && journal->log;
    transaction->is_open = false;
    if (!has_journal)
        return;

    /* In any other process, the installer that started us is one of the writers. */
    if (rollback && owner == getpid())
        journal_await_writers(journal);
    journal_show_life(diags->arena, journal);

    guardian_hold_signals();
    bool is_settled = !rollback || go_back(journal, rollback, diags);
    if (!transaction->is_part) {
        if (is_settled)
            clear_journal(journal->folder, journal->log, diags);
        leave(transaction, diags);
    } else if (is_settled && rollback && !rollback->staying.count) {
        if (truncate(journal->log, (off_t)rollback->start) != 0 && errno != ENOENT)
            fs_fail(diags, "write", journal->log);
    }
    guardian_release_signals();
}

void transaction_commit(Transaction *transaction, Diagnostics *diags) {
    end(transaction, NULL, diags);
}

void transaction_roll_back(Transaction *transaction, Diagnostics *diags) {
    end(transaction, &transaction->rollback, diags);
}

void transaction_end(Transaction *transaction, bool commits, Diagnostics *diags) {
    if (commits)
        transaction_commit(transaction, diags);
    else
        transaction_roll_back(transaction, diags);
}

void transaction_roll_back_except(Transaction *transaction, StrList staying, Diagnostics *diags) {
    Rollback rollback = transaction->rollback;
    rollback.staying = staying;
    end(transaction, &rollback, diags);
}

StrList transaction_arrivals(Arena *arena, const Transaction *transaction) {
    Snapshot now = snapshot_of(arena, &transaction->journal.layout);
    return snapshot_changes(arena, transaction->rollback.before, now);
}

bool transaction_is_pending(Arena *arena, const Python *python) {
    if (!python->site_packages)
        return false;

    Journal outer;
    const char *folder = folder_of(arena, python);
    if (find_outer(arena, folder, &outer))
        return false;
    return fs_list(arena, folder).count || former_is_pending(arena, fs_real(arena, python->prefix));
}

static bool settle_journal(const Python *python, Diagnostics *diags) {
    Arena *arena = diags->arena;
    const char *folder = folder_of(arena, python);
    if (!fs_list(arena, folder).count || access(path_parent(arena, folder), W_OK) != 0)
        return true;

    int lock = take_lock(folder, true, diags);
    if (lock < 0)
        return false;

    bool is_settled = recover(folder, diags);
    release_lock(arena, folder, lock);
    return is_settled;
}

bool transaction_settle(const Python *python, Diagnostics *diags) {
    Arena *arena = diags->arena;
    if (!transaction_is_pending(arena, python))
        return true;

    const char *environment = fs_real(arena, python->prefix);
    if (!former_is_pending(arena, environment))
        return settle_journal(python, diags);

    int lock = former_lock(environment, diags);
    if (lock < 0)
        return false;

    bool is_settled = settle_journal(python, diags) && former_recover(environment, diags);
    former_unlock(arena, environment, lock);
    return is_settled;
}
