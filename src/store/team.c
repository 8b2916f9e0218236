#include "store/team.h"

#include "base/path.h"
#include "format/json.h"
#include "format/sha256.h"
#include "os/fs.h"
#include "os/home.h"
#include "os/http.h"
#include "store/signature.h"
#include "store/wheels.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>

#define URL_VARIABLE "EXTBUILD_CACHE_URL"
#define SIGNATURE_SUFFIX ".sig"
#define READ_ONLY_VARIABLE "EXTBUILD_CACHE_READ_ONLY"

enum { MOST_ENTRIES = 32, PAUSE_SECONDS = 120 };

TeamCache team_at(const char *url, bool read_only) {
    const char *variable = str_or(getenv(READ_ONLY_VARIABLE), "0");
    return (TeamCache){str_or(url, str_or(getenv(URL_VARIABLE), NULL)),
                       str_or(getenv("EXTBUILD_CACHE_TOKEN"), NULL),
                       read_only || !(str_eq(variable, "0") || str_eq(variable, "false"))};
}

static HttpRequest request_for(Arena *arena, const TeamCache *team, const char *name,
                               const char *suffix) {
    return (HttpRequest){.url = path_join(arena, team->url, str_fmt(arena, "%s%s", name, suffix)),
                         .token = team->token,
                         .absent_is_fine = true,
                         .dispensable = true};
}

static void close_after(TeamCache *team, const Diagnostics *failure, Diagnostics *diags) {
    const Problem *problem = failure->problems.items;
    SAY(diags, LEVEL_WARNING, "going on without the team cache: %s: %s", problem->what,
        str_or(problem->why, ""));
    team->url = NULL;
}

static const char *scratch_path(Arena *arena, const char *name) {
    return path_join(arena, fs_temporary_name(arena, home_in(arena, HOME_DOWNLOADS, "team")), name);
}

static void remove_scratch(Arena *arena) {
    fs_remove(scratch_path(arena, ""), &(Diagnostics){.arena = arena});
}

/* A list that is absent or spoilt is empty. */
static Node read_list(TeamCache *team, const char *key, Diagnostics *diags) {
    Arena *arena = diags->arena;
    Diagnostics failure = diag_attempt(diags);
    HttpRequest request = request_for(arena, team, key, ".json");
    const char *path = scratch_path(arena, "list");
    Response response;
    Node list;
    if (!http_download(&request, path, &response, &failure))
        close_after(team, &failure, diags);
    const char *text = fs_read(arena, path, NULL);
    remove_scratch(arena);
    return text && json_parse(arena, path, text, &list, &failure) && list.kind == NODE_LIST
               ? list
               : node_list();
}

static const char *content_of(Arena *arena, const char *path) {
    Digest digest;
    return sha256_file(path, &digest) ? digest_hex(arena, &digest) : "missing";
}

/* Its names become paths here. */
static bool is_usable(Arena *arena, const Entry *entry) {
    bool usable = entry->format <= ENTRY_FORMAT && str_glob(entry->wheel, "*.whl") &&
                  !str_has(entry->wheel, "/") && !str_glob(entry->sha256, "*[!0-9a-f]*");
    EACH (module, entry->modules)
        usable &= path_stays_inside(arena, module->file);
    return usable;
}

/* The entry has the wheel's checksum, and the key that says what it is for. */
static const char *signed_text(Arena *arena, const Node *described, const char *inputs) {
    return str_fmt(arena, "extbuild wheel\n%s\n%s", json_render(arena, described), inputs);
}

EntryList team_entries(TeamCache *team, const char *key, Diagnostics *diags) {
    Arena *arena = diags->arena;
    EntryList entries = {0};
    Node list = team->url && !team->distrusted ? read_list(team, key, diags) : node_list();
    EACH (node, list.children) {
        const Node *described = node_get(node, "entry");
        Entry entry = {.manifest = manifest_parse(arena, node_get_text(node, "inputs"))};
        if (!described ||
            !schema_read(arena, &entry_schema, described, &entry, &(Diagnostics){.arena = arena}) ||
            !is_usable(arena, &entry))
            continue;

        const char *text = signed_text(arena, described, str_or(node_get_text(node, "inputs"), ""));
        if (signature_is_trusted(text, node_get_text(node, "signature")))
            PUSH(arena, entries, entry);
        else
            SAY(diags, LEVEL_WARNING,
                "the team cache's %s is not signed by a key in %s, and is not used", entry.wheel,
                getenv(TRUSTED_KEYS_VARIABLE));
    }
    return entries;
}

const char *team_take(TeamCache *team, const Entry *entry, const char *folder, Diagnostics *diags) {
    Arena *arena = diags->arena;
    if (!team->url)
        return NULL;

    Diagnostics failure = diag_attempt(diags);
    HttpRequest request = request_for(arena, team, entry->sha256, ".whl");
    const char *path = path_join(arena, folder, path_name(entry->wheel));
    Response response;
    bool arrived = fs_empty_folder(folder, &failure) &&
                   http_download(&request, path, &response, &failure) && !response.absent;
    bool whole = arrived && str_eq(content_of(arena, path), entry->sha256);
    if (arrived && !whole)
        SAY(diags, LEVEL_WARNING, "the team cache's %s does not have its checksum, and is not used",
            entry->wheel);
    if (failure.problems.count)
        close_after(team, &failure, diags);
    return whole ? path : NULL;
}

