#include "diagnose/examine.h"

#include "base/path.h"
#include "base/shell.h"
#include "base/version.h"
#include "build/waiting_record.h"
#include "diagnose/stale.h"
#include "os/fs.h"
#include "verify/contents.h"
#include "verify/linking.h"

#include <ctype.h>
#include <stdlib.h>

static bool fails_check(Arena *arena, const PackageCheck *check, const Diagnosis *diagnosis) {
    const Distribution *distribution = diagnosis->distribution;
    if (!distribution->version || !str_same_name(arena, check->name, distribution->name))
        return false;
    EACH (requirement, distribution->requirements)
        if (strs_any_glob(check->requires, *requirement))
            return true;
    return (check->version && version_in_range(distribution->version, check->version)) ||
           (check->without_modules && !diagnosis->result.modules.count);
}

static void check_package(const Verifier *verifier, Diagnosis *diagnosis) {
    EACH (check, verifier->rules->package_checks) {
        if (!fails_check(verifier->arena, check, diagnosis))
            continue;
        Finding finding = finding_fault(FINDING_KNOWN_PACKAGE, check->cause);
        finding.version = diagnosis->distribution->version;
        PUSH(verifier->arena, diagnosis->result.findings, finding);
        diagnosis->check = check;
        return;
    }
}

/* Python looks in the script's folder and in PYTHONPATH before it looks at what is installed. */
static void check_shadow(Arena *arena, const FoundModule *module, FindingList *findings) {
    const char *package = str_until(arena, module->name, ".");
    StrList folders =
        strs_concat(arena, STRS(arena, "."), str_split(arena, getenv("PYTHONPATH"), ":"));
    EACH (folder, folders) {
        const char *root = fs_real(arena, *folder), *source = path_join(arena, root, package);
        if (!str_has(module->file, "/") || fs_has(arena, root, module->file))
            return;
        if (!fs_has(arena, source, "__init__.py"))
            continue;

        const char *way_out = folder == folders.items ? "run Python from another folder"
                                                      : "take that folder off PYTHONPATH";
        PUSH(arena, *findings,
             (Finding){FINDING_SHADOWED, .fault = true, .module = module->name,
                       .file = module->file,
                       .cause = str_fmt(arena,
                                        "'import %s' finds the source folder %s, which shadows the "
                                        "install and has no compiled modules",
                                        package, source),
                       .fix = str_fmt(arena, "%s, or build in place: extbuild -e %s", way_out,
                                      shell_quote(arena, root))});
        return;
    }
}

/* "24" for addon_torch24-cpu.so; "" when the name holds no version. */
static const char *torch_in_name(Arena *arena, const char *path) {
    const char *rest = path_name(path);
    while ((rest = str_after(rest, "torch")) && !isdigit((unsigned char)*rest))
        continue;
    return rest ? str_slice(arena, rest, strspn(rest, "0123456789")) : "";
}

/* Some packages hold a module for each torch, and load only the one that fits. */
static bool is_alternative_for_other_torch(const Verifier *verifier,
                                           const Distribution *distribution, const char *path) {
    Arena *arena = verifier->arena;
    const char *named = torch_in_name(arena, path), *version = verifier->facts->torch.version;
    if (!*named ||
        str_eq(named, str_fmt(arena, "%d%d", version_part(version, 0), version_part(version, 1))))
        return false;
    EACH (other, distribution->libraries)
        if (*torch_in_name(arena, *other) && !str_eq(torch_in_name(arena, *other), named))
            return true;
    return false;
}

static const char *without_digits(Arena *arena, const char *text) {
    return strs_join(arena, str_split(arena, text, "0123456789"), "");
}

/* ops_ffmpeg6.so beside ops_ffmpeg7.so, or attention_sm80.so beside attention_sm89.so. */
static bool is_one_of_a_series(Arena *arena, const Distribution *distribution, const char *path) {
    EACH (other, distribution->libraries)
        if (!str_eq(*other, path) &&
            str_eq(without_digits(arena, *other), without_digits(arena, path)))
            return true;
    return false;
}

/* Of a package that may have nothing to do with torch. A damaged file cannot show what it links. */
static bool is_worth_checking(const Verifier *verifier, const Distribution *distribution,
                              const char *path) {
    Arena scratch = {0};
    ElfFile file;
    ElfState state = elf_state(path, verifier->facts->machine.architecture);
    bool wanted = elf_read(&scratch, path, &file) && links_to_torch(verifier->rules, &file);
    if (state != ELF_LIBRARY)
        wanted |= has_module_suffix(&verifier->facts->python, path);
    if (state != ELF_LIBRARY && state != ELF_OTHER_MACHINE)
        wanted |= !str_starts(path_name(path), "lib") ||
                  distribution_requires(&scratch, distribution, "torch");
    arena_free(&scratch);
    return wanted;
}

