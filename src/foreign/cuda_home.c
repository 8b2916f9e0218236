#include "foreign/cuda_home.h"

#include "base/path.h"
#include "os/fs.h"

/* The first to claim a name keeps it. */
static bool link_as(const char *target, const char *folder, const char *name, Diagnostics *diags) {
    const char *link = path_join(diags->arena, folder, name);
    return fs_exists(link) || fs_link(target, link, diags);
}

static bool link_entries(const char *from, const char *to, const char *left_out,
                         Diagnostics *diags) {
    StrList names = fs_list(diags->arena, from);
    EACH (name, names)
        if (!str_eq(*name, left_out) &&
            !link_as(path_join(diags->arena, from, *name), to, *name, diags))
            return false;
    return true;
}

/* "cudart" for libcudart.so.13, or NULL for a static library. */
static const char *link_name(Arena *arena, const char *path) {
    const char *name = path_name(path);
    return str_glob(name, "lib*.so*")
               ? str_slice(arena, name + 3, (size_t)(strstr(name, ".so") - name - 3))
               : NULL;
}

static StrList libraries_of(Arena *arena, const Facts *facts, const Toolkit *toolkit) {
    StrList paths = strs_concat(arena, facts->torch.cuda_libraries, toolkit->libraries);
    EACH (path, facts->runtime.libraries)
        if ((str_starts(path_name(*path), "libcu") || str_starts(path_name(*path), "libnv")) &&
            !str_starts(path_name(*path), "libcuda.so"))
            PUSH(arena, paths, *path);
    return paths;
}

/* NVIDIA's wheels lack the names without a version, which are what -l looks for. */
static bool link_libraries(const Facts *facts, const Toolkit *toolkit, const char *folder,
                           Diagnostics *diags) {
    Arena *arena = diags->arena;
    StrList paths = libraries_of(arena, facts, toolkit);
    EACH (path, paths) {
        const char *name = link_name(arena, *path);
        if (!link_as(*path, folder, path_name(*path), diags) ||
            (name && !link_as(*path, folder, str_fmt(arena, "lib%s.so", name), diags)))
            return false;
    }
    const char *driver = str_or(toolkit->driver_stub, facts->driver.library);
    return !driver || link_as(driver, path_join(arena, folder, "stubs"), "libcuda.so", diags);
}

bool cuda_home_write(const Facts *facts, const Toolkit *toolkit, const char *folder,
                     Diagnostics *diags) {
    Arena *arena = diags->arena;
    StrList headers = strs_concat(arena, toolkit->include_dirs, facts->torch.cuda_include_dirs);
    EACH (each, headers)
        if (!link_entries(*each, path_join(arena, folder, "include"), NULL, diags))
            return false;

    /* Not all of the root, which may be /usr or a conda environment. */
    StrList parts = STRS(arena, "nvvm", "extras", "version.json", "version.txt");
    EACH (name, parts) {
        const char *path = path_join(arena, toolkit->root, *name);
        if (fs_exists(path) && !link_as(path, folder, *name, diags))
            return false;
    }

    StrList programs = STRS(arena, "ptxas", "nvlink", "fatbinary", "cuobjdump", "nvdisasm",
                            "cudafe++", "crt", "bin2c", "nvprune", "cu++filt");
    EACH (name, programs) {
        const char *path = path_join(arena, path_parent(arena, toolkit->nvcc), *name);
        if (fs_exists(path) && !link_as(path, path_join(arena, folder, "bin"), *name, diags))
            return false;
    }
    return link_libraries(facts, toolkit, path_join(arena, folder, "lib64"), diags) &&
           link_as("lib64", folder, "lib", diags);
}

PairList cuda_home_run_paths(Arena *arena, const Facts *facts, const Toolkit *toolkit) {
    StrList loaded = {0}, paths = libraries_of(arena, facts, toolkit);
    PairList run_paths = {0};
    EACH (path, facts->runtime.libraries)
        strs_add_new(arena, &loaded, link_name(arena, *path));
    EACH (path, paths) {
        const char *name = link_name(arena, *path);
        if (name && !strs_has(loaded, name) && !pairs_get(run_paths, name))
            PUSH(arena, run_paths, (Pair){name, path_parent(arena, *path)});
    }
    return run_paths;
}