/* Two builds that end together may each write the list without the other: a later one adds it
 * again. */
static Node list_with(Arena *arena, Node list, const Entry *entry) {
    Entry shared = *entry;
    shared.driver_stub = shared.origin = NULL;
    const char *inputs = manifest_render(arena, &entry->manifest, false);

    Node updated = node_list();
    Node described = schema_write(arena, &entry_schema, &shared, OMIT_EMPTY);
    const char *signature = signature_of(arena, signed_text(arena, &described, inputs));
    node_append(arena, &updated,
                MAP_OF(arena, {"entry", described}, {"inputs", node_text(inputs)},
                       {"signature", node_text(str_or(signature, NULL))}));
    EACH (node, list.children) {
        const Node *other = node_get(node, "entry");
        const char *gpus = str_or(node_get_text(other, "shown_gpus"), "");
        bool has_same_tools = str_eq(node_get_text(other, "toolchain"), entry->toolchain) &&
                              str_eq(gpus, str_or(entry->shown_gpus, ""));
        bool replaced = has_same_tools && str_eq(node_get_text(node, "inputs"), inputs);
        if (!replaced && updated.children.count < MOST_ENTRIES)
            node_append(arena, &updated, *node);
    }
    return updated;
}

void team_offer(TeamCache *team, const Entry *entry, Diagnostics *diags) {
    Arena *arena = diags->arena;
    Node list = team->url && !team->read_only ? read_list(team, entry->key, diags) : node_list();
    if (!team->url || team->read_only)
        return;
    if (!signature_of(arena, "")) {
        SAY(diags, LEVEL_WARNING,
            "the wheel is not shared: %s is no private key in PEM form without a password",
            getenv(SIGNING_KEY_VARIABLE));
        return;
    }

    Node updated = list_with(arena, list, entry);
    HttpRequest wheel = request_for(arena, team, entry->sha256, ".whl"),
                index = request_for(arena, team, entry->key, ".json");
    const char *path = scratch_path(arena, "list");
    Diagnostics failure = diag_attempt(diags);
    if (http_upload(&wheel, path_join(arena, entry->folder, entry->wheel), &failure) &&
        fs_write(path, json_render(arena, &updated), &failure) &&
        http_upload(&index, path, &failure))
        SAY(diags, LEVEL_NOTE, "stored the wheel in the team cache");
    else
        close_after(team, &failure, diags);
    remove_scratch(arena);
}

PairList team_variables(Arena *arena, const TeamCache *team) {
    PairList env = {0};
    PUSH(arena, env, (Pair){URL_VARIABLE, team->distrusted ? NULL : team->url});
    PUSH(arena, env, (Pair){READ_ONLY_VARIABLE, team->url && team->read_only ? "1" : NULL});
    StrList keys = STRS(arena, SIGNING_KEY_VARIABLE, TRUSTED_KEYS_VARIABLE);
    EACH (name, keys) /* compiles run in another folder */
        if (!str_empty(getenv(*name)))
            PUSH(arena, env, (Pair){*name, fs_absolute(arena, getenv(*name))});
    return env;
}

/* Each step is a process of its own, so a file's date tells them that the server has just failed.
 */
static bool transfer_step(Arena *arena, const char *path, bool upload) {
    TeamCache team = team_at(NULL, false);
    if (!team.url || (upload && team.read_only))
        return false;
    const char *pause =
        home_in(arena, HOME_ANSWERS,
                str_fmt(arena, "%s.%s", short_hash(arena, team.url), upload ? "put" : "get"));
    struct stat status;
    if (stat(pause, &status) == 0 && status.st_mtime + PAUSE_SECONDS > time(NULL))
        return false;

    Diagnostics failure = {.arena = arena};
    HttpRequest request = request_for(arena, &team, path_name(path), "");
    Response response = {0};
    if (upload ? http_upload(&request, path, &failure)
               : http_download(&request, path, &response, &failure))
        return !response.absent;
    fs_write(pause, "", &failure);
    fs_touch(pause);
    return false;
}

static const char *signed_step_text(Arena *arena, const char *name, const char *path) {
    return str_fmt(arena, "extbuild step\n%s\n%s", name, content_of(arena, path));
}

/* Nothing is in the store, where others would take it, before its signature has been checked. */
bool team_take_step(Arena *arena, const char *path) {
    const char *name = path_name(path), *copy = scratch_path(arena, name);
    const char *signature = str_fmt(arena, "%s" SIGNATURE_SUFFIX, copy);
    bool taken = transfer_step(arena, copy, false);
    if (taken && !str_empty(getenv(TRUSTED_KEYS_VARIABLE)))
        taken = transfer_step(arena, signature, false) &&
                signature_is_trusted(signed_step_text(arena, name, copy),
                                     fs_read(arena, signature, NULL));
    taken = taken && fs_copy(copy, path, &(Diagnostics){.arena = arena});
    remove_scratch(arena);
    return taken;
}

void team_offer_step(Arena *arena, const char *path) {
    if (!team_at(NULL, false).url)
        return;

    const char *name = path_name(path);
    const char *signature = signature_of(arena, signed_step_text(arena, name, path));
    const char *file = scratch_path(arena, str_fmt(arena, "%s" SIGNATURE_SUFFIX, name));
    if (signature && transfer_step(arena, path, true) && *signature &&
        fs_write(file, signature, &(Diagnostics){.arena = arena}))
        transfer_step(arena, file, true);
    remove_scratch(arena);
}
