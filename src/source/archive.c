#include "source/fetch.h"

#include "base/path.h"
#include "format/sha256.h"
#include "os/archives.h"
#include "os/fs.h"
#include "os/home.h"
#include "os/http.h"
#include "os/variables.h"

#include <strings.h>

static const char *checksum_of(Arena *arena, const char *path) {
    Digest digest;
    return sha256_file(path, &digest) ? digest_hex(arena, &digest) : NULL;
}

static bool matches(const char *found, const char *expected) {
    return found && (!expected || strcasecmp(found, expected) == 0);
}

static bool unpack_once(const char *path, const char *folder, Diagnostics *diags) {
    if (fs_is_folder(folder))
        return true;
    const char *partial = fs_temporary_name(diags->arena, folder);
    if (fs_empty_folder(partial, diags) && unpack_archive(path, partial, diags))
        return fs_rename(partial, folder, diags);
    fs_remove(partial, diags);
    return false;
}

const char *fetch_check_file(const char *path, const char *sha256, Diagnostics *diags) {
    Arena *arena = diags->arena;
    const char *found = checksum_of(arena, path);
    if (!found) {
        fs_fail(diags, "read", path);
        return NULL;
    }
    if (!matches(found, sha256)) {
        FAIL(diags, STATUS_FAILED, "checksum",
             .what = str_fmt(arena, "%s does not have the expected SHA-256", path_name(path)),
             .why = str_fmt(arena, "expected %s\nfound    %s", sha256, found),
             .fix = "check the address; change the checksum only if you trust the new file");
        return NULL;
    }
    return found;
}

const char *fetch_archive_file(const char *path, const char *sha256, Diagnostics *diags) {
    Arena *arena = diags->arena;
    const char *found = fetch_check_file(path, sha256, diags);
    if (!found)
        return NULL;

    const char *folder = home_in(arena, HOME_SOURCES, str_fmt(arena, "%.16s", found));
    int lock = fs_lock(str_fmt(arena, "%s.lock", folder), diags);
    bool unpacked = lock >= 0 && unpack_once(path, folder, diags);
    fs_unlock(lock);
    if (!unpacked)
        return NULL;
    StrList top = fs_list(arena, folder);
    const char *only = top.count == 1 ? path_join(arena, folder, top.items[0]) : NULL;
    return fs_is_folder(only) ? only : folder;
}

/* Addresses that differ in anything but the login are different files, even if that is a secret. A
 * checksum names the file better than a signed address does, which changes each time. */
static const char *download_name(Arena *arena, const char *url, const char *sha256) {
    const char *address = url_without_login(arena, url);
    bool holds_secret = !str_eq(url_redact(arena, address), address);
    return safe_hash(arena, holds_secret && sha256 ? sha256 : address);
}

const char *fetch_file(const FetchSettings *settings, const char *url, const char *sha256,
                       Diagnostics *diags) {
    Arena *arena = diags->arena;
    const char *shown = url_redact(arena, url), *name = path_name(str_until(arena, shown, "?"));
    const char *path = home_in(
        arena, HOME_DOWNLOADS,
        str_fmt(arena, "%s/%s", download_name(arena, url, sha256), str_or(name, "archive")));
    /* Without a checksum, only the server knows whether the copy is current. */
    if ((sha256 || settings->offline) && matches(checksum_of(arena, path), sha256))
        return path;
    if (settings->offline && !str_starts(url, "file:")) {
        FAIL(diags, STATUS_FAILED, "offline",
             .what = str_fmt(arena, "%s has not been downloaded yet", shown),
             .fix = "drop --offline, or give the path of a copy");
        return NULL;
    }
    SAY(diags, LEVEL_NOTE, "downloading %s", name);
    Response response;
    if (!http_download(&(HttpRequest){.url = url}, path, &response, diags))
        return NULL;
    return path;
}

const char *fetch_archive(const FetchSettings *settings, const char *url, const char *sha256,
                          Diagnostics *diags) {
    const char *path = fetch_file(settings, url, sha256, diags);
    return path ? fetch_archive_file(path, sha256, diags) : NULL;
}
