#include "cli/report.h"

#include "base/path.h"
#include "format/json.h"

const char *report_tools(const Job *job) {
    Arena *arena = job->arena;
    const Toolchain *toolchain = &job->toolchain;
    const char *host = str_fmt(arena, "%s (%s)", compiler_title(arena, toolchain->compiler),
                               toolchain->compiler->path);
    if (!toolchain->toolkit)
        return host;
    return str_fmt(arena, "%s (%s) and %s, for %s", toolkit_title(arena, toolchain->toolkit),
                   toolchain->toolkit->root, host,
                   strs_join(arena, arch_list_names(arena, toolchain->architectures.list), ", "));
}

/* A project's own build tells its version only at the end. */
static const char *package_title(const Job *job) {
    return str_trim(job->arena,
                    str_fmt(job->arena, "%s %s", job->stage.name, str_or(job->stage.version, "")));
}

static void say_unbuilt_features(Job *job) {
    StrList unbuilt = {0};
    EACH (feature, job->project.recipe.features)
        if (!feature->on_by_default)
            PUSH(job->arena, unbuilt, str_fmt(job->arena, "--%s", feature->name));
    if (unbuilt.count && !job->options->features.count)
        SAY(job->diags, LEVEL_NOTE, "left out unless you ask: %s",
            strs_join(job->arena, unbuilt, " "));
}

static const char *route_of(const Job *job) {
    return job->derived.own_build                       ? "own build"
           : recipe_runs_setup_py(&job->project.recipe) ? "setup.py"
                                                        : "recipe";
}

static void say_route(Job *job) {
    if (job->derived.own_build)
        SAY(job->diags, LEVEL_NOTE,
            "route: the project's own build, with extbuild's toolchain, because %s",
            job->derived.own_build);
    else if (recipe_runs_setup_py(&job->project.recipe))
        SAY(job->diags, LEVEL_NOTE, "route: a recipe derived from its setup.py");
    EACH (note, job->derived.notes)
        diag_say(job->diags, LEVEL_NOTE, *note);
}

void report_choices(Job *job) {
    const Toolchain *toolchain = &job->toolchain;
    EACH (warning, toolchain->warnings)
        diag_say(job->diags, LEVEL_WARNING, *warning);
    if (job->claimed_cuda && toolchain->toolkit)
        SAY(job->diags, LEVEL_WARNING,
            "setup.py insists on CUDA %s, which is not at hand, so it was told that %s is that "
            "version",
            job->claimed_cuda, toolkit_title(job->arena, toolchain->toolkit));
    if (!job->facts.torch.cuda)
        SAY(job->diags, LEVEL_NOTE, "torch %s is a %s build, so only CPU ops are built",
            job->facts.torch.version, job->facts.torch.hip ? "ROCm" : "CPU-only");
    if (toolchain->architectures.note)
        diag_say(job->diags, LEVEL_NOTE, toolchain->architectures.note);
    if (job->cpu.note && job->plan.uses_cpu_level)
        diag_say(job->diags, LEVEL_NOTE, job->cpu.note);
    say_route(job);
    say_unbuilt_features(job);
    if (job->options->dry_run)
        return;
    SAY(job->diags, LEVEL_NOTE, "%s for torch %s, with %s", package_title(job),
        job->facts.torch.version, report_tools(job));
    EACH (change, job->plan.changes)
        diag_say(job->diags, LEVEL_NOTE, *change);
}

void report_repairs(Job *job) {
    EACH (note, job->plan.repair_notes) {
        if (!strs_has(job->repairs_told, *note))
            SAY(job->diags, LEVEL_NOTE, "repair: %s", *note);
        strs_add_new(job->arena, &job->repairs_told, *note);
    }
}

static void add_section(Buffer *out, const char *title, StrList lines) {
    if (lines.count)
        buffer_fmt(out, "\n%s:\n  %s\n", title, strs_join(out->arena, lines, "\n  "));
}

