#include "build/waiting_record.h"

#include "base/path.h"
#include "build/install_record.h"
#include "build/label.h"
#include "format/sha256.h"
#include "os/fs.h"
#include "os/home.h"
#include "wheel/install.h"
#include "wheel/journal.h"

/* It stands for a key in a record that lacks most inputs, and so must never vouch for a reuse. */
#define NO_KEY "none"

/* Installers add to the dist-info, and rewrite scripts. What they put outside site-packages has
 * one path in a wheel, and another in an install. */
static bool is_installed_unchanged(Arena *arena, const char *line) {
    const char *top = str_until(arena, line + (*line == '"'), "/");
    const char *below = str_after(line, "/");
    if (str_ends(top, ".data"))
        return str_starts(below, "purelib/") || str_starts(below, "platlib/");
    return *top && !str_eq(top, "..") && !str_ends(top, ".dist-info");
}

/* A line of RECORD is PATH,sha256=CHECKSUM,SIZE. */
static const char *folder_for(Arena *arena, const char *dist_info) {
    const char *record = fs_read(arena, path_join(arena, dist_info, "RECORD"), NULL);
    StrList lines = str_split(arena, record, "\r\n");
    StrList checksums = {0};
    EACH (line, lines) {
        const char *checksum = str_after(*line, ",sha256=");
        if (checksum && is_installed_unchanged(arena, *line))
            PUSH(arena, checksums, checksum);
    }
    strs_sort(checksums);

    STRS_ADD(arena, &checksums, fs_read(arena, path_join(arena, dist_info, "WHEEL"), NULL));
    return home_in(arena, HOME_RECORDS, text_hash(arena, strs_join(arena, checksums, "\n")));
}

void waiting_record_keep(Arena *arena, const Entry *record, const char *dist_info) {
    Entry waiting = *record;
    waiting.key = NO_KEY;
    waiting.origin = NULL; /* We may have been shown a folder that the installer throws away. */
    waiting.manifest = install_record_sources(arena, &record->manifest);

    /* The date of the record is that of the build, even if its text is as before. */
    const char *folder = folder_for(arena, dist_info);
    if (waiting.sha256 && entry_write(&waiting, folder, &(Diagnostics){.arena = arena}))
        fs_touch(path_join(arena, folder, ENTRY_FILE));
}

const Entry *record_of_install(Arena *arena, const char *dist_info) {
    if (fs_has(arena, dist_info, ENTRY_FILE))
        return entries_in(arena, dist_info, ".").items;
    if (!label_is_ours(arena, dist_info))
        return NULL;
    return entries_in(arena, folder_for(arena, dist_info), ".").items;
}

void waiting_record_attach(Arena *arena, const char *dist_info) {
    if (fs_has(arena, dist_info, ENTRY_FILE))
        return;
    const Entry *record = record_of_install(arena, dist_info);
    if (!record)
        return;

    /* The entry comes last, since a record without its manifest could not show an edit. */
    StrList names = STRS(arena, MANIFEST_FILE, ENTRY_FILE);
    StrList changing = STRS(arena, path_join(arena, dist_info, "RECORD"));
    EACH (name, names)
        PUSH(arena, changing, path_join(arena, dist_info, *name));

    Diagnostics ignored = {.arena = arena};
    Journal journal;
    if (journal_current(arena, &journal) && !journal_keep(&journal, changing, &ignored))
        return;

    EACH (name, names) {
        const char *from = path_join(arena, record->folder, *name);
        if (!install_adopt_file(dist_info, *name, &ignored) ||
            !fs_copy(from, path_join(arena, dist_info, *name), &ignored))
            return;
    }
}
