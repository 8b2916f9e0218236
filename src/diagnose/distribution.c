#include "diagnose/distribution.h"

#include "base/path.h"
#include "format/schema.h"
#include "os/fs.h"
#include "os/python.h"
#include "wheel/stage.h"

typedef struct {
    DistributionList distributions;
} Answer;

static const Field distribution_fields[] = {
    FIELD(Distribution, name, FIELD_TEXT, .required = true),
    FIELD(Distribution, version, FIELD_TEXT),
    FIELD(Distribution, metadata, FIELD_TEXT),
    FIELD(Distribution, root, FIELD_TEXT, .required = true),
    FIELD(Distribution, installer, FIELD_TEXT),
    FIELD(Distribution, url, FIELD_TEXT),
    FIELD(Distribution, commit, FIELD_TEXT),
    FIELD(Distribution, subdirectory, FIELD_TEXT),
    FIELD(Distribution, editable, FIELD_BOOL),
    FIELD(Distribution, requirements, FIELD_TEXTS),
    FIELD(Distribution, libraries, FIELD_TEXTS),
};
static const Schema distribution_schema = SCHEMA(Distribution, distribution_fields);
static const Field answer_fields[] = {
    FIELD(Answer, distributions, FIELD_RECORDS, &distribution_schema)};
static const Schema answer_schema = SCHEMA(Answer, answer_fields);

bool distributions_installed(const char *python, DistributionList *out, Diagnostics *diags) {
    Node node;
    Answer answer = {0};
    bool ok = python_run(diags->arena, &(ScriptRun){.python = python, .script = "distributions.py"},
                         &node, NULL, diags) &&
              schema_read(diags->arena, &answer_schema, &node, &answer, diags);
    *out = answer.distributions;
    return ok;
}

static bool of_wheel(const char *path, const char *scratch, Distribution *out, Diagnostics *diags) {
    Arena *arena = diags->arena;
    Stage stage;
    if (!stage_from_wheel(arena, path, scratch, &stage, diags))
        return false;
    *out = (Distribution){stage.name, stage.version, .root = scratch,
                          .requirements = stage.requirements, .given = path};
    StrList files = fs_walk(arena, scratch);
    EACH (file, files)
        if (str_ends(*file, ".so") || str_has(path_name(*file), ".so."))
            PUSH(arena, out->libraries, path_join(arena, scratch, *file));
    return true;
}

bool distribution_of_file(const char *path, const char *scratch, Distribution *out,
                          Diagnostics *diags) {
    Arena *arena = diags->arena;
    if (fs_is_file(path) && str_ends(path, ".whl"))
        return of_wheel(path, scratch, out, diags);
    const char *file = fs_absolute(arena, path);
    *out = (Distribution){str_until(arena, path_name(file), "."), .root = path_parent(arena, file),
                          .libraries = STRS(arena, file), .given = path};
    return fs_is_binary(path) ||
           FAIL(diags, STATUS_USAGE, "file",
                .what = str_fmt(arena,
                                fs_exists(path) ? "%s is neither a shared library nor a wheel"
                                                : "there is nothing at %s",
                                path),
                .fix = "give doctor a .so or a .whl file, or none to check what is installed");
}

const char *module_name_of(Arena *arena, const char *file) {
    size_t length = (size_t)(path_name(file) - file) + strcspn(path_name(file), ".");
    return str_replace(arena, str_slice(arena, file, length), "/", ".");
}

const char *distribution_module_name(Arena *arena, const Distribution *owner, const char *path) {
    return module_name_of(arena, str_or(path_below(path, owner->root), path_name(path)));
}
