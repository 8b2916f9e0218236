#include "os/document.h"

#include "format/json.h"
#include "os/fs.h"

bool document_recall(Arena *arena, const char *path, const Schema *schema, void *record) {
    const char *text = fs_read(arena, path, NULL);
    Diagnostics ignored = {.arena = arena};
    Node root;
    memset(record, 0, schema->size);
    if (text && json_parse(arena, path, text, &root, &ignored) &&
        schema_read(arena, schema, &root, record, &ignored))
        return true;
    memset(record, 0, schema->size);
    return false;
}

bool document_save(const char *path, const Schema *schema, const void *record, Diagnostics *diags) {
    Node root = schema_write(diags->arena, schema, record, OMIT_EMPTY);
    return fs_write(path, json_render(diags->arena, &root), diags);
}
