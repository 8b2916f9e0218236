#include "foreign/setting.h"

#include "base/path.h"
#include "base/shell.h"
#include "compile/policy.h"
#include "foreign/cuda_home.h"
#include "format/sha256.h"
#include "os/fs.h"
#include "os/home.h"
#include "os/process.h"
#include "os/python.h"
#include "resolve/cpu.h"
#include "store/key.h"

#include <stdlib.h>

#define FOLDER_PREFIX "extbuild-jit-"

/* This path is in each command of a JIT build, so Ninja builds again when it changes. It is the
 * same on the machine that fills a cache and on the one that uses it. */
static const char *folder_for(Arena *arena, const SettingInputs *inputs) {
    const Facts *facts = inputs->facts;
    Key key = key_for_target(arena, facts, inputs->rules);
    key_add_tools(&key, inputs->toolchain);
    key_add_variables(&key, STRS(arena, "NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS"));
    key_add(&key, "toolchain", toolchain_identity(arena, facts, inputs->toolchain));
    key_add(&key, "environment", facts->python.prefix);
    key_add(&key, "torch's folder", facts->torch.folder);
    key_add(&key, "--exact", inputs->exact ? "" : NULL);
    key_add(&key, "--audit", inputs->audit ? "" : NULL); /* or earlier builds would go unseen */
    key_add(&key, "CPU level", inputs->cpu ? inputs->cpu->name : NULL);
    return home_in(arena, HOME_JIT, str_fmt(arena, "" FOLDER_PREFIX "%.16s", key_hash(&key)));
}

/* torch judges a compiler by its name. */
static const char *stand_in_path(Arena *arena, const CompilePolicy *policy, bool for_c) {
    static const char *const names[2][2] = {{"g++", "gcc"}, {"clang++", "clang"}};
    return str_fmt(arena, "%s/host/%s", policy->folder,
                   names[str_eq(policy->family, "clang")][for_c]);
}

static bool write_stand_ins(const CompilePolicy *policy, Diagnostics *diags) {
    Arena *arena = diags->arena;
    PairList tools = {0};
    PUSH(arena, tools, (Pair){stand_in_path(arena, policy, false), "host"});
    PUSH(arena, tools, (Pair){"host/c++", "host"});
    if (policy->c_compiler) {
        PUSH(arena, tools, (Pair){stand_in_path(arena, policy, true), "cc"});
        PUSH(arena, tools, (Pair){"host/cc", "cc"});
    }
    if (policy->nvcc)
        PUSH(arena, tools, (Pair){"cuda/bin/nvcc", "nvcc"});

    EACH (tool, tools) {
        StrList call =
            STRS(arena, process_self(arena), "internal-tool", policy->folder, tool->value);
        const char *script = str_fmt(arena, "#!/bin/sh\nexec %s \"$@\"\n", shell_join(arena, call));
        if (!fs_write_script(path_join(arena, policy->folder, tool->key), script, diags))
            return false;
    }
    return true;
}

static bool write_folder(const SettingInputs *inputs, const CompilePolicy *policy,
                         Diagnostics *diags) {
    Arena *arena = diags->arena;
    const Toolchain *toolchain = inputs->toolchain;
    RepairList repairs = {0};
    EACH (repair, inputs->rules->repairs)
        PUSH(arena, repairs, repair);

    StrList call = STRS(arena, process_self(arena), "internal-ninja", inputs->ninja);
    const char *ninja = str_fmt(arena, "#!/bin/sh\nexec %s \"$@\"\n", shell_join(arena, call));
    return fs_write_script(path_join(arena, policy->folder, "bin/ninja"), ninja, diags) &&
           python_write_startup(path_join(arena, policy->folder, "python"), diags) &&
           (!toolchain->toolkit ||
            cuda_home_write(inputs->facts, toolchain->toolkit, policy->cuda_home, diags)) &&
           write_stand_ins(policy, diags) &&
           policy_write(policy, toolchain->compiler, repairs, diags);
}

static Pair prepended(Arena *arena, const char *variable, StrList folders) {
    StrList list = strs_concat(arena, folders, (StrList){0}),
            present = str_split(arena, getenv(variable), ":");
    EACH (folder, present)
        strs_add_new(arena, &list, *folder);
    return (Pair){variable, strs_join(arena, list, ":")};
}

static const char *cmake_architectures(Arena *arena, ArchList list) {
    StrList names = {0};
    EACH (arch, list)
        PUSH(arena, names,
             str_fmt(arena, "%s%s", arch_name(arena, *arch), arch->ptx ? "" : "-real"));
    return strs_join(arena, names, ";");
}

/* torch's JIT keeps its builds here, and knows only of their sources and flags. They may take
 * -march=native, and the nodes of a cluster share a home folder. */
static const char *extensions_folder(Arena *arena, const Facts *facts, const char *folder) {
    const char *cpu = short_hash(arena, strs_join(arena, facts->machine.cpu_flags, " "));
    const char *own_cache = getenv("TORCH_EXTENSIONS_DIR");
    if (str_empty(own_cache))
        return str_fmt(arena, "%s/extensions/%.8s", folder, cpu);
    return str_fmt(arena, "%s/%s-%.8s", own_cache, path_name(folder), cpu);
}

