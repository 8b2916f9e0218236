#include "os/archives.h"

#include "base/path.h"
#include "os/fs.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>

enum { BLOCK_SIZE = 64 * 1024, ZIP_TIME = 315705600 /* 1980-01-03: zip knows nothing earlier */ };

enum { MOST_GIGABYTES = 32, MOST_ENTRIES = 1000000 };

bool is_archive_name(const char *name) {
    static const char *const endings[] = {".tar.gz",  ".tgz", ".tar.bz2", ".tar.xz",
                                          ".tar.zst", ".tar", ".zip"};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (str_ends(name, endings[i]))
            return true;
    return false;
}

/* libarchive converts names through the locale, and the C locale cannot hold accents. */
static void use_utf8(void) {
    static locale_t utf8;
    if (!utf8)
        utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    if (!utf8)
        utf8 = newlocale(LC_CTYPE_MASK, "en_US.UTF-8", (locale_t)0);
    uselocale(utf8);
}

static const char *error_of(Arena *arena, struct archive *archive) {
    return str_copy(arena, str_or(archive_error_string(archive), "unknown error"));
}

typedef struct {
    Arena *arena;
    struct archive *reader, *writer;
    const char *folder;
    uint64_t bytes, entries;
} Unpacking;

static const char *beyond_limits(const Unpacking *work, la_int64_t more) {
    if (work->entries <= MOST_ENTRIES && (work->bytes + (uint64_t)more) >> 30 < MOST_GIGABYTES)
        return NULL;
    return str_fmt(work->arena, "it is too large: the limits are %d GB and %d entries",
                   MOST_GIGABYTES, MOST_ENTRIES);
}

/* The bytes are counted as they come, since a zip entry may understate its size. */
static const char *write_entry(Unpacking *work, struct archive_entry *entry) {
    work->entries++;
    const char *excess = beyond_limits(work, archive_entry_size(entry));
    if (excess)
        return excess;
    if (archive_write_header(work->writer, entry) != ARCHIVE_OK)
        return error_of(work->arena, work->writer);

    const void *block;
    size_t size;
    la_int64_t offset;
    int status;
    while ((status = archive_read_data_block(work->reader, &block, &size, &offset)) == ARCHIVE_OK) {
        work->bytes += size;
        if (beyond_limits(work, 0))
            return beyond_limits(work, 0);
        if (size && archive_write_data_block(work->writer, block, size, offset) != ARCHIVE_OK)
            return str_copy(work->arena, strerror(archive_errno(work->writer)));
    }
    if (status != ARCHIVE_EOF)
        return error_of(work->arena, work->reader);
    if (archive_write_finish_entry(work->writer) != ARCHIVE_OK)
        return error_of(work->arena, work->writer);
    return NULL;
}

/* Returns why the entry could not be written, or NULL. */
static const char *unpack_entry(Unpacking *work, struct archive_entry *entry) {
    Arena *arena = work->arena;
    const char *folder = work->folder;
    const char *name = archive_entry_pathname(entry), *link = archive_entry_hardlink(entry);
    if (!name || !path_stays_inside(arena, name) || (link && !path_stays_inside(arena, link)))
        return str_fmt(arena, "the entry '%s' points outside the archive's folder",
                       str_or(name, "?"));
    mode_t type = archive_entry_filetype(entry);
    if (!link && type != AE_IFREG && type != AE_IFDIR && type != AE_IFLNK)
        return NULL;
    if (link)
        archive_entry_set_hardlink(entry, path_join(arena, folder, link));
    archive_entry_set_perm(entry,
                           (archive_entry_perm(entry) & 0777) | (type == AE_IFDIR ? 0700 : 0600));
    archive_entry_set_pathname(entry, path_join(arena, folder, name));
    return write_entry(work, entry);
}

