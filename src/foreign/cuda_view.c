#include "foreign/cuda_view.h"

#include "base/path.h"
#include "base/shell.h"
#include "base/version.h"
#include "os/fs.h"

static bool link_all_but(const char *from, const char *to, const char *left_out,
                         Diagnostics *diags) {
    Arena *arena = diags->arena;
    StrList names = fs_list(arena, from);
    EACH (name, names)
        if (!str_eq(*name, left_out) &&
            !fs_link(path_join(arena, from, *name), path_join(arena, to, *name), diags))
            return false;
    return true;
}

bool cuda_view_write(const char *cuda_home, const char *version, const char *folder,
                     Diagnostics *diags) {
    Arena *arena = diags->arena;
    const char *release = version_major_minor(arena, version),
               *nvcc = path_join(arena, folder, "bin/nvcc");
    const char *script = str_fmt(arena,
                                 "#!/bin/sh\n"
                                 "case $1 in -V | --version) ;; *) exec %s \"$@\" ;; esac\n"
                                 "echo 'nvcc: NVIDIA (R) Cuda compiler driver'\n"
                                 "echo 'Cuda compilation tools, release %s, V%s.%d'\n"
                                 "echo 'Build cuda_%s.r%s'\n",
                                 shell_quote(arena, path_join(arena, cuda_home, "bin/nvcc")),
                                 release, release, version_part(version, 2), release, release);
    return fs_empty_folder(folder, diags) && fs_write_script(nvcc, script, diags) &&
           link_all_but(cuda_home, folder, "bin", diags) &&
           link_all_but(path_join(arena, cuda_home, "bin"), path_parent(arena, nvcc), "nvcc",
                        diags);
}
