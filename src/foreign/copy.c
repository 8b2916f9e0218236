#include "foreign/copy.h"

#include "base/path.h"
#include "os/fs.h"
#include "source/tree.h"

const char *copy_top(Arena *arena, const char *work) {
    return path_join(arena, work, "tree");
}

static Mirror mirror_of(Arena *arena, const char *original, const char *work) {
    const char *real = fs_real(arena, original);
    const char *top = tree_top(arena, real);
    return (Mirror){
        .original = top, .copy = copy_top(arena, work), .tree = path_relative(arena, top, real)};
}

const char *copy_of(Arena *arena, const char *original, const char *work) {
    Mirror mirror = mirror_of(arena, original, work);
    return path_join(arena, mirror.copy, mirror.tree);
}

size_t copy_levels(Arena *arena, const char *original) {
    return str_split(arena, mirror_of(arena, original, "/").tree, "/").count;
}

bool copy_update(const char *original, const char *work, Mirror *out, Diagnostics *diags) {
    Arena *arena = diags->arena;
    const char *real = fs_real(arena, original);
    *out = mirror_of(arena, real, work);

    StrList trees = tree_siblings(arena, real);
    EACH (name, trees)
        *name = path_normal(arena, str_fmt(arena, "%s/../%s", out->tree, *name));
    PUSH(arena, trees, out->tree);
    if (!mirror_surround(out, trees, tree_setup_text(arena, real), diags))
        return false;

    EACH (tree, trees)
        if (!mirror_update(out, *tree, diags))
            return false;
    return true;
}
