#include "build/paths.h"

#include "base/path.h"
#include "base/version.h"
#include "foreign/copy.h"
#include "os/fs.h"
#include "os/home.h"
#include "plan/places.h"
#include "probe/probe.h"
#include "store/held_paths.h"

#include <sys/stat.h>

#define REAL_TREE_FILE "needs-real-tree"

/* A source that extbuild fetched lies in its home. pip would have built it in a folder that is
 * gone afterwards, so no path into it can matter. */
static bool is_users_folder(Arena *arena, const Project *project) {
    return !path_below(fs_real(arena, project->folder), fs_real(arena, home_folder(arena)));
}

/* Most uses of `__FILE__` go with `__LINE__` into a message, and need no real path. */
static bool opens_files_beside_itself(const char *path) {
    Arena scratch = {0};
    const char *text = fs_read(&scratch, path, NULL);
    StrList names = STRS(&scratch, "__FILE__", "__BASE_FILE__", "__builtin_FILE", "file_name()");

    bool found = false;
    EACH (name, names) {
        for (const char *rest = text; (rest = str_after(rest, *name));) {
            const char *statement = str_until(&scratch, rest, ";");
            found |= !str_has(statement, "__LINE__") && !str_has(statement, "line()");
        }
    }
    arena_free(&scratch);
    return found;
}

static bool uses_file_names(Arena *arena, const Project *project, ModuleList modules) {
    StrList files = mirror_code_files(arena, project->folder);
    EACH (module, modules) /* these may be generated, or lie beside the project */
        strs_extend(arena, &files, module->inputs.sources);

    EACH (file, files)
        if (opens_files_beside_itself(*file))
            return true;
    return false;
}

bool paths_wants_file_names(Arena *arena, const Request *request, const Project *project) {
    bool is_to_share = request->wheel_dir && !request->for_installer && !request->editable;
    return !is_to_share && is_users_folder(arena, project);
}

void paths_keep_file_names(const Session *session, const Request *request, const Project *project,
                           Configured *configured) {
    Arena *arena = session->arena;
    const Compiler *compiler = configured->toolchain.compiler;
    bool has_option =
        version_in_range(compiler->version, str_eq(compiler->family, "gcc") ? ">=8" : ">=10");
    if (!configured->modules.count || !has_option)
        return;

    configured->uses_file_names |= uses_file_names(arena, project, configured->modules);
    if (!paths_wants_file_names(arena, request, project))
        return;
    if (!request->editable && !configured->uses_file_names)
        return;

    const char *real = fs_real(arena, project->folder);
    const char *flag = str_fmt(arena, "-fmacro-prefix-map=extbuild-source=%s", real);
    const char *for_nvcc = through_nvcc(arena, flag);
    EACH (module, configured->modules) {
        Inputs *inputs = &module->inputs;
        inputs->cxx_flags = strs_concat(arena, inputs->cxx_flags, STRS(arena, flag));
        inputs->nvcc_flags = strs_concat(arena, inputs->nvcc_flags, STRS(arena, for_nvcc));
    }
}

bool paths_lead_home(Arena *arena, const Configured *configured) {
    StrList names = STRS(arena, home_folder(arena), fs_real(arena, home_folder(arena)));
    return paths_held_in(arena, configured->stage.folder, names).count > 0;
}

/* The longest come first, since one may begin with another. */
static PairList real_tools(Arena *arena, const BackendInputs *inputs) {
    const Toolchain *toolchain = &inputs->toolchain;
    const char *cuda_home = pairs_get(inputs->setting, "CUDA_HOME");
    const char *c_compiler = c_compiler_beside(arena, toolchain->compiler->path);

    PairList tools = {0};
    PUSH(arena, tools, (Pair){pairs_get(inputs->setting, "CXX"), toolchain->compiler->path});
    if (c_compiler)
        PUSH(arena, tools, (Pair){pairs_get(inputs->setting, "CC"), c_compiler});
    if (toolchain->toolkit) {
        PUSH(arena, tools,
             (Pair){path_join(arena, cuda_home, "bin/nvcc"), toolchain->toolkit->nvcc});
        PUSH(arena, tools, (Pair){cuda_home, toolchain->toolkit->root});
    }
    return tools;
}

bool paths_name_real_tools(const Session *session, const Configured *configured) {
    Arena *arena = session->arena;
    const char *stage = configured->stage.folder;
    PairList tools = real_tools(arena, &configured->backend->inputs);
    const char *stand_ins = path_parent(arena, path_parent(arena, tools.items[0].key));

    StrList files = files_holding_path(arena, stage, stand_ins);
    EACH (file, files) {
        const char *path = path_join(arena, stage, *file);
        size_t size;
        struct stat status;
        const char *text = fs_read(arena, path, &size);
        if (!text || strlen(text) != size || stat(path, &status) != 0)
            continue;

        EACH (tool, tools)
            text = str_replace(arena, text, tool->key, tool->value);
        if (!fs_write(path, text, session->diags))
            return false;
        chmod(path, status.st_mode);
    }
    return true;
}

bool paths_need_real_tree(const Session *session, const Project *project,
                          const Configured *configured) {
    Arena *arena = session->arena;
    if (configured->in_place || !is_users_folder(arena, project))
        return false;

    StrList files =
        files_holding_path(arena, configured->stage.folder, copy_top(arena, configured->work));
    if (!files.count)
        return false;

    SAY(session->diags, LEVEL_NOTE,
        "%s holds the path of the folder that it was built in, so the project is built in %s "
        "itself, as by pip",
        files.items[0], project->folder);
    fs_write(path_join(arena, configured->work, REAL_TREE_FILE), "",
             &(Diagnostics){.arena = arena});
    return true;
}

bool paths_needed_real_tree(Arena *arena, const char *work) {
    return fs_has(arena, work, REAL_TREE_FILE);
}
