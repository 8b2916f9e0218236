#include "run/edge.h"

#include "base/path.h"
#include "base/shell.h"
#include "lean/lean.h"
#include "os/document.h"
#include "os/fs.h"
#include "os/process.h"
#include "run/bundle.h"

#define SETTINGS_FILE "edges.json"

static const Field fields[] = {
    FIELD(EdgeSettings, source, FIELD_TEXT),
    FIELD(EdgeSettings, compiler, FIELD_TEXT, .required = true),
    FIELD(EdgeSettings, family, FIELD_TEXT),
    FIELD(EdgeSettings, bundle, FIELD_TEXT),
    FIELD(EdgeSettings, torch_headers, FIELD_TEXTS),
    FIELD(EdgeSettings, library_headers, FIELD_TEXTS),
};
static const Schema schema = SCHEMA(EdgeSettings, fields);

/* Each of nvcc's passes ends with `-o NAME.ii`; all else that it asks of the compiler goes through.
 */
static const char *host_script(Arena *arena, const Plan *plan) {
    const char *compiler = shell_quote(arena, plan->compiler->path);
    return str_fmt(arena,
                   "#!/bin/sh\n"
                   "for last; do :; done\n"
                   "case $last in *.ii) ;; *) exec %s \"$@\" ;; esac\n"
                   "%s \"$@\" && exec %s internal-lean %s \"$last\"\n",
                   compiler, compiler, shell_quote(arena, process_self(arena)),
                   shell_quote(arena, plan->build_folder));
}

bool edge_settings_write(Arena *arena, const Plan *plan, const Facts *facts, Diagnostics *diags) {
    StrList torch = facts->torch.include_dirs;
    const char *bundle = torch.count ? bundle_folder(arena, torch.items[0]) : NULL;
    EdgeSettings settings = {plan->source,
                             plan->compiler->path,
                             plan->compiler->family,
                             bundle,
                             torch,
                             strs_concat(arena, plan->library_headers, STRS(arena, bundle))};
    return document_save(path_join(arena, plan->build_folder, SETTINGS_FILE), &schema, &settings,
                         diags) &&
           fs_write_script(path_join(arena, plan->build_folder, EDGE_HOST_SCRIPT),
                           host_script(arena, plan), diags);
}

bool edge_settings_read(Arena *arena, const char *build_folder, EdgeSettings *out) {
    return document_recall(arena, path_join(arena, build_folder, SETTINGS_FILE), &schema, out);
}

static bool includes_torch(Arena *arena, const EdgeSettings *settings, const char *text) {
    EACH (folder, settings->torch_headers)
        if (str_has(text, str_fmt(arena, "%s/c10/", path_name(*folder))) ||
            str_has(text, str_fmt(arena, "%s/torch/", path_name(*folder))))
            return true;
    return false;
}

bool edge_make_lean(const Rules *rules, const EdgeSettings *settings, const char *path,
                    Diagnostics *diags) {
    Arena scratch = {0}; /* the text is large, and a compile lasts long */
    size_t size = 0;
    const char *text = fs_read(&scratch, path, &size), *lean = NULL;
    if (text && includes_torch(&scratch, settings, text))
        lean = lean_text(&scratch, text, size, settings->library_headers, &rules->lean_settings);
    bool ok = text ? !lean || (fs_remove(path, diags) && fs_write(path, lean, diags))
                   : fs_fail(diags, "read", path);
    arena_free(&scratch);
    return ok;
}
