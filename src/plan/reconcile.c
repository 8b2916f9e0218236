#include "plan/reconcile.h"

#include "base/path.h"

typedef struct {
    Reconciler *shared;
    Language language;
    bool gnu_dialect;
} Pass;

static StrList keep_flags(Pass *pass, FlagList flags);

static void report(const Pass *pass, const Flag *flag, const char *outcome) {
    Arena *arena = pass->shared->arena;
    strs_add_new(arena, &pass->shared->changes,
                 str_fmt(arena, "%s %s", strs_join(arena, flag->words, " "), outcome));
}

static StrList keep_standard(Pass *pass, const Flag *flag) {
    int asked = standard_number(flag->value), agreed = pass->shared->std;
    if (pass->language == LANGUAGE_C && !asked)
        return flag->words;
    if (pass->language == LANGUAGE_C || !asked) {
        report(pass, flag, "was dropped for the files of the other language");
        return (StrList){0};
    }
    pass->gnu_dialect = str_starts(flag->value, "gnu");
    if (asked != agreed)
        report(pass, flag,
               str_fmt(pass->shared->arena, "became C++%d for the files that need it", agreed));
    return (StrList){0};
}

static StrList keep_macro(const Pass *pass, const Flag *flag) {
    Arena *arena = pass->shared->arena;
    const char *assignment = str_fmt(arena, "%s=", str_until(arena, flag->value, "="));
    EACH (macro, pass->shared->macros) {
        if (!str_starts(*macro, assignment))
            continue;
        if (!str_eq(*macro, flag->value))
            report(pass, flag, str_fmt(arena, "became -D%s, as in torch", *macro));
        return (StrList){0};
    }
    return flag->words;
}

static StrList keep_cpu(const Pass *pass, const Flag *flag) {
    const CpuLevel *level = pass->shared->cpu;
    if (!level || !str_eq(flag->value, "native"))
        return flag->words;
    pass->shared->uses_cpu_level = true;
    StrList flags = flag->role == ROLE_CPU ? level->flags : (StrList){0};
    report(pass, flag,
           str_fmt(pass->shared->arena, "became %s, for the CPU level %s",
                   str_or(strs_join(pass->shared->arena, flags, " "), "nothing"), level->name));
    return flags;
}

static StrList keep_host_options(Pass *pass, const Flag *flag) {
    Arena *arena = pass->shared->arena;
    FlagList inside = flags_inside(arena, pass->shared->rules, flag);
    StrList written = {0};
    EACH (inner, inside)
        strs_extend(arena, &written, inner->words);
    const char *kept = strs_join(arena, keep_flags(pass, inside), ",");
    if (str_eq(kept, strs_join(arena, written, ",")))
        return flag->words;
    return STRS(arena, *kept ? str_fmt(arena, "%s=%s", flag->name, kept) : NULL);
}

/* nvcc takes several paths in one value. A file that is not there is left for the compiler to
 * search for, as -include does along the include path. */
static StrList keep_paths(const Pass *pass, const Flag *flag) {
    const Reconciler *shared = pass->shared;
    Arena *arena = shared->arena;
    bool is_file = flag->role == ROLE_FILE, changed = false;
    bool is_list =
        pass->language == LANGUAGE_CUDA && str_has(flag->value, ",") &&
        !lookups_find(arena, shared->lookups, path_join(arena, shared->source, flag->value));
    StrList paths = str_split(arena, flag->value, is_list ? "," : "");
    EACH (path, paths) {
        const char *whole = path_join(arena, shared->source, *path);
        if (**path == '/' || (is_file && !lookups_find(arena, shared->lookups, whole)))
            continue;
        *path = whole;
        changed = true;
    }
    if (!changed)
        return flag->words;

    const char *value = strs_join(arena, paths, ","), *first = flag->words.items[0];
    if (!is_file)
        return STRS(arena, flag->name, value);
    if (flag->words.count > 1)
        return STRS(arena, first, value);
    return STRS(arena, str_fmt(arena, "%.*s%s", (int)(flag->value - first), first, value));
}

static void report_lost_ptx(const Pass *pass, const Flag *flag) {
    Arena *arena = pass->shared->arena;
    const char *lost = flag_lost_ptx(arena, flag, pass->shared->architectures);
    if (lost)
        report(pass, flag,
               str_fmt(arena, "gives no PTX for %s: for later GPUs, add +PTX to --arch", lost));
}

static StrList keep_flag(Pass *pass, const Flag *flag) {
    Reconciler *shared = pass->shared;
    switch (flag->role) {
    case ROLE_STANDARD:
        return keep_standard(pass, flag);
    case ROLE_MACRO:
        return keep_macro(pass, flag);
    case ROLE_PATH:
    case ROLE_FILE:
    case ROLE_LIBRARY_DIR:
        return keep_paths(pass, flag);
    case ROLE_CPU:
    case ROLE_TUNE:
        return keep_cpu(pass, flag);
    case ROLE_HOST_OPTIONS:
        return keep_host_options(pass, flag);
    case ROLE_HOST_COMPILER:
        if (!str_eq(flag->value, shared->host_compiler))
            report(pass, flag,
                   str_fmt(shared->arena, "became %s, which builds the other files",
                           shared->host_compiler));
        return (StrList){0};
    case ROLE_ARCHITECTURE:
        if (!flag_names_target(shared->arena, flag, shared->architectures))
            report(pass, flag, "was dropped: it is not among the target GPUs");
        else
            report_lost_ptx(pass, flag);
        return (StrList){0};
    default:
        return flag->words;
    }
}

static StrList keep_flags(Pass *pass, FlagList flags) {
    StrList kept = {0};
    EACH (flag, flags)
        strs_extend(pass->shared->arena, &kept, keep_flag(pass, flag));
    return kept;
}

static void add_device_flags(const Reconciler *reconciler, StrList *words) {
    Arena *arena = reconciler->arena;
    STRS_ADD(arena, words, "-ccbin", reconciler->host_compiler);
    strs_extend(arena, words, target_flags(arena, reconciler->architectures));
}

StrList reconcile_flags(Reconciler *reconciler, Language language, StrList words) {
    Arena *arena = reconciler->arena;
    Pass pass = {
        .shared = reconciler, .language = language, .gnu_dialect = reconciler->usually_gnu};
    StrList kept =
        keep_flags(&pass, flags_parse(arena, reconciler->rules,
                                      language == LANGUAGE_CUDA ? TOOL_NVCC : TOOL_HOST, words));
    strs_add_prefixed(arena, &kept, "-D", reconciler->macros);
    if (language == LANGUAGE_C)
        return kept;
    if (reconciler->std)
        PUSH(arena, kept,
             str_fmt(arena, "-std=%s++%02d",
                     pass.gnu_dialect && language == LANGUAGE_CXX ? "gnu" : "c", reconciler->std));
    if (language == LANGUAGE_CUDA)
        add_device_flags(reconciler, &kept);
    return kept;
}

StrList torch_macros(Arena *arena, const Torch *torch) {
    return strs_concat(arena, torch->pybind11_defines,
                       STRS(arena, str_fmt(arena, "_GLIBCXX_USE_CXX11_ABI=%d", torch->cxx11_abi)));
}
