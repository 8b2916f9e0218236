#include "source/listing.h"

#include "base/path.h"
#include "base/version.h"
#include "format/json.h"
#include "os/archives.h"

#include <ctype.h>

static Listing parse_json(Arena *arena, const Node *files) {
    Listing listing = {0};
    EACH (file, files->children) {
        const char *yanked = node_get_text(file, "yanked");
        ListedFile listed = {.file = node_get_text(file, "filename"),
                             .link = node_get_text(file, "url"),
                             .sha256 = node_get_text(node_get(file, "hashes"), "sha256"),
                             .requires_python = node_get_text(file, "requires-python"),
                             .yanked = yanked && !str_eq(yanked, "false")};
        if (listed.file && listed.link)
            PUSH(arena, listing, listed);
    }
    return listing;
}

static const char *attribute(Arena *arena, const char *anchor, const char *name) {
    const char *value = str_after(anchor, str_fmt(arena, "%s=", name));
    if (!value)
        return NULL;
    value = *value == '"' || *value == '\'' ? str_until(arena, value + 1, (char[]){*value, 0})
                                            : str_until(arena, value, " >");
    return str_replace(arena,
                       str_replace(arena, str_replace(arena, value, "&lt;", "<"), "&gt;", ">"),
                       "&amp;", "&");
}

static Listing parse_html(Arena *arena, const char *page) {
    Listing listing = {0};
    for (const char *end; (page = str_after(page, "<a ")) && (end = strstr(page, "</a"));
         page = end) {
        const char *anchor = str_slice(arena, page, (size_t)(end - page)),
                   *href = attribute(arena, anchor, "href");
        if (!href)
            continue;
        const char *link = str_until(arena, href, "#");
        PUSH(arena, listing,
             (ListedFile){
                 .file = str_replace(arena, path_name(str_until(arena, link, "?")), "%2B", "+"),
                 .link = link,
                 .sha256 = str_after(href, "#sha256="),
                 .requires_python = attribute(arena, anchor, "data-requires-python"),
                 .yanked = str_has(anchor, "data-yanked")});
    }
    return listing;
}

Listing listing_parse(Arena *arena, const char *page) {
    Node root;
    bool is_json = json_parse(arena, "index", page, &root, &(Diagnostics){.arena = arena});
    const Node *files = is_json ? node_get(&root, "files") : NULL;
    return files ? parse_json(arena, files) : parse_html(arena, page);
}

/* "1.2" for NAME-1.2.tar.gz; NULL for a wheel or another project's file. */
static const char *sdist_version(Arena *arena, const char *file, const char *name) {
    const char *dash = strrchr(file, '-');
    if (!dash || !isdigit((unsigned char)dash[1]) || !is_archive_name(file) ||
        !str_same_name(arena, str_slice(arena, file, (size_t)(dash - file)), name))
        return NULL;
    const char *tar = strstr(dash, ".tar"), *ending = tar ? tar : strrchr(dash, '.');
    return str_slice(arena, dash + 1, (size_t)(ending - dash) - 1);
}

static const char *suffix_of(const char *version) {
    return version + strspn(version, "0123456789.");
}

static bool is_better(const char *version, const char *best) {
    if (version_is_prerelease(version) != version_is_prerelease(best))
        return version_is_prerelease(best);
    int order = version_compare(version, best);
    return (order ? order : strverscmp(suffix_of(version), suffix_of(best))) > 0;
}

const ListedFile *listing_choose(Arena *arena, Listing listing, const char *name,
                                 const char *version, const char *python) {
    const ListedFile *best = NULL;
    EACH (file, listing) {
        file->version = sdist_version(arena, file->file, name);
        if (!file->version)
            continue;
        if (version && !str_ends(version, "*")) {
            if (version_compare(file->version, version) == 0 &&
                str_eq(suffix_of(file->version), suffix_of(version)))
                return file;
        } else if (!file->yanked && version_in_range(file->version, version) &&
                   (!python || version_in_range(python, file->requires_python)) &&
                   (!best || is_better(file->version, best->version))) {
            best = file;
        }
    }
    return best;
}