static const char *file_of(const Distribution *distribution, const char *path) {
    return str_or(path_below(path, distribution->root), path);
}

static ExpectedModules expected_modules(const Verifier *verifier, const Diagnosis *diagnosis) {
    Arena *arena = verifier->arena;
    const Distribution *distribution = diagnosis->distribution;
    bool every_module = distribution->given || diagnosis->record;
    bool lone_file = distribution->given && !distribution->version;
    ExpectedModules modules = {0};
    EACH (path, distribution->libraries) {
        if (is_alternative_for_other_torch(verifier, distribution, *path) ||
            (!every_module && !is_worth_checking(verifier, distribution, *path)) ||
            (!lone_file && is_never_loaded(arena, &verifier->facts->python, *path)))
            continue;

        ExpectedModule module = {.file = file_of(distribution, *path),
                                 .alternative = !every_module ||
                                                is_one_of_a_series(arena, distribution, *path)};
        if (*module.file == '/') /* an editable install may have several roots */
            module.name = module_name_of(arena, path_name(*path));
        PUSH(arena, modules, module);
    }
    return modules;
}

/* The libraries of the package and of those that it requires, which its Python may load first. */
static StrList preloadable_for(Arena *arena, const Distribution *distribution,
                               DistributionList installed) {
    StrList paths = strs_concat(arena, distribution->libraries, (StrList){0});
    EACH (other, installed)
        if (other->libraries.count && !str_eq(other->name, "torch") &&
            distribution_requires(arena, distribution, other->name))
            strs_extend(arena, &paths, other->libraries);
    return paths;
}

static void check_record_format(Arena *arena, Diagnosis *diagnosis) {
    Diagnostics refusal = {.arena = arena};
    const char *folder = diagnosis->distribution->metadata;
    if (diagnosis->record || entry_check_format(folder, &refusal))
        return;

    const Problem *problem = refusal.problems.items;
    diagnosis->newer_record = true;
    PUSH(
        arena, diagnosis->result.findings,
        (Finding){FINDING_NEWER_RECORD, .fix = problem->fix,
                  .cause = str_fmt(arena, "its install record cannot be read: %s", problem->what)});
}

/* What a rebuild must keep, whatever state the files are in. */
static void list_extensions(const Verifier *verifier, Diagnosis *diagnosis) {
    Arena *arena = verifier->arena;
    const Distribution *distribution = diagnosis->distribution;
    if (diagnosis->record)
        EACH (module, diagnosis->record->modules)
            strs_add_new(arena, &diagnosis->extensions, module->name);

    EACH (module, diagnosis->result.modules) {
        if (!diagnosis->record)
            strs_add_new(arena, &diagnosis->extensions, module->name);
        EACH (arch, module->architectures)
            arch_list_add(arena, &diagnosis->architectures, *arch);
    }

    /* Also those of another Python, for after an upgrade the package may have no others. */
    const Python *python = &verifier->facts->python;
    EACH (path, distribution->libraries)
        if (!diagnosis->record &&
            (has_module_suffix(python, *path) || is_for_other_python(python, *path)))
            strs_add_new(arena, &diagnosis->extensions,
                         module_name_of(arena, str_or(path_below(*path, distribution->root),
                                                      path_name(*path))));
}

bool examine(Environment *environment, const Distribution *distribution, Diagnosis *out,
             Diagnostics *diags) {
    Verifier *verifier = &environment->verifier;
    Arena *arena = verifier->arena;
    bool is_installed = !distribution->given && distribution->metadata;
    *out = (Diagnosis){distribution};
    if (is_installed && distribution->libraries.count)
        out->record = record_of_install(arena, distribution->metadata);

    Stage stage = {distribution->root, distribution->metadata};
    Expected expected = {SCOPE_FOREIGN, expected_modules(verifier, out), environment->gpus};
    if (is_installed && expected.modules.count)
        check_record_format(arena, out);
    if (expected.modules.count || distribution->given) {
        FindingList of_record = out->result.findings;
        expected.preloadable = preloadable_for(arena, distribution, environment->installed);
        out->result = verify_files(verifier, &expected, &stage);
        EACH (finding, out->result.findings)
            PUSH(arena, of_record, *finding);
        out->result.findings = of_record;
    }
    check_package(verifier, out);
    list_extensions(verifier, out);
    stale_check(environment, out);

    if (distribution->given)
        return verify_by_running(verifier->facts, verifier->rules, &expected, &stage,
                                 &(Trials){environment->cannot_run}, &out->result, diags);

    EACH (module, out->result.modules)
        check_shadow(arena, module, &out->result.findings);
    return true;
}
