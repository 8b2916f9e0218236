#include "store/tree_edits.h"

#include "base/path.h"

#include <sys/stat.h>

StrList tree_edits_add_written(TreeEdits *edits, const ReadLog *log) {
    Arena *arena = edits->written.arena;
    StrList added = {0};
    EACH (path, log->written) {
        if (str_empty(path_below(*path, edits->tree)) || map_has(&edits->written, *path))
            continue;
        const char *lasting = str_copy(arena, *path);
        map_add(&edits->written, lasting);
        PUSH(arena, added, lasting);
    }
    return added;
}

static bool was_written_since(const struct stat *status, struct timespec time) {
    if (status->st_mtim.tv_sec != time.tv_sec)
        return status->st_mtim.tv_sec > time.tv_sec;
    return status->st_mtim.tv_nsec >= time.tv_nsec;
}

void tree_edits_check_file(TreeEdits *edits, const Read *read) {
    Arena *arena = edits->written.arena;
    const char *stamp = reads_stamp(arena, read->path);
    if (str_eq(read->stamp, stamp))
        return;

    /* chmod and a new hard link change the stamp of a file, and nothing in it. */
    struct stat status;
    bool is_same_file =
        reads_stamps_share_file(read->stamp, stamp) && lstat(read->path, &status) == 0;
    if (!is_same_file || was_written_since(&status, edits->started))
        PUSH(arena, edits->changed, read->path);
}

void tree_edits_check_entry(TreeEdits *edits, const char *path) {
    struct stat status;
    if (lstat(path, &status) == 0 && !S_ISDIR(status.st_mode) &&
        was_written_since(&status, edits->started))
        PUSH(edits->written.arena, edits->changed, path);
}

bool tree_edits_is_scratch(const TreeEdits *edits, const char *path) {
    const char *build = path_join(edits->written.arena, edits->tree, "build");
    return path_below(path, build) && reads_lies_in(&edits->written, path);
}

const char *tree_edits_by_others(const TreeEdits *edits) {
    EACH (path, edits->changed)
        if (!reads_lies_in(&edits->written, *path))
            return *path;
    return NULL;
}