static const char *dry_run_text(const Job *job) {
    Arena *arena = job->arena;
    const Facts *facts = &job->facts;
    const Toolchain *toolchain = &job->toolchain;
    Buffer out = {.arena = arena};
    buffer_fmt(&out, "package    %s, from %s\n", package_title(job), job->project.folder);
    buffer_fmt(&out, "python     %s (%s)\n", facts->python.version, facts->python.executable);
    buffer_fmt(&out, "torch      %s: CUDA %s, C++%d, C++11 ABI %d\n", facts->torch.version,
               str_or(facts->torch.cuda, "none"), facts->torch.std, facts->torch.cxx11_abi);
    if (toolchain->toolkit) {
        buffer_fmt(&out, "toolkit    %s (%s): %s\n", toolkit_title(arena, toolchain->toolkit),
                   toolchain->toolkit->root, toolchain->toolkit_reason);
        buffer_fmt(&out, "GPUs       %s, from %s\n",
                   strs_join(arena, arch_list_names(arena, toolchain->architectures.list), ", "),
                   toolchain->architectures.origin);
    }
    buffer_fmt(&out, "compiler   %s (%s): %s\n", compiler_title(arena, toolchain->compiler),
               toolchain->compiler->path, toolchain->compiler_reason);
    if (job->plan.uses_cpu_level)
        buffer_fmt(&out, "CPU        %s\n", job->cpu.level->name);
    if (job->plan.build_folder)
        buffer_fmt(&out, "graph      %s/build.ninja\n", job->plan.build_folder);
    StrList modules = {0};
    EACH (module, job->plan.modules)
        PUSH(arena, modules,
             str_fmt(arena, "%s (%zu file%s)", module->name, module->units.count,
                     module->units.count == 1 ? "" : "s"));
    StrList downloads = toolchain_downloads(arena, toolchain);
    EACH (name, downloads)
        *name = offer_title(arena, offer_named(arena, &job->rules, &facts->machine, *name));
    add_section(&out, "to be fetched", downloads);
    add_section(&out, "not chosen", str_split(arena, rejections_render(arena, toolchain), "\n"));
    add_section(&out, "changed flags", job->plan.changes);
    add_section(&out, "repairs", job->plan.repair_notes);
    add_section(&out, "modules", modules);
    return out.text;
}

static Node tool_node(Arena *arena, const char *name, const char *path, const char *last_key,
                      const char *last_value) {
    Node node = node_map();
    node_set(arena, &node, "name", node_text(name));
    node_set(arena, &node, "path", node_text(path));
    node_set(arena, &node, last_key, node_text(last_value));
    return node;
}

Node report_toolchain(const Job *job) {
    Arena *arena = job->arena;
    const Compiler *compiler = job->toolchain.compiler;
    const Toolkit *toolkit = job->toolchain.toolkit;
    Node node = node_map(), rejected = node_list();
    EACH (loser, job->toolchain.rejected)
        node_append(arena, &rejected,
                    tool_node(arena, loser->name, loser->path, "reason", loser->reason));
    node_set(arena, &node, "torch", node_text(job->facts.torch.version));
    node_set(arena, &node, "compiler",
             tool_node(arena, compiler->family, compiler->path, "version", compiler->version));
    node_set(arena, &node, "toolkit",
             toolkit ? tool_node(arena, "nvcc", toolkit->root, "version", toolkit->version)
                     : node_text(NULL));
    node_set(arena, &node, "architectures",
             node_texts(arena, arch_list_names(arena, job->toolchain.architectures.list)));
    node_set(arena, &node, "cpu",
             node_text(job->plan.uses_cpu_level ? job->cpu.level->name : NULL));
    node_set(arena, &node, "compiler_reason", node_text(job->toolchain.compiler_reason));
    node_set(arena, &node, "toolkit_reason", node_text(job->toolchain.toolkit_reason));
    node_set(arena, &node, "rejected", rejected);
    node_set(arena, &node, "fetched", node_texts(arena, job->fetched));
    node_set(arena, &node, "to_fetch",
             node_texts(arena, toolchain_downloads(arena, &job->toolchain)));
    return node;
}

static Node source_node(Arena *arena, const char *path, Node lean, const char *refusal) {
    Node source = node_map();
    node_set(arena, &source, "path", node_text(path));
    node_set(arena, &source, "lean", lean);
    node_set(arena, &source, "reason", node_text(refusal));
    return source;
}

