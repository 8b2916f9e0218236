#include "compile/policy.h"

#include "base/embedded.h"
#include "base/path.h"
#include "base/shell.h"
#include "compile/bundle.h"
#include "format/sha256.h"
#include "os/document.h"
#include "os/fs.h"
#include "os/process.h"
#include "plan/link.h"
#include "plan/lto.h"
#include "plan/reconcile.h"
#include "plan/requested.h"
#include "probe/probe.h"
#include "resolve/limits.h"

#define POLICY_FILE "policy.json"

static const Field place_fields[] = {FIELDS(Places, links, host_flags, kernel_flags)};
static const Field fields[] = {
    REQUIRED_FIELDS(CompilePolicy, compiler),
    FIELDS(CompilePolicy, c_compiler, family, nvcc, cuda_version, borrowed_headers),
    FIELDS(CompilePolicy, exact, bundle, script_stem, torch_headers, library_headers),
    FIELDS(CompilePolicy, keeps_prefixes, shares_runtime),
    RECORD_FIELD(CompilePolicy, places, place_fields),
    FIELDS(CompilePolicy, keeps_line_paths, std, cpu, cpu_flags, macros, link_flags, repairs),
    FIELDS(CompilePolicy, architectures, nvcc_architectures, cuda_home, run_paths),
    FIELDS(CompilePolicy, gpus, optional_gpus, gpus_guessed, misplaced_nvvm),
    FIELDS(CompilePolicy, gpu_library_folders, prefix_map),
};
static const Schema schema = SCHEMA(CompilePolicy, fields);

static const char *prefix_map_option(Arena *arena, const Facts *facts, const Rules *rules,
                                     const Toolchain *toolchain) {
    EACH (row, rules->place_flags)
        if (row->per_folder &&
            tools_in_ranges(arena, &row->when, facts, toolchain->compiler, toolchain->toolkit))
            return row->per_folder;
    return NULL;
}

CompilePolicy policy_for(Arena *arena, const Facts *facts, const Rules *rules,
                         const Toolchain *toolchain, const char *folder, bool exact) {
    const Compiler *compiler = toolchain->compiler;
    const Torch *torch = &facts->torch;
    /* A compiler cache may know a script by its name alone. */
    const char *tools = str_fmt(arena, "%s %s %s", program_identity,
                                compiler_title(arena, compiler), str_or(compiler->glibc, ""));
    CompilePolicy policy = {
        .folder = folder,
        .compiler = compiler->path,
        .c_compiler = c_compiler_beside(arena, compiler->path),
        .family = compiler->family,
        .exact = exact,
        .script_stem = str_fmt(arena, "host-%.8s", short_hash(arena, tools)),
        .bindings_header = rules->lean_settings.bindings.header,
        .least_files_for_prefixes = rules->lean_settings.least_files_for_prefixes,
        .least_modules_for_runtime = rules->lean_settings.least_modules_for_runtime,
        .torch_headers = torch->include_dirs,
        .std = torch->std,
        .macros = torch_macros(arena, torch),
        .gpu_library_folders = gpu_library_folders(arena, facts, toolchain),
        .prefix_map = prefix_map_option(arena, facts, rules, toolchain)};

    if (torch->include_dirs.count)
        policy.bundle = bundle_folder(arena, torch->include_dirs.items[0]);
    policy.library_headers = STRS(arena, policy.bundle, path_join(arena, folder, "repairs"));
    strs_extend(arena, &policy.library_headers, torch->include_dirs);
    strs_extend(arena, &policy.library_headers, torch->cuda_include_dirs);
    strs_extend(arena, &policy.library_headers, facts->python.include_dirs);

    RepairUses standing = standing_repairs(arena, facts, rules, toolchain);
    EACH (use, standing)
        PUSH(arena, policy.repairs, use->repair);
    if (compiler->sysroot) {
        policy.borrowed_headers = path_join(arena, folder, "system");
        policy.link_flags = system_library_flags(arena, &facts->machine);
    }
    if (toolchain->toolkit) {
        policy.nvcc = toolchain->toolkit->nvcc;
        policy.cuda_version = toolchain->toolkit->version;
        policy.architectures = arch_list_names(arena, toolchain->architectures.list);
        policy.gpus = arch_list_names(arena, toolchain->architectures.gpus);
        policy.optional_gpus = arch_list_names(arena, toolchain->architectures.optional);
        policy.gpus_guessed = toolchain->architectures.is_guess;
        policy.misplaced_nvvm = misplaced_nvvm(arena, toolchain->toolkit);
        policy.nvcc_architectures = toolchain->toolkit->architectures;
        strs_extend(arena, &policy.library_headers, toolchain->toolkit->include_dirs);
        /* nvcc reaches the same headers by a path of its own, and then names them by it. */
        const char *root = path_parent(arena, path_parent(arena, fs_real(arena, policy.nvcc)));
        strs_extend(arena, &policy.library_headers, fs_glob(arena, root, "targets/*/include"));
    }
    return policy;
}

