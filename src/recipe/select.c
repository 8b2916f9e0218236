#include "recipe/select.h"

#include "base/path.h"
#include "base/suggest.h"
#include "base/version.h"

static bool is_named(Arena *arena, const Recipe *recipe, StrList names, const Feature *feature) {
    feature = recipe_feature(arena, recipe, feature->name);
    EACH (name, names)
        if (feature && recipe_feature(arena, recipe, *name) == feature)
            return true;
    return false;
}

/* The value is a word of its own only for a switch that is known to take it so. */
static const Feature *with_value(Arena *arena, Feature feature, const char *value) {
    const char *text = str_replace(arena, value, "${", "$${");
    StrList args = strs_concat(arena, feature.setup_args, (StrList){0});
    const char **last = args.count ? &args.items[args.count - 1] : NULL;
    if (last && str_ends(*last, "="))
        *last = str_fmt(arena, "%s%s", *last, text);
    else if (last && !feature.takes_value)
        *last = str_fmt(arena, "%s=%s", *last, text);
    else
        PUSH(arena, args, text);

    Feature *copy = NEW(arena, Feature);
    *copy = feature;
    copy->name = str_fmt(arena, "%s=%s", feature.name, value);
    copy->setup_args = args;
    return copy;
}

FeatureList select_features(Arena *arena, const Recipe *recipe, StrList names) {
    FeatureList arguments = {0}, chosen = {0};
    EACH (name, names)
        if (str_starts(*name, SETUP_ARGUMENT "="))
            PUSH(arena, arguments,
                 with_value(arena, (Feature){.name = SETUP_ARGUMENT}, str_after(*name, "=")));

    EACH (feature, recipe->features) {
        bool wanted = names.count == arguments.count && feature->on_by_default;
        EACH (name, names) {
            if (recipe_feature(arena, recipe, *name) != feature)
                continue;
            if (str_has(*name, "="))
                PUSH(arena, chosen, with_value(arena, *feature, str_after(*name, "=")));
            else
                wanted = true;
        }
        if (wanted)
            PUSH(arena, chosen, feature);
    }

    EACH (argument, arguments)
        PUSH(arena, chosen, *argument);
    return chosen;
}

FeatureList select_included(Arena *arena, const Recipe *recipe, FeatureList chosen) {
    StrList patterns = {0}, names = {0};
    EACH (feature, chosen) {
        strs_extend(arena, &patterns, (*feature)->includes);
        PUSH(arena, names, (*feature)->name);
    }

    FeatureList included = {0};
    EACH (feature, recipe->features)
        if (strs_any_glob(patterns, feature->name) && !is_named(arena, recipe, names, feature))
            PUSH(arena, included, feature);
    return included;
}

bool select_has_feature(Arena *arena, const Recipe *recipe, FeatureList features,
                        const Condition *when) {
    EACH (feature, features)
        if (is_named(arena, recipe, when->feature, *feature))
            return true;
    return !when->feature.count;
}

static bool check_range(const Recipe *recipe, const char *subject, const char *version,
                        const char *range, Diagnostics *diags) {
    if (!version || version_in_range(version, range))
        return true;
    return FAIL(diags, STATUS_NO_TOOLCHAIN, "requirement", .where = recipe->requires.where,
                .what = str_fmt(diags->arena, "the recipe needs %s %s, and this is %s", subject,
                                range, version),
                .fix = str_fmt(diags->arena, "use a %s in that range", subject));
}

bool select_check_requirements(Arena *arena, const Recipe *recipe, const Selection *selection,
                               Diagnostics *diags) {
    const VersionRanges *ranges = &recipe->requires;
    return check_range(recipe, "torch", selection->variables.torch_version, ranges->torch, diags) &&
           check_range(recipe, "Python", selection->python_version, ranges->python, diags) &&
           check_range(recipe, str_fmt(arena, "%s release", recipe->name),
                       selection->package_version, ranges->version, diags);
}

static bool holds(Arena *arena, const Recipe *recipe, const Condition *when,
                  const Selection *selection) {
    const Variables *variables = &selection->variables;
    return select_has_feature(arena, recipe, selection->features, when) &&
           version_in_range(variables->torch_version, when->versions.torch) &&
           version_in_range(variables->cuda_version, when->versions.cuda) &&
           version_in_range(selection->python_version, when->versions.python) &&
           version_in_range(selection->package_version, when->versions.version) &&
           (!when->cpu.count || strs_has(when->cpu, selection->cpu)) &&
           (!when->accelerator || str_eq(when->accelerator, variables->accelerator));
}

bool select_is_certain(Arena *arena, const Recipe *recipe, const Selection *selection,
                       const Condition *when) {
    return !when->versions.cuda && holds(arena, recipe, when, selection);
}

static void add_texts(Arena *arena, const Variables *variables, StrList *list, StrList more) {
    strs_extend(arena, list, variables_expand_all(arena, variables, more));
}

static void add_paths(Arena *arena, const Variables *variables, StrList *list, StrList more) {
    EACH (path, more) {
        const char *expanded = variables_expand(arena, variables, *path);
        PUSH(arena, *list, path_normal(arena, path_join(arena, variables->source, expanded)));
    }
}