static PairList variables_for(Arena *arena, const SettingInputs *inputs,
                              const CompilePolicy *policy) {
    const Toolchain *toolchain = inputs->toolchain;
    const char *folder = policy->folder, *cuda = policy->cuda_home;
    const char *by_name = inputs->every_compiler ? path_join(arena, folder, "host") : NULL;
    PairList env = {0};
    PUSH(arena, env, (Pair){"CXX", stand_in_path(arena, policy, false)});
    /* Else torch puts any ccache that it finds before our stand-ins. That preprocesses each file
     * once more, and knows a stand-in only by its size and date. */
    PUSH(arena, env, (Pair){"TORCH_NO_COMPILER_WRAPPER", "1"});
    if (policy->c_compiler)
        PUSH(arena, env,
             (Pair){"CC", by_name ? stand_in_path(arena, policy, true) : policy->c_compiler});
    PUSH(arena, env,
         (Pair){"TORCH_EXTENSIONS_DIR", extensions_folder(arena, inputs->facts, folder)});
    PUSH(arena, env,
         prepended(arena, "PATH",
                   STRS(arena, by_name, path_join(arena, folder, "bin"),
                        cuda ? path_join(arena, cuda, "bin") : NULL)));
    PUSH(arena, env,
         prepended(arena, "PYTHONPATH", STRS(arena, path_join(arena, folder, "python"))));
    PUSH(arena, env,
         prepended(arena, "CMAKE_PREFIX_PATH",
                   STRS(arena, path_join(arena, inputs->facts->torch.folder, "share/cmake"))));
    if (!cuda)
        return env;
    StrList homes = STRS(arena, "CUDA_HOME", "CUDA_PATH", "CUDAToolkit_ROOT");
    EACH (name, homes)
        PUSH(arena, env, (Pair){*name, cuda});
    PUSH(arena, env, (Pair){"CUDACXX", path_join(arena, cuda, "bin/nvcc")});
    PUSH(arena, env, (Pair){"CUDAHOSTCXX", toolchain->compiler->path});
    PUSH(arena, env,
         (Pair){"CUDAARCHS", cmake_architectures(arena, toolchain->architectures.list)});
    ArchList accepted = arch_list_for_builder(arena, inputs->rules, &inputs->facts->torch,
                                              toolchain->toolkit, toolchain->architectures.list);
    PUSH(arena, env, (Pair){"TORCH_CUDA_ARCH_LIST", arch_list_for_torch(arena, accepted)});
    return env;
}

bool setting_prepare(const SettingInputs *inputs, PairList *out, Diagnostics *diags) {
    Arena *arena = diags->arena;
    const Toolkit *toolkit = inputs->toolchain->toolkit;
    const char *folder = folder_for(arena, inputs);
    CompilePolicy policy =
        policy_for(arena, inputs->facts, inputs->rules, inputs->toolchain, folder, inputs->exact);
    if (inputs->cpu) {
        const CpuLevel *cpu =
            cpu_for_compiler(arena, inputs->rules, inputs->cpu, inputs->toolchain->compiler);
        policy.cpu = cpu->name;
        policy.cpu_flags = cpu->flags;
    }
    if (toolkit) {
        policy.places.kernel_flags =
            places_for(arena, inputs->facts, inputs->rules, inputs->toolchain, NULL, NULL)
                .kernel_flags;
        policy.cuda_home = path_join(arena, folder, "cuda");
        policy.run_paths = cuda_home_run_paths(arena, inputs->facts, toolkit);
        PUSH(arena, policy.library_headers, path_join(arena, policy.cuda_home, "include"));
    }

    int lock = fs_lock(path_join(arena, folder, "lock"), diags);
    bool written = lock >= 0 && write_folder(inputs, &policy, diags);
    fs_touch(folder);
    fs_unlock(lock);
    *out = variables_for(arena, inputs, &policy);
    return written;
}

void setting_forget(Arena *arena) {
    StrList names = STRS(arena, "CC", "CXX", "CUDA_HOME", "CUDA_PATH", "CUDAToolkit_ROOT",
                         "CUDACXX", "PATH", "PYTHONPATH", "TORCH_EXTENSIONS_DIR");
    EACH (name, names) {
        if (!str_has(getenv(*name), "/" FOLDER_PREFIX))
            continue;
        StrList folders = str_split(arena, getenv(*name), ":"), kept = {0};
        EACH (folder, folders) {
            if (str_starts(path_name(*folder), FOLDER_PREFIX)) /* below the user's own cache */
                PUSH(arena, kept, path_parent(arena, *folder));
            else if (!str_has(*folder, "/" FOLDER_PREFIX))
                PUSH(arena, kept, *folder);
        }
        if (kept.count)
            setenv(*name, strs_join(arena, kept, ":"), 1);
        else
            unsetenv(*name);
    }
}