static Node module_node(const Job *job, const PlannedModule *module) {
    Arena *arena = job->arena;
    Node node = node_map(), sources = node_list();
    if (!job->entry.modules.count)
        EACH (unit, module->units)
            node_append(arena, &sources,
                        source_node(arena, plan_label(&job->plan, unit), node_text(NULL), NULL));
    EACH (built, job->entry.modules)
        if (str_eq(built->name, module->name))
            EACH (source, built->sources)
                node_append(
                    arena, &sources,
                    source_node(arena, source->path, node_bool(!source->refusal), source->refusal));
    node_set(arena, &node, "name", node_text(module->name));
    node_set(arena, &node, "file", node_text(module->file));
    node_set(arena, &node, "architectures",
             node_texts(arena, arch_list_names(arena, module->architectures)));
    node_set(arena, &node, "sources", sources);
    return node;
}

static Node result_node(const Job *job) {
    Arena *arena = job->arena;
    Node root = node_map(), modules = node_list();
    EACH (module, job->plan.modules)
        node_append(arena, &modules, module_node(job, module));
    node_set(arena, &root, "ok", node_bool(true));
    node_set(arena, &root, "name", node_text(job->stage.name));
    node_set(arena, &root, "version", node_text(job->stage.version));
    node_set(arena, &root, "source", node_text(job->project.folder));
    node_set(arena, &root, "route", node_text(route_of(job)));
    node_set(arena, &root, "toolchain", report_toolchain(job));
    node_set(arena, &root, "changed_flags", node_texts(arena, job->plan.changes));
    node_set(arena, &root, "repairs",
             node_texts(arena, job->options->dry_run ? job->plan.repair_notes : job->repairs_told));
    node_set(arena, &root, "modules", modules);
    node_set(arena, &root, "build_folder", node_text(job->plan.build_folder));
    node_set(arena, &root, "wheel", node_text(job->wheel));
    node_set(arena, &root, "reused", node_text(job->reused));
    node_set(arena, &root, "installed", node_bool(job->installed));
    node_set(arena, &root, "skipped", node_texts(arena, job->verification.skipped));
    return root;
}

static const char *result_text(const Job *job) {
    Arena *arena = job->arena;
    if (job->options->dry_run)
        return dry_run_text(job);
    if (job->options->command == COMMAND_FETCH)
        return str_fmt(arena, "fetched %s\n", package_title(job));
    if (!job->installed)
        return str_fmt(arena, "%s\n", job->wheel);
    StrList names = {0};
    EACH (module, job->plan.modules)
        PUSH(arena, names, module->name);
    return str_fmt(arena, "installed %s %s: %s\n", job->stage.name, job->stage.version,
                   strs_join(arena, names, ", "));
}

const char *report_results(JobList jobs) {
    const Job *first = jobs.items[0];
    Arena *arena = first->arena;
    Buffer text = {.arena = arena};
    Node root = node_map(), results = node_list();
    EACH (job, jobs) {
        EACH (check, (*job)->verification.skipped)
            SAY(first->diags, LEVEL_WARNING, "skipped %s", *check);
        if (first->options->json)
            node_append(arena, &results, result_node(*job));
        else
            buffer_add(&text, result_text(*job));
    }
    if (!first->options->json)
        return text.text;
    node_set(arena, &root, "ok", node_bool(true));
    node_set(arena, &root, "results", results);
    return json_render(arena, jobs.count == 1 ? results.children.items : &root);
}

const char *report_failure_json(Job *job) {
    Arena *arena = job->arena;
    Node root = node_map(), errors = node_list();
    EACH (problem, job->diags->problems) {
        Node error = node_map();
        node_set(arena, &error, "code", node_text(problem->code));
        node_set(arena, &error, "file", node_text(problem->where.file));
        node_set(arena, &error, "line",
                 problem->where.line ? node_number(arena, problem->where.line) : node_text(NULL));
        node_set(arena, &error, "what", node_text(problem->what));
        node_set(arena, &error, "why", node_text(problem->why));
        node_set(arena, &error, "fix", node_text(problem->fix));
        node_append(arena, &errors, error);
    }
    node_set(arena, &root, "ok", node_bool(false));
    node_set(arena, &root, "errors", errors);
    return json_render(arena, &root);
}
