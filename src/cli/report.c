#include "cli/report.h"

#include "build/announce.h"
#include "format/json.h"

static void add_section(Buffer *out, const char *title, StrList lines) {
    if (lines.count)
        buffer_fmt(out, "\n%s:\n  %s\n", title, strs_join(out->arena, lines, "\n  "));
}

static void add_plan(Buffer *out, const Session *session, const Build *build) {
    Arena *arena = session->arena;
    const Facts *facts = session->facts;
    const Artifact *artifact = &build->artifact;
    const Toolchain *toolchain = &artifact->toolchain;
    buffer_fmt(out, "package    %s, from %s\n", package_title(arena, &artifact->stage),
               build->prepared.project.folder);
    buffer_fmt(out, "python     %s (%s)\n", facts->python.version, facts->python.executable);
    buffer_fmt(out, "torch      %s: CUDA %s, C++%d, C++11 ABI %d\n", facts->torch.version,
               str_or(facts->torch.cuda, "none"), facts->torch.std, facts->torch.cxx11_abi);
    if (toolchain->toolkit) {
        buffer_fmt(out, "toolkit    %s (%s): %s\n", toolkit_title(arena, toolchain->toolkit),
                   toolchain->toolkit->root, toolchain->toolkit_reason);
        buffer_fmt(out, "GPUs       %s, from %s\n",
                   strs_join(arena, arch_list_names(arena, toolchain->architectures.list), ", "),
                   toolchain->architectures.origin);
    }
    if (toolchain->compiler)
        buffer_fmt(out, "compiler   %s (%s): %s\n", compiler_title(arena, toolchain->compiler),
                   toolchain->compiler->path, toolchain->compiler_reason);
    if (artifact_cpu_level(artifact))
        buffer_fmt(out, "CPU        %s\n", artifact_cpu_level(artifact));
    if (artifact->build_folder)
        buffer_fmt(out, "graph      %s/build.ninja\n", artifact->build_folder);

    StrList modules = {0}, downloads = toolchain_downloads(arena, toolchain);
    EACH (module, artifact->entry.modules)
        PUSH(arena, modules,
             str_fmt(arena, "%s (%zu file%s)", module->name, module->sources.count,
                     module->sources.count == 1 ? "" : "s"));
    EACH (name, downloads)
        *name = offer_title(arena, offer_named(arena, session->rules, &facts->machine, *name));
    add_section(out, "to be fetched", downloads);
    add_section(out, "not chosen", str_split(arena, rejections_render(arena, toolchain), "\n"));
    add_section(out, "changed flags", artifact->entry.changed_flags);
    add_section(out, "repairs", artifact->entry.repairs);
    add_section(out, "modules", modules);
}

static const char *installed_line(Arena *arena, const Build *build) {
    StrList names = {0};
    EACH (module, build->artifact.entry.modules)
        PUSH(arena, names, module->name);

    const char *line =
        str_fmt(arena, "installed %s: %s", package_title(arena, &build->artifact.stage),
                str_or(strs_join(arena, names, ", "), "no compiled module"));
    if (build->import_failure)
        return str_fmt(arena, "%s; but %s", line, build->import_failure);
    return line;
}

const char *report_text(const Session *session, BuildList builds, Goal goal) {
    Arena *arena = session->arena;
    Buffer out = {.arena = arena};
    Buffer failing = {.arena = arena}; /* These come last, where they cannot be missed. */
    EACH (each, builds) {
        const Build *build = *each;
        if (goal == GOAL_PLAN)
            add_plan(&out, session, build);
        else if (goal == GOAL_FETCH)
            buffer_fmt(&out, "fetched %s\n", package_title(arena, &build->artifact.stage));
        else if (!build->delivery.installed)
            buffer_fmt(&out, "%s\n", build->delivery.wheel);
        else
            buffer_fmt(build->import_failure ? &failing : &out, "%s\n",
                       installed_line(arena, build));
    }
    buffer_add(&out, buffer_text(&failing));
    return buffer_text(&out);
}

static Node tool_node(Arena *arena, const char *name, const char *path, const char *version) {
    return MAP_OF(arena, {"name", node_text(name)}, {"path", node_text(path)},
                  {"version", node_text(version)});
}

