#include "plan/units.h"

#include "base/path.h"
#include "plan/requested.h"
#include "plan/standard.h"
#include "plan/virtual_targets.h"

#include <assert.h>
#include <sys/param.h>

/* What a module's files of one language have in common. */
typedef struct {
    StrList words; /* as requested; none until the first such file is met */
    FlagList flags;
    StandardRequest standard;
} LanguageFlags;

typedef struct {
    Arena *arena;
    const PlanInputs *inputs;
    const Module *module;
    Reconciler *reconciler;
    LanguageFlags languages[LANGUAGE_COUNT];
    ArchList named_targets;
    StrMap commands; /* by what sets them apart, so that files with the same command share it */
} UnitPlanner;

/* What may differ between such files. */
typedef struct {
    Language language;
    int std;
    ArchList targets;
    bool with_gpu_libraries;
} FileSettings;

/* LANGUAGE_COUNT when no compiler takes the file. */
static Language language_of(const Module *module, const char *source) {
    if (str_ends(source, ".cu"))
        return LANGUAGE_CUDA;
    if (str_ends(source, ".c"))
        return module->c_as_cxx ? LANGUAGE_CXX : LANGUAGE_C;

    bool has_cxx_suffix = str_ends(source, ".cpp") || str_ends(source, ".cc") ||
                          str_ends(source, ".cxx") || str_ends(source, ".C");
    return has_cxx_suffix ? LANGUAGE_CXX : LANGUAGE_COUNT;
}

/* The whole path and the suffix stay in the name, so that a/x.cu, a/x.cpp and b/x.cu differ. */
static const char *object_path(Arena *arena, const PlanInputs *inputs, const Module *module,
                               const char *source) {
    const char *relative =
        str_or(path_below(source, inputs->source), str_fmt(arena, "_outside%s", source));
    return str_fmt(arena, "%s/objects/%s/%s.o", inputs->build_folder, module->name, relative);
}

static Tool tool_for(Language language) {
    return language == LANGUAGE_CUDA ? TOOL_NVCC : TOOL_HOST;
}

static StandardRequest standard_request(const UnitPlanner *planner, Language language,
                                        FlagList all_flags) {
    Arena *arena = planner->arena;
    const PlanInputs *inputs = planner->inputs;
    const Rules *rules = inputs->rules;
    const Module *module = planner->module;
    StrList own = language == LANGUAGE_CUDA ? module->inputs.nvcc_flags : module->inputs.cxx_flags;
    StandardRequest request = {
        .named =
            flags_last_standard(arena, rules, flags_parse(arena, rules, tool_for(language), own)),
        .highest = module_standard(arena, rules, module)};
    if (module->without_torch) {
        request.usual = flags_last_standard(arena, rules, all_flags);
        return request;
    }

    RepairList repairs =
        repairs_for(arena, rules, inputs->repair_uses, module->name, NULL, language);
    request.usual = inputs->facts->torch.std;
    request.torch = standard_of_torch(request.usual, repairs);
    return request;
}

static const LanguageFlags *flags_of(UnitPlanner *planner, Language language) {
    LanguageFlags *common = &planner->languages[language];
    if (common->words.count)
        return common;

    const PlanInputs *inputs = planner->inputs;
    common->words = requested_flags(planner->reconciler, inputs, planner->module, language);
    common->flags = flags_parse(planner->arena, inputs->rules, tool_for(language), common->words);
    if (language != LANGUAGE_C)
        common->standard = standard_request(planner, language, common->flags);
    return common;
}

static StrList new_command(UnitPlanner *planner, FileSettings settings) {
    Arena *arena = planner->arena;
    const Toolchain *toolchain = planner->inputs->toolchain;
    const LanguageFlags *common = flags_of(planner, settings.language);
    Reconciler *reconciler = planner->reconciler;

    StrList command = STRS(arena, toolchain->compiler->path);
    if (settings.language == LANGUAGE_C)
        PUSH(arena, command, "-xc");
    if (settings.language == LANGUAGE_CUDA) {
        assert(toolchain->toolkit);
        command = STRS(arena, toolchain->toolkit->nvcc);
    }

    int usual = common->standard.usual;
    if (!common->standard.named && common->standard.torch && settings.std > usual)
        strs_add_new(arena, &reconciler->changes,
                     str_fmt(arena, "torch's -std=c++%d became C++%d for the files that need it",
                             usual, settings.std));

    ArchList module_targets = reconciler->architectures;
    reconciler->std = settings.std;
    reconciler->architectures = settings.targets;
    strs_extend(arena, &command, reconcile_flags(reconciler, settings.language, common->words));
    reconciler->architectures = module_targets;

    if (settings.with_gpu_libraries) {
        StrList folders = gpu_library_folders(arena, planner->inputs->facts, toolchain);
        EACH (folder, folders)
            STRS_ADD(arena, &command, "-isystem", *folder);
    }
    return command;
}