bool unpack_archive(const char *path, const char *folder, Diagnostics *diags) {
    Arena *arena = diags->arena;
    use_utf8();
    struct archive *reader = archive_read_new();
    archive_read_support_filter_all(reader);
    archive_read_support_format_tar(reader);
    archive_read_support_format_zip(reader);
    Unpacking work = {arena, reader, archive_write_disk_new(), fs_real(arena, folder)};
    archive_write_disk_set_options(work.writer, ARCHIVE_EXTRACT_SECURE_SYMLINKS |
                                                    ARCHIVE_EXTRACT_SECURE_NODOTDOT);

    const char *error = NULL;
    if (archive_read_open_filename(reader, path, BLOCK_SIZE) != ARCHIVE_OK)
        error = error_of(arena, reader);
    struct archive_entry *entry;
    for (int status; !error && (status = archive_read_next_header(reader, &entry)) != ARCHIVE_EOF;)
        error = status < ARCHIVE_WARN ? error_of(arena, reader) : unpack_entry(&work, entry);

    archive_write_free(work.writer);
    archive_read_free(reader);
    uselocale(LC_GLOBAL_LOCALE);
    if (!error)
        return true;
    return FAIL(diags, STATUS_FAILED, "archive", .what = str_fmt(arena, "cannot unpack %s", path),
                .why = error,
                .fix = "check that it is a whole tar or zip archive, and that the disk has room");
}

static bool add_member(struct archive *writer, const char *path, const char *name) {
    FILE *file = fopen(path, "rbe");
    if (!file)
        return false;
    struct archive_entry *entry = archive_entry_new();
    uint64_t left = fs_size(path);
    archive_entry_set_pathname(entry, name);
    archive_entry_set_mode(entry, AE_IFREG | (fs_is_program(path) ? 0755 : 0644));
    archive_entry_set_size(entry, (la_int64_t)left);
    archive_entry_set_mtime(entry, ZIP_TIME, 0);
    bool ok = archive_write_header(writer, entry) == ARCHIVE_OK;
    archive_entry_free(entry);

    char block[BLOCK_SIZE];
    for (size_t size; ok && (size = fread(block, 1, sizeof block, file)); left -= size)
        ok = archive_write_data(writer, block, size) == (la_ssize_t)size;
    fclose(file);
    return ok && !left;
}

bool write_quick_tar(const char *path, PairList members) {
    struct archive *writer = archive_write_new();
    archive_write_set_format_pax_restricted(writer);
    archive_write_add_filter_zstd(writer);
    archive_write_set_filter_option(writer, NULL, "compression-level", "1");
    archive_write_set_bytes_in_last_block(writer, 1);
    bool ok = archive_write_open_filename(writer, path) == ARCHIVE_OK;
    EACH (member, members)
        ok = ok && add_member(writer, member->value, member->key);
    ok = ok && archive_write_close(writer) == ARCHIVE_OK;
    archive_write_free(writer);
    return ok;
}

static void set_time_zone(const char *zone) {
    if (zone)
        setenv("TZ", zone, 1);
    else
        unsetenv("TZ");
    tzset();
}

bool write_zip(const char *path, const char *folder, StrList files, Diagnostics *diags) {
    Arena *arena = diags->arena;
    use_utf8();
    const char *zone = getenv("TZ") ? str_copy(arena, getenv("TZ")) : NULL;
    set_time_zone("UTC0"); /* zip holds local times */
    struct archive *writer = archive_write_new();
    archive_write_set_format_zip(writer);
    archive_write_set_bytes_in_last_block(writer, 1);
    bool ok = archive_write_open_filename(writer, path) == ARCHIVE_OK;
    EACH (file, files)
        ok = ok && add_member(writer, path_join(arena, folder, *file), *file);
    if (!ok || archive_write_close(writer) != ARCHIVE_OK)
        ok =
            FAIL(diags, STATUS_FAILED, "archive", .what = str_fmt(arena, "cannot write %s", path),
                 .why = archive_errno(writer) > 0 ? str_copy(arena, strerror(archive_errno(writer)))
                                                  : error_of(arena, writer),
                 .fix = "check that the disk has room");
    archive_write_free(writer);
    set_time_zone(zone);
    uselocale(LC_GLOBAL_LOCALE);
    return ok;
}
