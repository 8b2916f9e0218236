#include "verify/verify.h"

#include "base/path.h"
#include "base/version.h"
#include "format/fatbin.h"
#include "os/process.h"
#include "verify/loader.h"

#include <ctype.h>

#define DRIVER_LIBRARY "libcuda.so.1"
enum { SYMBOLS_SHOWN = 5 };

typedef struct {
    Arena *arena;
    const Facts *facts;
    const PlannedModule *module;
    ElfFile file;
    Loader *loader;
    StrList loaded_before; /* files of the same package */
    bool lacks_driver;
    Diagnostics *diags;
} Check;

static bool check_libraries(Check *check) {
    Arena *arena = check->arena;
    const char *installed =
        path_join(arena, check->facts->python.site_packages, check->module->file);
    StrList missing = loader_add_needed(
        check->loader, &check->file,
        STRS(arena, path_parent(arena, check->file.path), path_parent(arena, installed)));
    check->lacks_driver =
        strs_has(check->file.needed, DRIVER_LIBRARY) && !check->facts->driver.library;
    EACH (name, missing)
        if (!str_eq(*name, DRIVER_LIBRARY))
            return FAIL(check->diags, STATUS_FAILED, "missing-library",
                        .what = str_fmt(arena, "%s needs %s, which this Python would not find",
                                        check->module->name, *name),
                        .fix = "install that library, or add -Wl,-rpath,FOLDER to LDFLAGS");
    return true;
}

/* The facts may be another machine's, with older libraries than the ones here. */
static bool exceeds_facts(Arena *arena, const Facts *facts, const char *version) {
    const char *family = str_fmt(arena, "%s_", str_until(arena, version, "_"));
    const char *offered = str_eq(family, "GLIBC_")     ? facts->machine.glibc
                          : str_eq(family, "GLIBCXX_") ? facts->runtime.glibcxx
                                                       : NULL;
    EACH (newest, facts->runtime.versions)
        offered = str_starts(*newest, family) ? *newest + strlen(family) : offered;
    return offered && version_compare(str_after(version, "_"), offered) > 0;
}

static bool check_versions(const Check *check) {
    Arena *arena = check->arena;
    EACH (need, check->file.needed_versions) {
        const ElfFile *library = map_get(&check->loader->by_name, need->key);
        if (!library || (strs_has(library->versions, need->value) &&
                         !exceeds_facts(arena, check->facts, need->value)))
            continue;
        return FAIL(check->diags, STATUS_FAILED, "library-version",
                    .what = str_fmt(arena, "%s needs %s, which the target's %s lacks",
                                    check->module->name, need->value, need->key),
                    .why = str_fmt(arena, "the copy that this Python loads is %s", library->path),
                    .fix = "choose an older compiler with --cxx, or update that library");
    }
    return true;
}

static const char *demangled(Arena *arena, StrList symbols) {
    Outcome outcome =
        process_run(arena, &(Command){.argv = strs_concat(arena, STRS(arena, "c++filt"), symbols)});
    return outcome.ok ? outcome.output : strs_join(arena, symbols, "\n");
}

static bool check_symbols(const Check *check) {
    Arena *arena = check->arena;
    StrList undefined = {0}, of_package = {0};
    ElfFile earlier;
    EACH (path, check->loaded_before)
        if (elf_read(arena, *path, &earlier))
            strs_extend(arena, &of_package, earlier.exports);
    EACH (symbol, check->file.imports) {
        bool of_driver = check->lacks_driver && str_starts(symbol->name, "cu") &&
                         isupper((unsigned char)symbol->name[2]);
        if (!symbol->weak && !of_driver && !map_has(&check->loader->symbols, symbol->name) &&
            !strs_has(of_package, symbol->name))
            PUSH(arena, undefined, symbol->name);
    }
    if (!undefined.count)
        return true;
    return FAIL(
        check->diags, STATUS_FAILED, "undefined-symbol",
        .what = str_fmt(
            arena,
            "%s would fail at import: nothing that this Python loads defines %zu of its symbols",
            check->module->name, undefined.count),
        .why = demangled(
            arena, strs_from(arena, undefined.items,
                             undefined.count < SYMBOLS_SHOWN ? undefined.count : SYMBOLS_SHOWN)),
        .fix = "add the source file or library that defines them; for std:: names, choose an older "
               "compiler with --cxx");
}

static bool has_image(DeviceImages images, int sm, bool ptx) {
    EACH (image, images)
        if (image->sm == sm && image->ptx == ptx)
            return true;
    return false;
}

static bool check_device_code(const Check *check) {
    Arena *arena = check->arena;
    size_t size;
    const unsigned char *bytes = elf_read_section(arena, check->file.path, ".nv_fatbin", &size);
    DeviceImages images = fatbin_images(arena, bytes, size);
    EACH (arch, check->module->architectures) {
        if ((!arch->machine_code || has_image(images, arch->sm, false)) &&
            (!arch->ptx || has_image(images, arch->sm, true)))
            continue;
        StrList held = {0};
        EACH (image, images)
            PUSH(arena, held, str_fmt(arena, "%s_%d", image->ptx ? "compute" : "sm", image->sm));
        return FAIL(check->diags, STATUS_FAILED, "device-code",
                    .what = str_fmt(arena, "%s lacks code for sm_%s", check->module->name,
                                    arch_name(arena, *arch)),
                    .why = str_fmt(arena, "it holds %s",
                                   str_or(strs_join(arena, held, ", "), "no device code")),
                    .fix = "look for an nvcc flag that changes its output, such as -rdc; --dry-run "
                           "shows the flags");
    }
    return true;
}

static bool check_module(Check *check, const char *stage, Verification *out) {
    Arena *arena = check->arena;
    const PlannedModule *module = check->module;
    if (!elf_read(arena, path_join(arena, stage, module->file), &check->file))
        return FAIL(check->diags, STATUS_FAILED, "missing-module",
                    .what = str_fmt(arena, "the build left no shared library for %s", module->name),
                    .fix = str_fmt(arena, "remove %s and run again", module->output));
    if (!check_libraries(check) || !check_versions(check) || !check_symbols(check) ||
        !check_device_code(check))
        return false;
    const char *init =
        str_fmt(arena, "PyInit_%s", path_name(str_replace(arena, module->name, ".", "/")));
    if (strs_has(check->file.exports, init))
        PUSH(arena, out->with_init, module->name);
    EACH (symbol, check->file.exports)
        if (str_starts(*symbol, "PyInit_") && !strs_has(out->with_init, module->name))
            return FAIL(check->diags, STATUS_FAILED, "module-name",
                        .what = str_fmt(arena, "%s would fail at import: it defines %s, not %s",
                                        module->name, *symbol, init),
                        .fix = "name it PYBIND11_MODULE(TORCH_EXTENSION_NAME, ...), or rename the "
                               "module to match");
    if (check->lacks_driver) {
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