void policy_fit_plan(CompilePolicy *policy, const Plan *plan) {
    size_t files = 0;
    EACH (module, plan->modules)
        files += module->units.count;

    /* A build in place is one whose files are about to be edited. */
    bool is_in_place = policy->keeps_line_paths;
    policy->keeps_prefixes = is_in_place || files >= (size_t)policy->least_files_for_prefixes;
    policy->shares_runtime = plan->modules.count >= (size_t)policy->least_modules_for_runtime;
}

const char *policy_host_script(Arena *arena, const CompilePolicy *policy, Passes passes) {
    return str_fmt(arena, "%s%s%s", policy->script_stem, passes & PASS_LEAN ? "-lean" : "",
                   passes & PASS_HIDE_PLACES ? "-placeless" : "");
}

/* Each of nvcc's passes ends with `-o NAME.ii`, and its host compile with `-o NAME.o`. */
static const char *host_script(Arena *arena, const CompilePolicy *policy, Passes passes) {
    const char *compiler = shell_quote(arena, policy->compiler);
    const char *embed = "case $last in *.o) \"$here/extbuild\" internal-embed \"$@\" ;; esac\n";
    return str_fmt(arena,
                   "#!/bin/sh\n"
                   "here=${0%%/*}\n"
                   "for last; do :; done\n"
                   "%s"
                   "case $last in *.ii) ;; *) exec %s \"$@\" ;; esac\n"
                   "%s \"$@\" && exec \"$here/extbuild\" internal-rewrite \"$here\" %d \"$last\"\n",
                   passes & PASS_LEAN ? embed : "", compiler, compiler, (int)passes);
}

/* Lending all of /usr/include would let `__has_include` find parts of a newer glibc. */
static bool lend_system_headers(const char *sysroot, const char *folder, Diagnostics *diags) {
    Arena *arena = diags->arena;
    StrList own = fs_list(arena, path_join(arena, sysroot, "usr/include"));
    StrList paths = strs_concat(arena, fs_glob(arena, "/usr/local/include", "*"),
                                fs_glob(arena, "/usr/include", "*"));
    EACH (path, paths) {
        const char *link = path_join(arena, folder, path_name(*path));
        if (!strs_has(own, path_name(*path)) && fs_exists(*path) && !fs_exists(link) &&
            !fs_link(*path, link, diags))
            return false;
    }
    return true;
}

/* nvcc takes the folder of the link by which it is called for its own. */
static bool write_lto_toolkit(const CompilePolicy *policy, Diagnostics *diags) {
    Arena *arena = diags->arena;
    const char *real = path_parent(arena, path_parent(arena, policy->nvcc));
    const char *root = path_join(arena, policy->folder, LTO_TOOLKIT);
    StrList patterns =
        STRS(arena, "bin/*", "nvvm/bin", "nvvm/libdevice", "include", "lib", "lib64", "targets");
    EACH (pattern, patterns) {
        StrList paths = fs_glob(arena, real, *pattern);
        EACH (path, paths)
            if (!fs_link(*path, path_join(arena, root, path_below(*path, real)), diags))
                return false;
    }
    return fs_link(policy->misplaced_nvvm, path_join(arena, root, "nvvm/lib64/libnvvm.so"), diags);
}

bool policy_write(const CompilePolicy *policy, const Compiler *compiler, RepairList repairs,
                  Diagnostics *diags) {
    Arena *arena = diags->arena;
    const char *folder = policy->folder;
    EACH (link, policy->places.links)
        if (*link->value && !fs_link(link->key, path_join(arena, folder, link->value), diags))
            return false;
    for (Passes passes = PASS_NONE; passes <= PASS_BOTH; passes++)
        if (!fs_write_script(path_join(arena, folder, policy_host_script(arena, policy, passes)),
                             host_script(arena, policy, passes), diags))
            return false;

    const char *include = str_fmt(arena, "#include <%s>\n", policy->bindings_header);
    if (!fs_write(path_join(arena, folder, RUNTIME_SOURCE), include, diags))
        return false;

    EACH (repair, repairs)
        EACH (file, (*repair)->files)
            if (!fs_write(path_join(arena, repair_folder(arena, folder, *repair), file->key),
                          file->value, diags))
                return false;
    if (compiler->sysroot &&
        !lend_system_headers(compiler->sysroot, policy->borrowed_headers, diags))
        return false;
    if (policy->misplaced_nvvm && !write_lto_toolkit(policy, diags))
        return false;

    return fs_link(process_self(arena), path_join(arena, folder, "extbuild"), diags) &&
           document_save(path_join(arena, folder, POLICY_FILE), &schema, policy, diags);
}

bool policy_read(const char *folder, CompilePolicy *out, Diagnostics *diags) {
    Arena *arena = diags->arena;
    if (!document_recall(arena, path_join(arena, folder, POLICY_FILE), &schema, out))
        return FAIL(diags, STATUS_FAILED, "jit",
                    .what = str_fmt(arena, "the settings in %s are gone", folder),
                    .fix = "run the extbuild command again, be it a build, run or env");
    out->folder = folder;
    return true;
}
