#include "store/content.h"

#include "base/path.h"
#include "format/sha256.h"
#include "os/fs.h"
#include "os/memo.h"
#include "os/reads.h"

#include <stdlib.h>
#include <sys/stat.h>

/* A smaller file is hashed in less time than it takes to find a note of it. */
enum { LARGE_BYTES = 4 << 20, HEX_DIGITS = 64 };

typedef struct {
    const char *hash; /* SHA-256, in hex */
    long long size;
    const char *list; /* the installer's file that says so */
} InstalledFile;

static const char *hash_of_bytes(Arena *arena, const char *path) {
    Digest digest;
    return sha256_file(path, &digest) ? digest_hex(arena, &digest) : NULL;
}

const char *content_remembered(Arena *arena, const char *path) {
    Question question = {.topic = "content",
                         .subject = str_fmt(arena, "%s %s", path, reads_stamp(arena, path))};
    const char *hash = memo_recall(arena, question);
    if (hash)
        return hash;

    bool has_lasting_stamp = reads_stamp_lasts(path);
    hash = hash_of_bytes(arena, path);
    if (hash && has_lasting_stamp)
        memo_keep(arena, question, hash);
    return hash;
}

/* The digits are URL-safe and unpadded, and end at the first other character. */
static const char *hex_from_base64(Arena *arena, const char *text) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    Buffer hex = {.arena = arena};
    unsigned bits = 0, count = 0;
    for (const char *digit; *text && (digit = strchr(digits, *text)); text++) {
        bits = bits << 6 | (unsigned)(digit - digits);
        count += 6;
        if (count >= 8) {
            count -= 8;
            buffer_fmt(&hex, "%02x", bits >> count & 0xff);
        }
    }
    return buffer_text(&hex);
}

static void add_installed(InstalledHashes *installed, const char *path, InstalledFile file) {
    if (strlen(file.hash) != HEX_DIGITS)
        return;
    InstalledFile *lasting = NEW(installed->files.arena, InstalledFile);
    *lasting = file;
    map_put(&installed->files, path, lasting);
}

/* Each line of a dist-info's RECORD is "PATH,sha256=HASH,SIZE". */
static void read_wheel_record(InstalledHashes *installed, const char *site, const char *list) {
    static const char mark[] = ",sha256=";
    Arena scratch = {0}, *arena = installed->files.arena;
    StrList lines = str_split(&scratch, fs_read(&scratch, list, NULL), "\n");
    EACH (line, lines) {
        const char *hash = str_after(*line, mark);
        long long size = strtoll(str_or(str_after(hash, ","), "0"), NULL, 10);
        if (size < LARGE_BYTES)
            continue;

        const char *name = str_slice(&scratch, *line, (size_t)(hash - *line) - strlen(mark));
        InstalledFile file = {.hash = hex_from_base64(arena, hash), .size = size, .list = list};
        add_installed(installed, path_normal(arena, path_join(arena, site, name)), file);
    }
    arena_free(&scratch);
}

/* The start of the value of a key in JSON text, without its quote; or "". */
static const char *value_after(const char *text, const char *quoted_key) {
    const char *value = str_or(str_after(text, quoted_key), "");
    return value + strspn(value, ": \"");
}

/* A file in conda-meta has an object for each installed file. Parsing all their megabytes as JSON
 * would take longer than the hashing that they save. */
static void read_conda_record(InstalledHashes *installed, const char *prefix, const char *list) {
    Arena scratch = {0}, *arena = installed->files.arena;
    const char *paths = str_after(fs_read(&scratch, list, NULL), "\"paths_data\"");
    StrList objects = str_split(&scratch, paths, "{}");
    EACH (object, objects) {
        long long size = strtoll(value_after(*object, "\"size_in_bytes\""), NULL, 10);
        if (size < LARGE_BYTES)
            continue;

        const char *name = str_until(arena, value_after(*object, "\"_path\""), "\"");
        const char *hash = str_until(arena, value_after(*object, "\"sha256\""), "\"");
        add_installed(installed, path_join(arena, prefix, name),
                      (InstalledFile){.hash = hash, .size = size, .list = list});
    }
    arena_free(&scratch);
}

static void read_records(InstalledHashes *installed, const char *folder, const char *pattern,
                         void (*read_one)(InstalledHashes *, const char *, const char *)) {
    Arena *arena = installed->files.arena;
    if (strs_has(installed->places, folder))
        return;

    PUSH(arena, installed->places, folder);
    StrList lists = fs_glob(arena, folder, pattern);
    EACH (list, lists)
        read_one(installed, folder, *list);
}

/* An installer writes its list last, so a file that has changed since then is newer. A new hard
 * link changes the inode's time, and then only the time of the last write can tell. */
static bool is_as_installed(const InstalledFile *file, const struct stat *status) {
    struct stat list;
    if (status->st_size != file->size || stat(file->list, &list) != 0)
        return false;

    struct timespec changed = status->st_nlink == 1 ? status->st_ctim : status->st_mtim;
    if (changed.tv_sec != list.st_ctim.tv_sec)
        return changed.tv_sec < list.st_ctim.tv_sec;
    return changed.tv_nsec <= list.st_ctim.tv_nsec;
}

static const char *content_of_large(InstalledHashes *installed, const char *path,
                                    const struct stat *status, const char *prefix) {
    Arena *arena = installed->files.arena;
    const char *in_site = str_after(path, "-packages/");
    if (prefix && path_below(path, prefix))
        read_records(installed, prefix, "conda-meta/*.json", read_conda_record);
    if (in_site && !map_has(&installed->files, path))
        read_records(installed, str_slice(arena, path, (size_t)(in_site - path) - 1),
                     "*.dist-info/RECORD", read_wheel_record);

    const InstalledFile *file = map_get(&installed->files, path);
    if (file && is_as_installed(file, status))
        return file->hash;
    return content_remembered(arena, path);
}

/* conda pads each text that holds the prefix with NULs, so a run of those counts as one. Returns
 * NULL for a file that does not hold the prefix. */
static const char *content_without_prefix(Arena *arena, const char *path, const char *prefix) {
    Arena scratch = {0};
    size_t size = 0;
    const char *bytes = fs_read(&scratch, path, &size), *hash = NULL;
    if (bytes && memmem(bytes, size, prefix, strlen(prefix))) {
        Buffer text = {.arena = &scratch};
        for (const char *piece = bytes; piece < bytes + size; piece += strlen(piece) + 1) {
            if (!*piece)
                continue;
            buffer_add(&text, piece);
            buffer_add(&text, "\n");
        }
        hash = text_hash(arena, str_replace(&scratch, text.text, prefix, "prefix:"));
    }
    arena_free(&scratch);
    return hash;
}

const char *content_hash_of(InstalledHashes *installed, const char *path, const char *prefix) {
    Arena *arena = installed->files.arena;
    struct stat status;
    if (stat(path, &status) != 0)
        return NULL;
    if (status.st_size >= LARGE_BYTES)
        return content_of_large(installed, path, &status, prefix);

    bool may_hold_prefix = prefix && path_below(path, prefix) && !str_has(path, "-packages/");
    const char *hash = may_hold_prefix ? content_without_prefix(arena, path, prefix) : NULL;
    return hash ? hash : hash_of_bytes(arena, path);
}
