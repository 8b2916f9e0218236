#include "recipe/lock.h"

#include "format/schema.h"
#include "format/yaml.h"

static const Field target_fields[] = {
    REQUIRED_FIELDS(LockedTarget, target),
    FIELDS(LockedTarget, features, release, commit),
    REQUIRED_FIELDS(LockedTarget, sha256, compiler),
    FIELDS(LockedTarget, toolkit, architectures, cpu, wheel, wheel_sha256),
};
static const Schema target_schema = SCHEMA(LockedTarget, target_fields);

static const Field lock_fields[] = {
    REQUIRED_FIELDS(Lock, format, python, torch),
    FIELD(Lock, targets, FIELD_RECORDS, &target_schema, .required = true),
};
static const Schema lock_schema = SCHEMA(Lock, lock_fields);

bool lock_parse(Arena *arena, const char *file, const char *text, Lock *out, Diagnostics *diags) {
    Node root;
    *out = (Lock){0};
    return yaml_parse(arena, file, text, &root, diags) &&
           schema_check_format(&root, LOCK_FORMAT, diags) &&
           schema_read(arena, &lock_schema, &root, out, diags);
}

const char *lock_render(Arena *arena, const Lock *lock) {
    Node root = schema_write(arena, &lock_schema, lock, OMIT_EMPTY);
    return str_fmt(arena, "# Written by extbuild --lock, for extbuild --locked.\n%s",
                   yaml_render(arena, &root));
}
