#include "diagnose/examine.h"

#include "base/path.h"
#include "base/version.h"
#include "diagnose/device.h"
#include "diagnose/linking.h"
#include "os/fs.h"
#include "verify/kernels.h"
#include "wheel/stage.h"

#include <ctype.h>
#include <stdlib.h>

typedef struct {
    Library *library;
    const char *name;
    DeviceImages images;
    FindingList linking;
    Finding device;
} Subject;
typedef VEC(Subject) SubjectList;

static void add_finding(Arena *arena, Chart *chart, Finding finding, const Subject *subject) {
    const Distribution *distribution = chart->distribution;
    Finding *shared = NULL;
    EACH (known, chart->findings)
        if (str_eq(known->kind, finding.kind) && str_eq(known->cause, finding.cause) &&
            known->fault == finding.fault)
            shared = known;
    if (!shared) {
        finding.package = distribution->name;
        PUSH(arena, chart->findings, finding);
        shared = &chart->findings.items[chart->findings.count - 1];
    }
    if (!subject)
        return;
    const char *path = subject->library->file.path;
    PUSH(arena, shared->modules, subject->name);
    PUSH(arena, shared->files,
         str_ends(distribution->given, ".whl") ? path_below(path, distribution->root) : path);
}

static bool fails_check(Arena *arena, const PackageCheck *check, const Chart *chart) {
    const Distribution *distribution = chart->distribution;
    if (!distribution->version || !str_same_name(arena, check->name, distribution->name))
        return false;
    EACH (requirement, distribution->requirements)
        if (strs_any_glob(check->requires, *requirement))
            return true;
    return (check->version && version_in_range(distribution->version, check->version)) ||
           (check->without_modules && !chart->modules.count);
}

static void check_package(const Clinic *clinic, Chart *chart) {
    EACH (check, clinic->rules->package_checks)
        if (!chart->check && fails_check(clinic->arena, check, chart))
            chart->check = check;
    if (chart->check)
        add_finding(clinic->arena, chart,
                    (Finding){chart->check->kind, .fault = true, .rebuilding = true,
                              chart->check->cause, .version = chart->distribution->version},
                    NULL);
}

/* Python looks in the script's folder and in PYTHONPATH before it looks at what is installed. */
static void check_shadow(Arena *arena, Chart *chart, const Subject *subject) {
    const Distribution *distribution = chart->distribution;
    const char *file = path_below(subject->library->file.path, distribution->root);
    const char *package = str_until(arena, subject->name, ".");
    StrList folders =
        strs_concat(arena, STRS(arena, "."), str_split(arena, getenv("PYTHONPATH"), ":"));
    EACH (folder, folders) {
        const char *root = fs_real(arena, *folder), *source = path_join(arena, root, package);
        if (distribution->given || !str_has(file, "/") || fs_has(arena, root, file))
            return;
        if (!fs_has(arena, source, "__init__.py"))
            continue;
        add_finding(
            arena, chart,
            (Finding){"shadowed", .fault = true,
                      .cause = str_fmt(arena,
                                       "'import %s' finds the source folder %s, which shadows the "
                                       "install and has no compiled modules",
                                       package, source),
                      .fix = str_fmt(arena, "%s, or build in place: extbuild -e %s",
                                     folder == folders.items ? "run Python from another folder"
                                                             : "take that folder off PYTHONPATH",
                                     root)},
            subject);
        return;
    }
}

static bool is_for_other_python(const Clinic *clinic, const char *path) {
    return str_has(path_name(path), ".cpython-") &&
           !str_ends(path, clinic->facts->python.extension_suffix);
}

static Finding other_python(const Clinic *clinic, const char *path) {
    const Python *python = &clinic->facts->python;
    return (Finding){"other-python",
                     .fault = true,
                     .rebuilding = true,
                     str_fmt(clinic->arena, "it was built for another Python than %s on %s",
                             python->version, clinic->facts->machine.architecture),
                     .version = str_until(clinic->arena, str_after(path_name(path), "."), "."),
                     .details = STRS(clinic->arena,
                                     str_fmt(clinic->arena, "this one imports only files named *%s",
                                             python->extension_suffix))};
}

