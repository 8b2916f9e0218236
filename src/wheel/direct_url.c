#include "wheel/direct_url.h"

#include "base/path.h"
#include "format/json.h"
#include "os/fs.h"
#include "os/http.h"
#include "wheel/install.h"

#define DIRECT_URL_FILE "direct_url.json"

static const char *public_url(Arena *arena, const char *address) {
    if (*address == '/')
        return url_of_path(arena, address);
    if (!str_has(address, "://")) /* git's user@host:path */
        return str_fmt(arena, "ssh://%s/%s", str_until(arena, address, ":"),
                       str_after(address, ":"));
    return url_redact(arena, address);
}

static Node describe(Arena *arena, const SourceSpec *remote, const char *folder, bool editable) {
    const char *address = str_or(remote->git, remote->url);
    if (editable || !address)
        return MAP_OF(arena, {"url", node_text(url_of_path(arena, folder))},
                      {"dir_info", MAP_OF(arena, {"editable", node_bool(editable)})});

    Node origin = MAP_OF(arena, {"url", node_text(public_url(arena, address))});
    if (remote->subdirectory)
        node_set(arena, &origin, "subdirectory", node_text(remote->subdirectory));
    if (remote->git) {
        node_set(arena, &origin, "vcs_info",
                 MAP_OF(arena, {"vcs", node_text("git")}, {"commit_id", node_text(remote->ref)}));
        return origin;
    }

    Node archive = node_map();
    if (remote->sha256) {
        node_set(arena, &archive, "hash", node_text(str_fmt(arena, "sha256=%s", remote->sha256)));
        node_set(arena, &archive, "hashes", MAP_OF(arena, {"sha256", node_text(remote->sha256)}));
    }
    node_set(arena, &origin, "archive_info", archive);
    return origin;
}

bool direct_url_write(const char *dist_info, const SourceSpec *remote, const char *folder,
                      bool editable, Diagnostics *diags) {
    Arena *arena = diags->arena;
    const char *path = path_join(arena, dist_info, DIRECT_URL_FILE);
    if (!install_disown_file(dist_info, DIRECT_URL_FILE, diags) || !fs_remove(path, diags))
        return false;
    if (remote->index && !editable)
        return true;

    Node origin = describe(arena, remote, folder, editable);
    return install_adopt_file(dist_info, DIRECT_URL_FILE, diags) &&
           fs_write(path, json_render(arena, &origin), diags);
}

bool direct_url_is_editable(Arena *arena, const char *dist_info, const char *folder) {
    const char *path = path_join(arena, dist_info, DIRECT_URL_FILE);
    const char *text = fs_read(arena, path, NULL);
    Node origin;
    if (!text || !json_parse(arena, path, text, &origin, &(Diagnostics){.arena = arena}))
        return false;
    return node_get_bool(node_get(&origin, "dir_info"), "editable") &&
           str_eq(node_get_text(&origin, "url"), url_of_path(arena, folder));
}

PairList uv_notes_in(Arena *arena, const char *dist_info) {
    StrList paths = fs_glob(arena, dist_info, "uv_*.json");
    PairList notes = {0};
    EACH (path, paths)
        PUSH(arena, notes, (Pair){path_name(*path), str_or(fs_read(arena, *path, NULL), "")});
    return notes;
}

void uv_notes_put_back(Arena *arena, const char *dist_info, PairList notes) {
    Diagnostics ignored = {.arena = arena};
    PairList present = uv_notes_in(arena, dist_info);
    EACH (note, present)
        if (install_disown_file(dist_info, note->key, &ignored))
            fs_remove(path_join(arena, dist_info, note->key), &ignored);
    EACH (note, notes)
        if (install_adopt_file(dist_info, note->key, &ignored))
            fs_write(path_join(arena, dist_info, note->key), note->value, &ignored);
}