Node report_toolchain(const Session *session, const Toolchain *toolchain, const char *cpu) {
    static const Field fields[] = {FIELDS(Rejection, name, path, reason)};
    static const Schema rejection = SCHEMA(Rejection, fields);
    Arena *arena = session->arena;
    const Compiler *compiler = toolchain->compiler;
    const Toolkit *toolkit = toolchain->toolkit;
    return MAP_OF(
        arena, {"torch", node_text(session->facts->torch.version)},
        {"compiler", compiler
                         ? tool_node(arena, compiler->family, compiler->path, compiler->version)
                         : node_text(NULL)},
        {"toolkit",
         toolkit ? tool_node(arena, "nvcc", toolkit->root, toolkit->version) : node_text(NULL)},
        {"architectures", node_texts(arena, arch_list_names(arena, toolchain->architectures.list))},
        {"cpu", node_text(cpu)}, {"compiler_reason", node_text(toolchain->compiler_reason)},
        {"toolkit_reason", node_text(toolchain->toolkit_reason)},
        {"rejected", schema_write_list(arena, &rejection, &toolchain->rejected, KEEP_EMPTY)},
        {"fetched", node_texts(arena, session->state->fetched)},
        {"to_fetch", node_texts(arena, toolchain_downloads(arena, toolchain))});
}

static Node module_node(Arena *arena, const EntryModule *module, bool compiled) {
    Node sources = node_list();
    EACH (source, module->sources)
        node_append(arena, &sources,
                    MAP_OF(arena, {"path", node_text(source->path)},
                           {"lean", compiled ? node_bool(!source->refusal) : node_text(NULL)},
                           {"reason", node_text(compiled ? source->refusal : NULL)}));
    return MAP_OF(arena, {"name", node_text(module->name)}, {"file", node_text(module->file)},
                  {"architectures", node_texts(arena, module->architectures)},
                  {"sources", sources});
}

Node report_result(const Session *session, const Build *build) {
    static const char *const reuses[] = {[ARTIFACT_INSTALLED] = "install",
                                         [ARTIFACT_STORED] = "wheel",
                                         [ARTIFACT_TEAM] = "team",
                                         [ARTIFACT_PREBUILT] = "prebuilt"};
    Arena *arena = session->arena;
    const Artifact *artifact = &build->artifact;
    const Entry *entry = &artifact->entry;
    const Project *project = &build->prepared.project;
    const char *route = recipe_runs_setup_py(&project->recipe) ? "setup.py" : "recipe";

    int audited = 0;
    EACH (record, artifact->compiles)
        audited += record->audited;

    Node modules = node_list();
    EACH (module, entry->modules)
        node_append(
            arena, &modules,
            module_node(arena, module, build->delivery.proven || build->delivery.installed));
    return MAP_OF(
        arena, {"ok", node_bool(true)}, {"name", node_text(artifact->stage.name)},
        {"version", node_text(artifact->stage.version)}, {"source", node_text(project->folder)},
        {"route", node_text(entry->own_build ? "own build" : route)},
        {"toolchain",
         report_toolchain(session, &artifact->toolchain, artifact_cpu_level(artifact))},
        {"changed_flags", node_texts(arena, entry->changed_flags)},
        {"repairs", node_texts(arena, entry->repairs)}, {"modules", modules},
        {"left_out", node_texts(arena, entry->left_out)},
        {"warnings", node_texts(arena, verification_warnings(arena, &artifact->verification,
                                                             artifact->stage.name))},
        {"audited", node_number(arena, audited)},
        {"build_folder", node_text(artifact->build_folder)},
        {"wheel", node_text(build->delivery.wheel)},
        {"reused", node_text(reuses[artifact->origin])}, {"prebuilt", node_text(entry->prebuilt)},
        {"requirements", node_texts(arena, artifact->stage.requirements)},
        {"installed", node_bool(build->delivery.installed)},
        {"import_failure", node_text(build->import_failure)},
        {"skipped", node_texts(arena, artifact->verification.skipped)});
}

const char *report_json(const Session *session, BuildList builds, bool always_a_list) {
    Arena *arena = session->arena;
    Node results = node_list();
    EACH (build, builds)
        node_append(arena, &results, report_result(session, *build));

    Node root = MAP_OF(arena, {"ok", node_bool(true)}, {"results", results});
    return json_render(arena, builds.count == 1 && !always_a_list ? results.children.items : &root);
}

const char *report_failure_json(const Diagnostics *diags) {
    Arena *arena = diags->arena;
    Node errors = node_list();
    EACH (problem, diags->problems) {
        Node line = problem->where.line ? node_number(arena, problem->where.line) : node_text(NULL);
        node_append(arena, &errors,
                    MAP_OF(arena, {"code", node_text(problem->code)},
                           {"file", node_text(problem->where.file)}, {"line", line},
                           {"what", node_text(problem->what)}, {"why", node_text(problem->why)},
                           {"fix", node_text(problem->fix)}));
    }

    Node root = MAP_OF(arena, {"ok", node_bool(false)}, {"errors", errors});
    return json_render(arena, &root);
}