/* A tree that was built in place under several Pythons keeps a module for each. */
static bool has_twin_for_this_python(const Clinic *clinic, const char *path) {
    Arena *arena = clinic->arena;
    return fs_has(arena, path_parent(arena, path),
                  str_fmt(arena, "%s%s", str_until(arena, path_name(path), "."),
                          clinic->facts->python.extension_suffix));
}

static bool is_wanted(const Clinic *clinic, const Distribution *distribution, const char *path) {
    if (distribution->given && !distribution->version)
        return true;
    Arena scratch = {0};
    ElfFile file;
    bool wanted = elf_read(&scratch, path, &file) && links_to_torch(clinic->rules, &file) &&
                  !(is_for_other_python(clinic, path) && has_twin_for_this_python(clinic, path));
    arena_free(&scratch);
    return wanted;
}

/* "24" for addon_torch24-cpu.so; "" when the name holds no version. */
static const char *torch_in_name(Arena *arena, const char *path) {
    const char *rest = path_name(path);
    while ((rest = str_after(rest, "torch")) && !isdigit((unsigned char)*rest))
        continue;
    return rest ? str_slice(arena, rest, strspn(rest, "0123456789")) : "";
}

/* Some packages hold a module for each torch, and load only the one that fits. */
static bool is_alternative_for_other_torch(const Clinic *clinic, const Distribution *distribution,
                                           const char *path) {
    Arena *arena = clinic->arena;
    const char *named = torch_in_name(arena, path), *version = clinic->facts->torch.version;
    if (!*named ||
        str_eq(named, str_fmt(arena, "%d%d", version_part(version, 0), version_part(version, 1))))
        return false;
    EACH (other, distribution->libraries)
        if (*torch_in_name(arena, *other) && !str_eq(torch_in_name(arena, *other), named))
            return true;
    return false;
}

static SubjectList subjects_of(const Clinic *clinic, const Distribution *distribution) {
    Arena *arena = clinic->arena;
    SubjectList subjects = {0};
    EACH (path, distribution->libraries) {
        bool wanted = !is_alternative_for_other_torch(clinic, distribution, *path) &&
                      is_wanted(clinic, distribution, *path);
        Library *library = wanted ? library_read(arena, *path) : NULL;
        if (!library)
            continue;
        if (distribution->given) /* as it will lie once it is installed */
            PUSH(arena, library->origins,
                 path_parent(arena, path_join(arena, clinic->facts->python.site_packages,
                                              path_below(*path, distribution->root))));
        PUSH(arena, subjects,
             (Subject){library, distribution_module_name(arena, distribution, *path),
                       kernels_in(arena, *path)});
    }
    return subjects;
}

/* Its own libraries and those of the packages that it requires, which its Python may load first. */
static StrList preloadable_for(Arena *arena, const Distribution *distribution,
                               DistributionList installed) {
    StrList names = {0}, paths = strs_concat(arena, distribution->libraries, (StrList){0});
    EACH (requirement, distribution->requirements)
        PUSH(arena, names, requirement_name(arena, *requirement));
    EACH (other, installed)
        if (!str_eq(other->name, "torch") &&
            strs_has(names, str_canonical_name(arena, other->name)))
            strs_extend(arena, &paths, other->libraries);
    return paths;
}

static bool has_fault(FindingList findings, const char *kind) {
    EACH (finding, findings)
        if (finding->fault && (!kind || str_eq(finding->kind, kind)))
            return true;
    return false;
}

static void diagnose(Clinic *clinic, Subject *subject, SubjectList all, StrList preloadable) {
    Arena *arena = clinic->arena;
    const char *path = subject->library->file.path;
    if (is_for_other_python(clinic, path)) {
        PUSH(arena, subject->linking, other_python(clinic, path));
        return;
    }
    LibraryList shared = {0};
    EACH (other, all)
        PUSH(arena, shared, other->library);
    subject->linking = diagnose_linking(clinic, subject->library, preloadable, shared);
    if (has_fault(subject->linking, "undefined-symbol")) { /* rare, and reading them is slow */
        EACH (other, preloadable) {
            Library *library = library_read(arena, *other);
            if (library)
                PUSH(arena, shared, library);
        }
        subject->linking = diagnose_linking(clinic, subject->library, preloadable, shared);
    }
    subject->device = diagnose_device_code(clinic, subject->images);
}