static StrList command_for(UnitPlanner *planner, FileSettings settings) {
    Arena *arena = planner->arena;
    const char *key = str_fmt(arena, "%d %d %d %s", (int)settings.language, settings.std,
                              settings.with_gpu_libraries,
                              strs_join(arena, target_flags(arena, settings.targets), " "));
    StrList *command = map_get(&planner->commands, key);
    if (!command) {
        command = NEW(arena, StrList);
        *command = new_command(planner, settings);
        map_put(&planner->commands, key, command);
    }
    return *command;
}

/* A repair's folder has to come before those of the headers that it stands in for. */
static StrList repaired(const UnitPlanner *planner, const Unit *unit, Fallbacks fallbacks) {
    Arena *arena = planner->arena;
    const PlanInputs *inputs = planner->inputs;
    bool is_spared = fallback_of_kind(fallbacks, FALLBACK_NO_REPAIRS);
    RepairUses uses = {0};
    EACH (use, inputs->repair_uses)
        if (!is_spared || !repair_is_borrowed(use, unit->object))
            PUSH(arena, uses, *use);

    RepairList repairs = repairs_for(arena, inputs->rules, uses, planner->module->name,
                                     unit->object, unit_language(unit));
    EACH (guard, unit->guards)
        PUSH(arena, repairs, *guard);

    StrList flags = STRS(arena, unit->command.items[0]);
    EACH (repair, repairs)
        strs_extend(arena, &flags,
                    repair_compile_flags(arena, inputs->build_folder, *repair, unit->cuda));
    if (flags.count == 1) /* files that share a command are known by its address */
        return unit->command;
    return strs_concat(arena, flags, strs_skip(arena, unit->command, 1));
}

static ArchList targets_of_file(const UnitPlanner *planner, SourceFile *source) {
    Arena *arena = planner->arena;
    Reconciler *reconciler = planner->reconciler;
    ArchList targets =
        targets_keeping_meaning(arena, planner->inputs->toolchain->toolkit->architectures,
                                reconciler->architectures, planner->named_targets, source);
    StrList notes =
        virtual_target_notes(arena, planner->module->name, reconciler->architectures, targets);
    EACH (note, notes)
        strs_add_new(arena, &reconciler->changes, *note);
    return targets;
}

/* `raised_to` is the highest standard to which torch raises any file of the module, or 0. */
static void plan_unit(UnitPlanner *planner, SourceFile *source, int raised_to, PlannedModule *out) {
    Arena *arena = planner->arena;
    const PlanInputs *inputs = planner->inputs;
    Language language = language_of(planner->module, source->path);
    const char *object = object_path(arena, inputs, planner->module, source->path);
    Fallbacks fallbacks = fallbacks_of(arena, inputs->fallbacks, NULL, object);
    StandardRequest request = flags_of(planner, language)->standard;
    if (language != LANGUAGE_C)
        request.others = raised_to;
    Standard standard = standard_for(arena, inputs->rules, request, source, fallbacks);

    FileSettings settings = {.language = language, .std = standard.std};
    if (language == LANGUAGE_CUDA)
        settings.targets = targets_of_file(planner, source);
    if (!module_uses_cuda(planner->module))
        settings.with_gpu_libraries = own_code_of(source)->needs_gpu_libraries;
    EACH (target, settings.targets)
        arch_list_add(arena, &out->architectures, *target);

    Unit unit = {.source = source->path,
                 .object = object,
                 .cuda = language == LANGUAGE_CUDA,
                 .command = command_for(planner, settings),
                 .std = standard.std,
                 .other_std = standard.other_std,
                 .guards = standard.guards};
    unit.command = repaired(planner, &unit, fallbacks);
    PUSH(arena, out->units, unit);
}

bool plan_units(Reconciler *reconciler, const PlanInputs *inputs, const Module *module,
                CodeReader *reader, PlannedModule *out, Diagnostics *diags) {
    Arena *arena = reconciler->arena;
    UnitPlanner planner = {.arena = arena,
                           .inputs = inputs,
                           .module = module,
                           .reconciler = reconciler,
                           .named_targets = plan_named_targets(arena, inputs, module),
                           .commands.arena = arena};
    SourceFiles sources = {0}, kernels = {0};
    int raised_to = 0;
    StrMap listed = {.arena = arena};
    EACH (path, module->inputs.sources) {
        Language language = language_of(module, *path);
        if (language == LANGUAGE_COUNT)
            return FAIL(diags, STATUS_USAGE, "source", .where = module->where,
                        .what = str_fmt(arena, "no compiler takes %s", path_name(*path)),
                        .fix = "list only .cu, .cpp, .cc, .cxx and .c files as sources; headers "
                               "are found by themselves");
        if (map_has(&listed, *path))
            continue;
        map_add(&listed, *path);

        SourceFile *source = NEW(arena, SourceFile);
        *source = (SourceFile){.reader = reader,
                               .path = *path,
                               .folder = inputs->source,
                               .flags = flags_of(&planner, language)->flags};
        PUSH(arena, sources, source);
        int forced = standard_forced(flags_of(&planner, language)->standard, source);
        raised_to = MAX(raised_to, forced);
        if (language == LANGUAGE_CUDA)
            PUSH(arena, kernels, source);
    }

    plan_targets(reconciler, inputs, module, kernels);
    EACH (source, sources)
        plan_unit(&planner, *source, raised_to, out);
    return true;
}
