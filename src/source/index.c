/* extbuild reads the index itself because `pip download` would run the release's setup.py. */
#include "source/fetch.h"

#include "base/path.h"
#include "format/sha256.h"
#include "os/assets.h"
#include "os/fs.h"
#include "os/http.h"
#include "source/listing.h"

#define SIMPLE_API "application/vnd.pypi.simple.v1+json, text/html;q=0.1"

static bool add_page(const FetchSettings *settings, const char *url, Listing *listing,
                     Diagnostics *diags) {
    Arena *arena = diags->arena;
    const char *copy = home_path(
        arena, str_fmt(arena, "downloads/%s/page", short_hash(arena, url_redact(arena, url))));
    Response response = {.url = url};
    Request request = {
        .url = url, .accept = SIMPLE_API, .ca_file = settings->ca_file, .absent_is_fine = true};
    if (!settings->offline && !http_download(&request, copy, &response, diags))
        return false;
    const char *page = response.absent ? NULL : fs_read(arena, copy, NULL);
    Listing files = listing_parse(arena, str_or(page, ""));
    EACH (file, files) {
        file->link = url_resolve(arena, response.url, file->link);
        if (file->link)
            PUSH(arena, *listing, *file);
    }
    return true;
}

static bool add_place(const FetchSettings *settings, const char *place, Listing *listing,
                      Diagnostics *diags) {
    Arena *arena = diags->arena;
    const char *folder = str_starts(place, "file://") ? str_after(place, "://") : place;
    if (str_has(folder, "://"))
        return add_page(settings, place, listing, diags);
    StrList names = fs_list(arena, folder);
    EACH (name, names)
        PUSH(arena, *listing,
             (ListedFile){.file = *name,
                          .link = fs_absolute(arena, path_join(arena, folder, *name))});
    return true;
}

static bool gather(const FetchSettings *settings, const IndexSettings *index, const char *name,
                   Listing *listing, Diagnostics *diags) {
    Arena *arena = diags->arena;
    StrList places = strs_concat(arena, index->find_links, (StrList){0});
    EACH (url, index->indexes)
        PUSH(arena, places,
             str_fmt(arena, "%s/", path_join(arena, *url, str_canonical_name(arena, name))));
    EACH (place, places)
        if (!add_place(settings, *place, listing, diags))
            return false;
    return true;
}

/* Adding ops to a package should not change its version. */
static const ListedFile *installed_release(const FetchSettings *settings, Listing listing,
                                           const char *name, Diagnostics *diags) {
    Arena *arena = diags->arena;
    Diagnostics attempt = diag_attempt(diags);
    PairList installed = {0};
    packages_installed(settings->client, &installed, &attempt);
    const char *version = pairs_get(installed, str_canonical_name(arena, name));
    const ListedFile *file =
        version ? listing_choose(arena, listing, name, str_until(arena, version, "+"), NULL) : NULL;
    if (version)
        SAY(diags, LEVEL_NOTE,
            file ? "keeping to %s %s, the installed release"
                 : "the index has no source for the installed %s %s; taking its newest",
            name, version);
    return file;
}

static void report_absent(const FetchSettings *settings, Listing listing, const char *name,
                          const char *version, Diagnostics *diags) {
    Arena *arena = diags->arena;
    const ListedFile *newest = listing_choose(arena, listing, name, NULL, NULL);
    if (!listing.count)
        FAIL(diags, STATUS_USAGE, "target", .what = str_fmt(arena, "nothing is named '%s'", name),
             .why = "it is not a source folder here, a recipe, a name in the address table, or on "
                    "your package index",
             .fix = settings->offline
                        ? "drop --offline, or give the folder of its source"
                        : "check the spelling, or give the folder or address of its source");
    else
        FAIL(diags, STATUS_USAGE, "target",
             .what = str_fmt(arena, "your package index has no source for %s%s%s", name,
                             version ? "==" : " that suits this Python", str_or(version, "")),
             .why = newest ? str_fmt(arena, "its newest source release is %s", newest->version)
                           : "it has only wheels",
             .fix = "name another version, or give the project's git address");
}

const char *fetch_release(const FetchSettings *settings, const char *name, const char **version,
                          Diagnostics *diags) {
    IndexSettings index;
    if (!packages_index_settings(settings->client, &index, diags))
        return NULL;
    FetchSettings trusting = *settings;
    trusting.ca_file = index.ca_file;
    Listing listing = {0};
    if (!gather(&trusting, &index, name, &listing, diags))
        return NULL;
    const ListedFile *file = *version ? NULL : installed_release(settings, listing, name, diags);
    file = file ? file
                : listing_choose(diags->arena, listing, name, *version, settings->python_version);
    if (!file) {
        report_absent(settings, listing, name, *version, diags);
        return NULL;
    }
    *version = file->version;
    return *file->link == '/' ? fetch_archive_file(file->link, NULL, diags)
                              : fetch_archive(&trusting, file->link, file->sha256, diags);
}