/* Packages hold a module for each version of a foreign library, or for one GPU, and choose. */
static void excuse_alternatives(SubjectList subjects) {
    bool one_loads = false, one_runs = false;
    EACH (subject, subjects) {
        one_loads |= !has_fault(subject->linking, NULL);
        one_runs |= subject->images.count && !subject->device.kind;
    }
    EACH (subject, subjects) {
        EACH (finding, subject->linking)
            if (one_loads && str_eq(finding->kind, "missing-library"))
                finding->fault = finding->rebuilding = false;
        if (one_runs && subject->device.kind) {
            subject->device.fault = subject->device.rebuilding = false;
            subject->device.fix = "none, if the package uses that module only on other GPUs";
        }
    }
}

/* Every symbol may still be there while the classes behind them have changed. */
static void check_record(const Clinic *clinic, Chart *chart, const Subject *subject) {
    const char *then = chart->record ? chart->record->torch : NULL,
               *now = clinic->facts->torch.version;
    if (then && !str_eq(then, now) && !has_fault(subject->linking, NULL) &&
        !uses_stable_abi(clinic->rules, &subject->library->file))
        add_finding(clinic->arena, chart,
                    (Finding){"stale", .rebuilding = true, .version = then,
                              .cause = str_fmt(clinic->arena,
                                               "it was built for torch %s; it loads under %s, but "
                                               "may crash or miscalculate",
                                               then, now)},
                    subject);
}

static void read_record(Arena *arena, Chart *chart) {
    const char *folder = chart->distribution->metadata;
    Diagnostics refusal = {.arena = arena};
    chart->record = entries_in(arena, folder, ".").items;
    chart->newer_record = !chart->record && !entry_check_format(folder, &refusal);
    if (chart->newer_record)
        add_finding(arena, chart,
                    (Finding){"newer-record",
                              .cause = str_fmt(arena, "its install record cannot be read: %s",
                                               refusal.problems.items->what),
                              .fix = refusal.problems.items->fix},
                    NULL);
}

static void note_architectures(Arena *arena, Chart *chart, DeviceImages images) {
    EACH (image, images)
        arch_list_add(arena, &chart->architectures,
                      (Arch){image->sm, image->specific ? 'a' : 0, !image->ptx, image->ptx});
}

Chart examine(Clinic *clinic, const Distribution *distribution, DistributionList installed) {
    Arena *arena = clinic->arena;
    Chart chart = {distribution};
    SubjectList subjects = subjects_of(clinic, distribution);
    if (distribution->metadata && subjects.count)
        read_record(arena, &chart);
    StrList preloadable =
        subjects.count ? preloadable_for(arena, distribution, installed) : (StrList){0};
    EACH (subject, subjects)
        diagnose(clinic, subject, subjects, preloadable);
    excuse_alternatives(subjects);
    EACH (subject, subjects) {
        PUSH(arena, chart.modules, subject->name);
        note_architectures(arena, &chart, subject->images);
        EACH (finding, subject->linking)
            add_finding(arena, &chart, *finding, subject);
        if (subject->device.kind)
            add_finding(arena, &chart, subject->device, subject);
        check_record(clinic, &chart, subject);
        check_shadow(arena, &chart, subject);
    }
    chart.extensions = strs_concat(arena, chart.modules, (StrList){0});
    EACH (path, distribution->libraries)
        if (str_ends(*path, clinic->facts->python.extension_suffix) || str_ends(*path, ".abi3.so"))
            strs_add_new(arena, &chart.extensions,
                         distribution_module_name(arena, distribution, *path));
    check_package(clinic, &chart);
    return chart;
}
