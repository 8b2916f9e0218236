#include "wheel/journal.h"

#include "base/path.h"
#include "os/fs.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define LOG_PREFIX "log-"
#define SNAPSHOT_FILE "packages" /* whose time is also the last sign of life */
#define ROOTS_FILE "roots"       /* the folders whose files journal.py looks after */

/* A sign of life may be this late, and file systems round their times. */
enum { SLACK_SECONDS = 1 };

static Journal journal_at(Arena *arena, const char *log) {
    const char *folder = path_parent(arena, log);
    return (Journal){
        .layout = layout_of(arena, path_parent(arena, folder)), .folder = folder, .log = log};
}

static const char *unique_name(Arena *arena) {
    return fs_random_digits(arena, 8);
}

const char *journal_new_file(Arena *arena, const Journal *journal) {
    return path_join(arena, journal->folder, unique_name(arena));
}

static const char *snapshot_file(Arena *arena, const Journal *journal) {
    return path_join(arena, journal->folder, SNAPSHOT_FILE);
}

/* A wheel's data files may lie anywhere in the folder that holds bin and lib. */
StrList journal_roots(Arena *arena, const Journal *journal) {
    const Layout *layout = &journal->layout;
    StrList roots = STRS(arena, layout->scripts);
    EACH (site, layout->sites)
        STRS_ADD(arena, &roots, *site, path_normal(arena, path_join(arena, *site, "../../..")));
    return roots;
}

bool journal_create(const char *folder, Snapshot before, Journal *out, Diagnostics *diags) {
    Arena *arena = diags->arena;
    *out = journal_at(arena, str_fmt(arena, "%s/" LOG_PREFIX "%s", folder, unique_name(arena)));

    Snapshot relative = {0};
    EACH (package, before)
        PUSH(arena, relative,
             (Pair){path_relative(arena, out->layout.site, package->key), package->value});
    if (!fs_write(snapshot_file(arena, out), snapshot_text(arena, relative), diags))
        return false;

    const char *roots = strs_join(arena, journal_roots(arena, out), "\n");
    if (!fs_write(path_join(arena, folder, ROOTS_FILE), roots, diags))
        return false;
    return fs_write(out->log, "\n", diags);
}

static const char *absolute_path(Arena *arena, const Journal *journal, const char *path) {
    return path_normal(arena, path_join(arena, journal->layout.site, path));
}

bool journal_left_in(Arena *arena, const char *folder, Journal *out, Snapshot *before) {
    StrList logs = fs_glob(arena, folder, LOG_PREFIX "*");
    if (!logs.count)
        return false;

    *out = journal_at(arena, logs.items[0]);
    *before = (Snapshot){0};
    StrList lines = str_split(arena, fs_read(arena, snapshot_file(arena, out), NULL), "\n");
    EACH (line, lines) {
        const char *path = absolute_path(arena, out, str_or(str_after(*line, " "), ""));
        PUSH(arena, *before, (Pair){path, str_until(arena, *line, " ")});
    }
    return true;
}

bool journal_current(Arena *arena, Journal *out) {
    const char *log = getenv(JOURNAL_VARIABLE);
    if (!fs_is_file(log))
        return false;

    *out = journal_at(arena, str_copy(arena, log));
    return true;
}

static void add_record(Buffer *records, const Journal *journal, const Note *note) {
    const char *site = journal->layout.site, *subject = note->subject;
    if (*subject == '/') {
        const char *below = path_below(subject, site);
        subject = below ? below : path_relative(records->arena, site, subject);
    }
    buffer_add_bytes(records, "", 1);
    buffer_fmt(records, "%c%s %s\n", note->kind, note->file ? path_name(note->file) : "", subject);
}

bool journal_append(const Journal *journal, NoteList notes, Diagnostics *diags) {
    if (!journal->log || !notes.count)
        return true;

    Buffer records = {.arena = diags->arena};
    EACH (note, notes)
        add_record(&records, journal, note);

    int log = open(journal->log, O_WRONLY | O_APPEND | O_CLOEXEC);
    if (log < 0)
        return fs_fail(diags, "write", journal->log);

    errno = ENOSPC; /* which a short write does not say */
    bool is_written = write(log, records.text, records.length) == (ssize_t)records.length;
    if (close(log) != 0 || !is_written)
        return fs_fail(diags, "write", journal->log);
    return true;
}

