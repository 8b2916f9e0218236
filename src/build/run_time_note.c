#include "build/run_time_note.h"

#include "base/path.h"
#include "os/fs.h"
#include "wheel/install.h"
#include "wheel/installed.h"

#include <stdlib.h>

/* A larger module is full of compiled kernels, and takes long to read. */
enum { LARGEST_MODULE_BYTES = 64 << 20 };

static bool ships_kernel_sources(PairList files) {
    EACH (file, files)
        if (str_ends(file->key, ".cu") || str_ends(file->key, ".cuh"))
            return true;
    return false;
}

/* A setup.py that came along has done its work by now. */
static bool is_module(const char *path) {
    if (str_ends(path, ".py"))
        return !str_eq(path_name(path), "setup.py");
    return str_ends(path, ".so") && fs_size(path) <= LARGEST_MODULE_BYTES;
}

static bool has_any(const char *bytes, size_t size, StrList words) {
    EACH (word, words)
        if (memmem(bytes, size, *word, strlen(*word)))
            return true;
    return false;
}

static bool compiles_kernels(const Rules *rules, const char *path) {
    Arena scratch = {0};
    size_t size = 0;
    const char *bytes = fs_read(&scratch, path, &size);
    bool compiles = false;
    if (bytes) {
        bool calls_nvcc = has_any(bytes, size, STRS(&scratch, "nvcc")) &&
                          has_any(bytes, size, rules->nvcc_options);
        compiles = calls_nvcc || has_any(bytes, size, rules->jit_calls);
    }
    arena_free(&scratch);
    return compiles;
}

/* As the RECORD names it, or NULL. */
static const char *module_that_compiles(const Session *session, const char *dist_info) {
    Arena *arena = session->arena;
    PairList files = install_listed_files(arena, dist_info);
    if (!ships_kernel_sources(files))
        return NULL;

    const char *site = path_parent(arena, dist_info);
    EACH (file, files) {
        const char *path = path_join(arena, site, file->key);
        if (is_module(path) && compiles_kernels(session->rules, path))
            return file->key;
    }
    return NULL;
}

/* These are the places in which torch's builder looks, and the others have taken them over. */
static bool package_would_find_nvcc(Arena *arena) {
    const char *named = str_or(getenv("CUDA_HOME"), getenv("CUDA_PATH"));
    if (!str_empty(named))
        return fs_has(arena, named, "bin/nvcc");
    return fs_which(arena, "nvcc") || fs_exists("/usr/local/cuda/bin/nvcc");
}

void run_time_note(const Session *session, const char *dist_info) {
    Arena *arena = session->arena;
    const char *name = installed_name(arena, dist_info);
    if (str_eq(name, "torch")) /* It has the builder, and compiles only what others hand it. */
        return;

    const char *module = module_that_compiles(session, dist_info);
    if (!module)
        return;

    if (package_would_find_nvcc(arena))
        SAY(session->diags, LEVEL_NOTE,
            "%s can compile kernels when it runs (%s); on a machine without nvcc, start it with "
            "'extbuild run --'",
            name, module);
    else
        SAY(session->diags, LEVEL_WARNING,
            "%s can compile kernels when it runs (%s), and would find no nvcc here; start it with "
            "'extbuild run --'",
            name, module);
}