static void add_inputs(Arena *arena, const Variables *variables, Inputs *to, const Inputs *more) {
    add_paths(arena, variables, &to->sources, more->sources);
    add_paths(arena, variables, &to->include_dirs, more->include_dirs);
    add_paths(arena, variables, &to->late_include_dirs, more->late_include_dirs);
    add_paths(arena, variables, &to->library_dirs, more->library_dirs);
    add_texts(arena, variables, &to->defines, more->defines);
    add_texts(arena, variables, &to->early_cxx_flags, more->early_cxx_flags);
    add_texts(arena, variables, &to->cxx_flags, more->cxx_flags);
    add_texts(arena, variables, &to->nvcc_flags, more->nvcc_flags);
    add_texts(arena, variables, &to->libraries, more->libraries);
    add_texts(arena, variables, &to->link_flags, more->link_flags);
    add_texts(arena, variables, &to->late_link_flags, more->late_link_flags);
    add_texts(arena, variables, &to->device_link_flags, more->device_link_flags);
    add_texts(arena, variables, &to->loaded_after, more->loaded_after);
}

/* Returns what it removed. */
static StrList remove_matching(Arena *arena, Inputs *inputs, StrList patterns) {
    StrList *lists[] = {&inputs->early_cxx_flags, &inputs->cxx_flags, &inputs->nvcc_flags,
                        &inputs->link_flags, &inputs->late_link_flags};
    StrList removed = {0};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        StrList kept = {0};
        EACH (flag, *lists[i])
            strs_extend(arena, strs_any_glob(patterns, *flag) ? &removed : &kept,
                        STRS(arena, *flag));
        *lists[i] = kept;
    }
    return removed;
}

static StrList as_flags(Arena *arena, const Inputs *inputs) {
    StrList words = strs_concat(arena, inputs->sources, inputs->early_cxx_flags);
    strs_add_prefixed(arena, &words, "-I",
                      strs_concat(arena, inputs->include_dirs, inputs->late_include_dirs));
    strs_add_prefixed(arena, &words, "-D", inputs->defines);
    strs_add_prefixed(arena, &words, "-L", inputs->library_dirs);
    strs_add_prefixed(arena, &words, "-l", inputs->libraries);
    strs_extend(arena, &words, strs_concat(arena, inputs->cxx_flags, inputs->nvcc_flags));
    strs_extend(arena, &words, strs_concat(arena, inputs->link_flags, inputs->late_link_flags));
    return strs_concat(arena, words, inputs->device_link_flags);
}

static void report_adjustment(Arena *arena, Module *module, const char *deed, StrList words) {
    if (!module->derived || !words.count)
        return;
    const char *change = str_fmt(arena, "the recipe %s %s", deed, strs_join(arena, words, " "));
    module->changes = strs_concat(arena, module->changes, STRS(arena, change));
}

static Module adjusted(Arena *arena, const Recipe *recipe, const Selection *selection,
                       Module module) {
    Inputs *inputs = &module.inputs;
    Inputs written = *inputs;
    *inputs = (Inputs){0};
    add_inputs(arena, &selection->variables, inputs, &written);
    module.without_flags = variables_expand_all(arena, &selection->variables, module.without_flags);

    EACH (change, recipe->adjust) {
        if ((change->modules.count && !strs_any_glob(change->modules, module.name)) ||
            !holds(arena, recipe, &change->when, selection))
            continue;
        report_adjustment(arena, &module, "takes out",
                          remove_matching(arena, inputs, change->remove_flags));
        report_adjustment(arena, &module, "adds", as_flags(arena, &change->inputs));
        add_inputs(arena, &selection->variables, inputs, &change->inputs);
    }
    return module;
}

/* The levels are rules, not part of the recipe format, so reading cannot check them. */
static bool check_cpu_names(Arena *arena, const Condition *when, const Selection *selection,
                            Diagnostics *diags) {
    EACH (name, when->cpu)
        if (!strs_has(selection->cpu_levels, *name))
            return FAIL(diags, STATUS_USAGE, "recipe", .where = when->versions.where,
                        .what = str_fmt(arena, "unknown CPU level '%s'", *name),
                        .fix = suggest_name(arena, *name, selection->cpu_levels));
    return true;
}

static bool add_module(Arena *arena, Module module, ModuleList *out, Diagnostics *diags) {
    EACH (earlier, *out)
        if (str_eq(earlier->name, module.name))
            return FAIL(diags, STATUS_USAGE, "recipe", .where = module.where,
                        .what = str_fmt(arena, "the module %s would be built twice", module.name),
                        .fix = "rename one, or give the two conditions that exclude each other");
    if (!module.inputs.sources.count)
        return FAIL(diags, STATUS_USAGE, "recipe", .where = module.where,
                    .what = str_fmt(arena, "the module %s has no sources", module.name),
                    .fix = "list its files under 'sources'");
    PUSH(arena, *out, module);
    return true;
}

bool select_modules(Arena *arena, const Recipe *recipe, const Selection *selection, ModuleList *out,
                    Diagnostics *diags) {
    bool ok = true;
    *out = (ModuleList){0};
    EACH (change, recipe->adjust)
        ok = ok && check_cpu_names(arena, &change->when, selection, diags);
    EACH (test, recipe->smoke_tests)
        ok = ok && check_cpu_names(arena, &test->when, selection, diags);
    EACH (module, recipe->modules) {
        ok = ok && check_cpu_names(arena, &module->when, selection, diags);
        if (ok && holds(arena, recipe, &module->when, selection))
            ok = add_module(arena, adjusted(arena, recipe, selection, *module), out, diags);
    }
    return ok;
}

SmokeTestList select_smoke_tests(Arena *arena, const Recipe *recipe, const Selection *selection) {
    SmokeTestList tests = {0};
    EACH (test, recipe->smoke_tests) {
        SmokeTest expanded = *test;
        expanded.env = variables_expand_pairs(arena, &selection->variables, test->env);
        expanded.python = variables_expand(arena, &selection->variables, test->python);
        if (holds(arena, recipe, &test->when, selection))
            PUSH(arena, tests, expanded);
    }
    return tests;
}