NoteList journal_read(Arena *arena, const Journal *journal, uint64_t start) {
    NoteList notes = {0};
    size_t size = 0;
    const char *text = fs_read(arena, journal->log, &size);
    for (size_t at = start; text && at < size; at += strlen(text + at) + 1) {
        const char *record = text + at, *space = strchr(record, ' ');
        if (!space || space == record || !str_ends(record, "\n"))
            continue;

        Note note = {.kind = (NoteKind)*record,
                     .subject = str_slice(arena, space + 1, strlen(space + 1) - 1)};
        if (space > record + 1)
            note.file = path_join(arena, journal->folder, str_until(arena, record + 1, " "));
        if (note.kind != NOTE_PACKAGE && note.kind != NOTE_OWNER)
            note.subject = absolute_path(arena, journal, note.subject);
        PUSH(arena, notes, note);
    }
    return notes;
}

bool journal_copy(const char *from, const char *to, Diagnostics *diags) {
    struct stat status;
    if (lstat(from, &status) != 0)
        return fs_fail(diags, "read", from);
    if (S_ISLNK(status.st_mode))
        return fs_link(fs_link_target(diags->arena, from), to, diags);
    if (!fs_copy(from, to, diags))
        return false;

    chmod(to, status.st_mode & ALLPERMS);
    return true;
}

/* Notes the path, and each folder above it that is not there either. */
static void note_absence(Arena *arena, const char *path, NoteList *notes, StrMap *noted) {
    struct stat status;
    while (!map_has(noted, path) && lstat(path, &status) != 0) {
        map_add(noted, path);
        PUSH(arena, *notes, (Note){.kind = NOTE_NEW, .subject = path});
        path = path_parent(arena, path);
    }
}

static bool keep(const Journal *journal, StrList paths, bool may_link, Diagnostics *diags) {
    Arena *arena = diags->arena;
    if (!journal->log)
        return true;

    NoteList notes = {0};
    StrMap noted = {.arena = arena};
    EACH (path, paths) {
        struct stat status;
        if (lstat(*path, &status) != 0) {
            note_absence(arena, *path, &notes, &noted);
            continue;
        }
        if (S_ISDIR(status.st_mode) || map_has(&noted, *path))
            continue;

        const char *kept = journal_new_file(arena, journal);
        bool is_linked = may_link && link(*path, kept) == 0;
        if (!is_linked && !journal_copy(*path, kept, diags))
            return false;
        map_add(&noted, *path);
        PUSH(arena, notes, (Note){.kind = NOTE_KEPT, .file = kept, .subject = *path});
    }
    return journal_append(journal, notes, diags);
}

bool journal_keep(const Journal *journal, StrList paths, Diagnostics *diags) {
    return keep(journal, paths, true, diags);
}

bool journal_keep_copies(const Journal *journal, StrList paths, Diagnostics *diags) {
    return keep(journal, paths, false, diags);
}

bool journal_copy_is_current(const Note *note) {
    struct stat kept, now;
    if (lstat(note->file, &kept) != 0 || lstat(note->subject, &now) != 0)
        return false;

    bool has_same_time =
        now.st_mtim.tv_sec == kept.st_mtim.tv_sec && now.st_mtim.tv_nsec == kept.st_mtim.tv_nsec;
    return has_same_time && now.st_size == kept.st_size && now.st_ctime < kept.st_ctime;
}

bool journal_keep_copies_again(const Journal *journal, StrList paths, Diagnostics *diags) {
    Arena *arena = diags->arena;
    NoteList earlier = journal_read(arena, journal, 0), notes = {0};
    StrMap last = {.arena = arena};
    EACH (note, earlier)
        if (note->kind == NOTE_KEPT)
            map_put(&last, note->subject, note);

    /* Each note needs a name of its own for the copy, since a rollback moves that. */
    StrList others = {0};
    EACH (path, paths) {
        const Note *known = map_get(&last, *path);
        Note note = {.kind = NOTE_KEPT, .file = journal_new_file(arena, journal), .subject = *path};
        if (known && journal_copy_is_current(known) && link(known->file, note.file) == 0)
            PUSH(arena, notes, note);
        else
            PUSH(arena, others, *path);
    }
    return journal_append(journal, notes, diags) && journal_keep_copies(journal, others, diags);
}

static void add_files_below(Arena *arena, const char *path, StrList *paths) {
    StrList files = fs_walk(arena, path);
    EACH (file, files)
        PUSH(arena, *paths, path_join(arena, path, *file));
    if (fs_is_file(path))
        PUSH(arena, *paths, path);
}

