#include "verify/verify.h"

#include "base/path.h"
#include "os/demangle.h"
#include "verify/kernels.h"
#include "verify/links.h"

enum { SYMBOLS_SHOWN = 5 };

typedef struct {
    Arena *arena;
    const Facts *facts;
    const PlannedModule *module;
    Loader *loader;
    StrList loaded_before; /* files of the same package */
    Diagnostics *diags;
} Check;

static bool check_libraries(const Check *check, const Links *links) {
    EACH (missing, links->closure.missing)
        return FAIL(check->diags, STATUS_FAILED, "missing-library",
                    .what = str_fmt(check->arena, "%s needs %s, which this Python would not find",
                                    check->module->name, missing->key),
                    .fix = "install that library, or add -Wl,-rpath,FOLDER to LDFLAGS");
    return true;
}

static bool check_versions(const Check *check, const Links *links) {
    Arena *arena = check->arena;
    EACH (lacked, links->versions)
        return FAIL(check->diags, STATUS_FAILED, "library-version",
                    .what = str_fmt(arena, "%s needs %s, which the target's %s lacks",
                                    check->module->name, lacked->version, lacked->name),
                    .why = lacked->copy ? str_fmt(arena, "the copy that this Python loads is %s",
                                                  lacked->copy->file.path)
                                        : NULL,
                    .fix = "choose an older compiler with --cxx, or update that library");
    return true;
}

static bool check_symbols(const Check *check, const Links *links) {
    Arena *arena = check->arena;
    StrList shown = {0};
    EACH (symbol, links->symbols)
        if (shown.count < SYMBOLS_SHOWN)
            PUSH(arena, shown, demangle(arena, *symbol));
    return !shown.count || FAIL(check->diags, STATUS_FAILED, "undefined-symbol",
                                .what = str_fmt(arena,
                                                "%s would fail at import: nothing that this Python "
                                                "loads defines %zu of its symbols",
                                                check->module->name, links->symbols.count),
                                .why = strs_join(arena, shown, "\n"),
                                .fix = "add the source file or library that defines them; for "
                                       "std:: names, choose an older "
                                       "compiler with --cxx");
}

static Links inspect(const Check *check, Library *file) {
    Arena *arena = check->arena;
    LibraryList shared = {0};
    EACH (path, check->loaded_before) {
        Library *earlier = library_read(arena, *path);
        if (earlier)
            PUSH(arena, shared, earlier);
    }
    PUSH(arena, file->origins,
         path_parent(arena,
                     path_join(arena, check->facts->python.site_packages, check->module->file)));
    return links_inspect(check->loader, check->facts, file, check->loaded_before, shared);
}

static bool has_image(DeviceImages images, int sm, bool ptx) {
    EACH (image, images)
        if (image->sm == sm && image->ptx == ptx)
            return true;
    return false;
}

static bool check_device_code(const Check *check, const char *path) {
    Arena *arena = check->arena;
    DeviceImages images = kernels_in(arena, path);
    EACH (arch, check->module->architectures) {
        if ((!arch->machine_code || has_image(images, arch->sm, false)) &&
            (!arch->ptx || has_image(images, arch->sm, true)))
            continue;
        return FAIL(check->diags, STATUS_FAILED, "device-code",
                    .what = str_fmt(arena, "%s lacks code for sm_%s", check->module->name,
                                    arch_name(arena, *arch)),
                    .why = str_fmt(arena, "it holds %s", kernels_title(arena, images)),
                    .fix = "look for an nvcc flag that changes its output, such as -rdc; --dry-run "
                           "shows the flags");
    }
    return true;
}

static bool check_module(Check *check, const char *stage, Verification *out) {
    Arena *arena = check->arena;
    const PlannedModule *module = check->module;
    Library *library = library_read(arena, path_join(arena, stage, module->file));
    if (!library)
        return FAIL(check->diags, STATUS_FAILED, "missing-module",
                    .what = str_fmt(arena, "the build left no shared library for %s", module->name),
                    .fix = str_fmt(arena, "remove %s and run again", module->output));
    Links links = inspect(check, library);
    if (!check_libraries(check, &links) || !check_versions(check, &links) ||
        !check_symbols(check, &links) || !check_device_code(check, library->file.path))
        return false;
    const char *init =
        str_fmt(arena, "PyInit_%s", path_name(str_replace(arena, module->name, ".", "/")));
    if (strs_has(library->file.exports, init))
        PUSH(arena, out->with_init, module->name);
    EACH (symbol, library->file.exports)
        if (str_starts(*symbol, "PyInit_") && !strs_has(out->with_init, module->name))
            return FAIL(check->diags, STATUS_FAILED, "module-name",
                        .what = str_fmt(arena, "%s would fail at import: it defines %s, not %s",
                                        module->name, *symbol, init),
                        .fix = "name it PYBIND11_MODULE(TORCH_EXTENSION_NAME, ...), or rename the "
                               "module to match");
    if (links.lacks_driver) {
        PUSH(arena, out->need_driver, module->name);
        PUSH(arena, out->skipped,
             str_fmt(arena, "%s against the real CUDA driver: there is none here", module->name));
    }
    return true;
}

bool verify_files(Arena *arena, const Facts *facts, const Plan *plan, const char *stage,
                  Verification *out, Diagnostics *diags) {
    Loader loader = loader_for(arena, facts);
    EACH (module, plan->modules) {
        Check check = {arena,
                       facts,
                       module,
                       .loader = &loader,
                       .loaded_before = plan_files_loaded_before(arena, plan, module, stage),
                       .diags = diags};
        if (!check_module(&check, stage, out)) {
            out->failed = module;
            return false;
        }
    }
    return true;
}
