#include "store/source_inputs.h"

#include "base/path.h"
#include "os/fs.h"

#include <sys/stat.h>

enum { SMALL_BYTES = 1 << 20 };

static bool changed_since_start(const Recorder *recorder, const char *name, InputKind kind) {
    Arena *arena = recorder->here.arena;
    struct stat status;
    if (lstat(surroundings_path(&recorder->here, name), &status) != 0 ||
        status.st_ctim.tv_sec < recorder->started.tv_sec ||
        (status.st_ctim.tv_sec == recorder->started.tv_sec &&
         status.st_ctim.tv_nsec < recorder->started.tv_nsec))
        return false;
    if (!S_ISDIR(status.st_mode))
        return true;

    StrList names = kind == INPUT_FOLDER ? listed_names(&recorder->here, name) : (StrList){0};
    const char *copy = path_join(arena, str_or(recorder->copy, "/dev/null"), str_after(name, ":"));
    EACH (entry, names)
        if (!fs_has(arena, copy, *entry))
            return true;
    return false;
}

/* It is the original that counts, whatever the build did to its copy. */
static void add_from_source(Recorder *recorder, InputKind kind, const char *name) {
    Arena *arena = recorder->here.arena;
    for (const char *slash; (slash = strrchr(name, '/'));) {
        const char *parent = str_slice(arena, name, (size_t)(slash - name));
        if (fs_exists(surroundings_path(&recorder->here, parent)))
            break;
        name = parent; /* one absent folder stands for all that the build made in it */
        kind = INPUT_PATH;
    }

    /* make decides by a file's date, which means nothing in another clone, so its content stands
     * for that. Of data that was never even copied, the folder's listing says enough. */
    const char *path = surroundings_path(&recorder->here, name);
    const char *copy = path_join(arena, str_or(recorder->copy, "/dev/null"), str_after(name, ":"));
    bool is_path_of_plain_file =
        kind == INPUT_PATH && fs_is_file(path) && !*fs_link_target(arena, path);
    if (is_path_of_plain_file && (fs_size(path) <= SMALL_BYTES || mirror_is_code(path))) {
        bool is_data = *fs_link_target(arena, copy) ||
                       strs_any_glob(recorder->here.settings->run_outputs, path_name(path));
        kind = is_data ? INPUT_FOLDER : INPUT_FILE;
        if (is_data)
            name = strchr(name, '/') ? path_parent(arena, name) : "source:";
    }

    bool is_new = recorder_add(recorder, kind, name);
    if (is_new && !recorder->edits.tree && changed_since_start(recorder, name, kind))
        recorder_note_change(recorder, surroundings_path(&recorder->here, name));
}

/* The build read the user's own files, so an edit matters only if it came after the read. */
static void add_from_own_tree(Recorder *recorder, const Read *read, const char *name) {
    Arena *arena = recorder->here.arena;
    if (tree_edits_is_scratch(&recorder->edits, read->path))
        return;

    /* So an edit to a Python file that setuptools has only listed needs no new build. */
    bool is_only_listed = read->is_only_test && str_ends(name, ".py");
    add_from_source(recorder, is_only_listed ? INPUT_PRESENCE : (InputKind)read->access, name);
    bool is_run_output = strs_any_glob(recorder->here.settings->run_outputs, path_name(read->path));
    if (read->access == ACCESS_READ || !is_run_output)
        tree_edits_check_file(&recorder->edits, read);

    StrList names =
        read->access == ACCESS_LIST ? listed_names(&recorder->here, name) : (StrList){0};
    EACH (entry, names)
        tree_edits_check_entry(&recorder->edits, path_join(arena, read->path, *entry));
}

void source_inputs_add_read(Recorder *recorder, const Read *read, const char *name) {
    if (recorder->edits.tree)
        add_from_own_tree(recorder, read, name);
    else
        add_from_source(recorder, (InputKind)read->access, name);
}

/* An earlier log may have read what only a later one shows to be the build's scratch. */
static void drop_scratch(Recorder *recorder) {
    Manifest *manifest = &recorder->manifest;
    size_t kept = 0;
    EACH (input, manifest->inputs) {
        bool is_scratch = str_starts(input->name, "source:build") &&
                          tree_edits_is_scratch(&recorder->edits,
                                                surroundings_path(&recorder->here, input->name));
        if (!is_scratch)
            manifest->inputs.items[kept++] = *input;
    }
    manifest->inputs.count = kept;
}

void source_inputs_add_written(Recorder *recorder, const ReadLog *log) {
    Arena *arena = recorder->here.arena;
    const char *tree = recorder->edits.tree;
    if (!tree)
        return;

    StrList paths = tree_edits_add_written(&recorder->edits, log);
    EACH (path, paths) {
        const char *inside = path_below(*path, tree);
        bool is_cache = str_has(*path, "/.git/") || str_has(inside, "__pycache__");
        if (is_cache || !fs_exists(*path) || tree_edits_is_scratch(&recorder->edits, *path))
            continue;
        recorder_add(recorder, INPUT_FILE, str_fmt(arena, "source:%s", inside));
    }
    if (paths.count)
        drop_scratch(recorder);
}

void source_inputs_judge_edits(Recorder *recorder) {
    bool has_other_flaw = recorder->manifest.flaw && recorder->manifest.flaw != recorder->edit_flaw;
    if (has_other_flaw)
        return;

    const char *edited = tree_edits_by_others(&recorder->edits);
    recorder->manifest.flaw = NULL;
    if (edited)
        recorder_note_change(recorder, edited);
    recorder->edit_flaw = recorder->manifest.flaw;
}