/* An egg-info has no RECORD. Installers remove the packages that it names. */
static void add_files_of_egg(Arena *arena, const char *egg_info, StrList *paths) {
    const char *site = path_parent(arena, egg_info);
    const char *text = fs_read(arena, path_join(arena, egg_info, "top_level.txt"), NULL);
    StrList names = str_split(arena, text, " \r\n");
    EACH (name, names) {
        add_files_below(arena, path_join(arena, site, *name), paths);
        strs_extend(arena, paths, fs_glob(arena, site, str_fmt(arena, "%s.*", *name)));
    }
}

static bool keep_package(const Journal *journal, const char *name, Diagnostics *diags) {
    Arena *arena = diags->arena;
    Snapshot installed = snapshot_of(arena, &journal->layout);
    StrList paths = {0};
    EACH (package, installed) {
        const char *folder = package->key;
        if (!str_eq(name, installed_name(arena, folder)))
            continue;

        add_files_below(arena, folder, &paths);
        strs_extend(arena, &paths, installed_files(arena, folder));
        if (str_ends(folder, ".egg-info"))
            add_files_of_egg(arena, folder, &paths);
    }

    Note note = {.kind = NOTE_PACKAGE, .subject = name};
    return journal_keep(journal, paths, diags) &&
           journal_append(journal, (NoteList){&note, 1, 1}, diags);
}

const char *journal_destination(Arena *arena, const Layout *layout, const char *file) {
    if (!str_ends(str_until(arena, file, "/"), ".data") || !str_has(file, "/"))
        return path_join(arena, layout->site, file);

    const char *scheme = str_after(file, "/"), *rest = str_or(str_after(scheme, "/"), "");
    if (str_starts(scheme, "scripts/"))
        return path_join(arena, layout->scripts, rest);
    if (str_starts(scheme, "data/"))
        return path_join(arena, layout->base, rest);
    if (str_starts(scheme, "headers/"))
        return NULL;
    return path_join(arena, layout->site, rest);
}

/* The programs that an installer makes of the entry points. */
static StrList programs_of(Arena *arena, const Layout *layout, const Stage *stage) {
    const char *file = str_fmt(arena, "%s/%s/entry_points.txt", stage->folder, stage->dist_info);
    StrList lines = str_split(arena, fs_read(arena, file, NULL), "\r\n"), paths = {0};
    bool is_script = false;
    EACH (line, lines) {
        const char *name = str_trim(arena, str_until(arena, *line, "="));
        if (*name == '[')
            is_script = str_eq(name, "[console_scripts]") || str_eq(name, "[gui_scripts]");
        else if (is_script && *name)
            PUSH(arena, paths, path_join(arena, layout->scripts, name));
    }
    return paths;
}

bool journal_keep_for_stage(const Journal *journal, const Stage *stage, Diagnostics *diags) {
    Arena *arena = diags->arena;
    const Layout *layout = &journal->layout;
    const char *name = str_canonical_name(arena, stage->name);
    if (!keep_package(journal, name, diags))
        return false;

    /* The installer removes the package's old files first. Any other it may write in place. */
    StrMap is_own = {.arena = arena};
    StrList dist_infos = snapshot_find(arena, snapshot_of(arena, layout), name);
    EACH (dist_info, dist_infos) {
        StrList files = installed_files(arena, *dist_info);
        EACH (file, files)
            map_add(&is_own, *file);
    }

    StrList files = fs_walk(arena, stage->folder), paths = programs_of(arena, layout, stage);
    EACH (file, files) {
        const char *path = journal_destination(arena, layout, *file);
        if (path && !map_has(&is_own, path))
            PUSH(arena, paths, path);
    }
    return journal_keep_copies(journal, paths, diags);
}

static int lock_log(const Journal *journal, int kind) {
    int log = open(journal->log, O_RDWR | O_CLOEXEC);
    while (log >= 0 && flock(log, kind) != 0 && errno == EINTR)
        continue;
    return log;
}

int journal_join_writers(const Journal *journal) {
    return lock_log(journal, LOCK_SH);
}

void journal_await_writers(const Journal *journal) {
    fs_unlock(lock_log(journal, LOCK_EX));
}

void journal_show_life(Arena *arena, const Journal *journal) {
    fs_touch(snapshot_file(arena, journal));
}

const char *journal_life_stamp(Arena *arena, const Journal *journal) {
    return fs_stamp(arena, snapshot_file(arena, journal));
}

bool journal_ended_before(Arena *arena, const Journal *journal, struct timespec moment) {
    struct stat status;
    if (stat(snapshot_file(arena, journal), &status) != 0)
        return false;

    double later_by = difftime(moment.tv_sec, status.st_mtim.tv_sec) +
                      (double)(moment.tv_nsec - status.st_mtim.tv_nsec) / 1e9;
    return later_by > SLACK_SECONDS;
}
