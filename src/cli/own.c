/* The route of a build that no recipe can express: the project's own tools do the work, with our
 * stand-ins for their compilers, and the modules are found in the wheel that they make. */
#include "cli/job.h"

#include "base/path.h"
#include "cli/timing.h"
#include "diagnose/distribution.h"
#include "diagnose/linking.h"
#include "os/fs.h"
#include "verify/kernels.h"

#include <stdlib.h>

/* The staged libraries that Python or torch would load. */
static StrList staged_modules(const Job *job) {
    Arena *arena = job->arena;
    StrList files = fs_walk(arena, job->stage.folder), modules = {0};
    EACH (file, files) {
        ElfFile elf;
        if (str_ends(*file, ".so") &&
            elf_read(arena, path_join(arena, job->stage.folder, *file), &elf) &&
            (links_to_torch(&job->rules, &elf) ||
             command_has(elf.exports, STRS(arena, "PyInit_*"))))
            PUSH(arena, modules, *file);
    }
    return modules;
}

void job_warn_of_prebuilt(Job *job) {
    StrList files = staged_modules(job), built = {0};
    EACH (module, job->plan.modules)
        PUSH(job->arena, built, module->file);
    EACH (file, files)
        if (!strs_has(built, *file))
            SAY(job->diags, LEVEL_WARNING,
                "%s comes prebuilt and is not verified; check it with 'extbuild doctor'", *file);
}

/* A module that is all for one kind of GPU is not held to the others. */
static ArchList expected_architectures(const Job *job, const char *path) {
    DeviceImages images = kernels_in(job->arena, path);
    ArchList list = {0};
    bool general = false;
    EACH (image, images)
        general |= !image->specific;
    EACH (arch, job->toolchain.architectures.list)
        if (general && arch->machine_code)
            PUSH(job->arena, list, (Arch){arch->sm, arch->suffix, .machine_code = true});
    return list;
}

static bool find_modules(Job *job) {
    Arena *arena = job->arena;
    StrList files = staged_modules(job), names = {0};
    bool has_kernels = false;
    EACH (file, files) {
        const char *path = path_join(arena, job->stage.folder, *file);
        PUSH(arena, job->plan.modules,
             (PlannedModule){module_name_of(arena, *file), *file, path,
                             .architectures = expected_architectures(job, path)});
        PUSH(arena, names, module_name_of(arena, *file));
    }
    StrList libraries = fs_walk(arena, job->stage.folder);
    EACH (file, libraries)
        has_kernels |= str_has(*file, ".so") &&
                       kernels_in(arena, path_join(arena, job->stage.folder, *file)).count;
    return job_check_built_modules(job, names, has_kernels);
}

static int jobs_within_memory(const Job *job) {
    uint64_t each = (uint64_t)job->rules.lean_settings.exact_megabytes << 20,
             most = job_memory(job) / each;
    return most >= (uint64_t)job_count(job) ? job_count(job) : most ? (int)most : 1;
}

bool job_fetch_own_helpers(Job *job) {
    Derivation derivation = job_derivation(job);
    return job_setting(job, &derivation.own_setting) &&
           derive_own_helpers(job->arena, &derivation, &job->stage.requirements, job->diags);
}

bool job_make_by_own_build(Job *job) {
    Arena *arena = job->arena;
    Derivation derivation = job_derivation(job);
    if (!job_setting(job, &derivation.own_setting))
        return false;
    const char *count = str_fmt(arena, "%d", jobs_within_memory(job));
    PUSH(arena, derivation.own_setting, (Pair){"MAX_JOBS", count});
    PUSH(arena, derivation.own_setting, (Pair){"CMAKE_BUILD_PARALLEL_LEVEL", count});
    SAY(job->diags, LEVEL_NOTE, "running its own build, up to %s files at a time", count);
    timing_stage(job, "the project's own build");
    if (!derive_by_own_build(arena, &derivation, &job->derived, job->diags) ||
        !stage_from_wheel(arena, job->derived.wheel, path_join(arena, job->work, "stage"),
                          &job->stage, job->diags) ||
        !find_modules(job) || !job_can_deliver(job))
        return false;
    SAY(job->diags, LEVEL_NOTE, "verifying");
    timing_stage(job, "check the files");
    return verify_files(arena, &job->facts, &job->plan, job->stage.folder, &job->verification,
                        job->diags);
}
