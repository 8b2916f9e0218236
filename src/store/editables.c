#include "store/editables.h"

#include "base/path.h"
#include "format/json.h"
#include "os/document.h"
#include "os/fs.h"
#include "os/http.h"
#include "store/entry.h"

#define NOTE_FILE "editable.json"

typedef struct {
    const char *source, *site_packages;
} EditableNote;

static const Field note_fields[] = {REQUIRED_FIELDS(EditableNote, source, site_packages)};
static const Schema note_schema = SCHEMA(EditableNote, note_fields);

void editables_note(Arena *arena, const char *work, const char *source, const char *site_packages) {
    EditableNote note = {.source = fs_real(arena, source), .site_packages = site_packages};
    document_save(path_join(arena, work, NOTE_FILE), &note_schema, &note,
                  &(Diagnostics){.arena = arena});
}

/* The folder that an install is editable in, or NULL. */
static const char *editable_source(Arena *arena, const char *dist_info) {
    const char *path = path_join(arena, dist_info, "direct_url.json");
    const char *text = fs_read(arena, path, NULL);
    Node origin;
    if (!text || !json_parse(arena, path, text, &origin, &(Diagnostics){.arena = arena}))
        return NULL;

    const char *folder = str_after(node_get_text(&origin, "url"), "file://");
    if (!folder || !node_get_bool(node_get(&origin, "dir_info"), "editable"))
        return NULL;
    return fs_real(arena, url_decode(arena, folder));
}

bool editables_need(Arena *arena, const char *work) {
    EditableNote note;
    if (!document_recall(arena, path_join(arena, work, NOTE_FILE), &note_schema, &note))
        return false;

    EntryList installs = entries_in(arena, note.site_packages, "*.dist-info");
    EACH (install, installs)
        if (install->own_build && str_eq(editable_source(arena, install->folder), note.source))
            return true;
    return false;
}
