#include "source/checksum.h"

#include "base/path.h"
#include "format/sha256.h"
#include "os/fs.h"
#include "os/memo.h"
#include "os/mirror.h"

#include <sys/stat.h>
#include <time.h>

enum { MAX_DEPTH = 64 };

typedef struct {
    Arena *arena;
    const char *root;
    StrList files;
    Buffer stamps, links;
    time_t last_change;
} Walk;

/* What a build or a run leaves in a tree, and no build reads. */
static bool is_output(const Walk *walk, const char *relative) {
    /* The checksums in lock files leave out all of these, though a build may read some. */
    StrList built = STRS(walk->arena, "build/lib*", "build/temp*", "build/bdist*");
    if (strs_any_glob(built, relative) &&
        fs_is_folder(path_join(walk->arena, walk->root, relative)))
        return true;

    return strs_any_glob(STRS(walk->arena, ".git", "*.whl", "*.pyc", "*.egg-info", "*.log",
                              "nohup.out", "slurm-*.out", "extbuild-trace.json", "*.lock"),
                         path_name(relative));
}

/* A link counts as what it leads to, unless that is a folder which is walked anyway. */
static void walk_folder(Walk *walk, const char *below, int depth) {
    Arena *arena = walk->arena;
    StrList names = fs_list(arena, path_join(arena, walk->root, below));
    EACH (name, names) {
        const char *relative = path_join(arena, below, *name),
                   *path = path_join(arena, walk->root, relative);
        struct stat status;
        if (is_output(walk, relative) || stat(path, &status) != 0)
            continue;
        if (S_ISREG(status.st_mode)) {
            PUSH(arena, walk->files, relative);
            buffer_fmt(&walk->stamps, "%s %lld %lld.%ld\n", relative, (long long)status.st_size,
                       (long long)status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
            walk->last_change = status.st_ctim.tv_sec > walk->last_change ? status.st_ctim.tv_sec
                                                                          : walk->last_change;
        } else if (S_ISDIR(status.st_mode) && depth < MAX_DEPTH &&
                   !mirror_leaves_out(arena, relative, path)) {
            const char *real = fs_real(arena, path), *inside = path_below(real, walk->root);
            if (str_eq(real, path) || (!inside && !path_below(walk->root, real)))
                walk_folder(walk, relative, depth + 1);
            else
                buffer_fmt(&walk->links, "%s -> %s\n", relative, str_or(inside, ""));
        }
    }
}

static const char *content_hash(const Walk *walk) {
    Arena *arena = walk->arena;
    Buffer text = {.arena = arena};
    EACH (file, walk->files) {
        const char *path = path_join(arena, walk->root, *file);
        Digest digest;
        if (!sha256_file(path, &digest))
            return NULL;
        buffer_fmt(&text, "%s %d %s\n", digest_base64(arena, &digest), fs_is_program(path), *file);
    }
    return text_hash(arena, buffer_text(&text));
}

const char *tree_content_hash(Arena *arena, const char *folder) {
    Walk walk = {arena, fs_real(arena, folder), .stamps.arena = arena, .links.arena = arena};
    walk_folder(&walk, "", 0);
    Question question = {.topic = "tree",
                         .subject = walk.root,
                         .state = text_hash(arena, buffer_text(&walk.stamps))};
    const char *content = memo_recall(arena, question);
    if (!content)
        content = content_hash(&walk);
    if (!content)
        return NULL;
    /* A file changed within the clock's last tick could change again and keep its time. */
    if (walk.last_change + 1 < time(NULL))
        memo_keep(arena, question, content);
    return text_hash(arena, str_fmt(arena, "%s\n%s", content, buffer_text(&walk.links)));
}
