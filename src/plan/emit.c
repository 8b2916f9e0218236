#include "plan/emit.h"

#include "base/path.h"
#include "base/secrets.h"
#include "base/shell.h"
#include "format/json.h"

#include <stdlib.h>

static const char *ninja_value(Arena *arena, const char *text) {
    return str_replace(arena, str_replace(arena, text, "$", "$$"), "\n", " ");
}

static const char *ninja_path(Arena *arena, const char *path) {
    return str_replace(arena, str_replace(arena, ninja_value(arena, path), " ", "$ "), ":", "$:");
}

static const char *ninja_words(Arena *arena, StrList words) {
    return ninja_value(arena, shell_join(arena, words));
}

static const char *ninja_flags(Arena *arena, const NinjaSettings *settings, StrList words) {
    if (!settings->quote_flag)
        return ninja_words(arena, words);

    StrList quoted = {0};
    EACH (word, words)
        PUSH(arena, quoted, settings->quote_flag(arena, *word));
    return ninja_value(arena, strs_join(arena, quoted, " "));
}

static const char *folder_of(Arena *arena, PlanList plans, const Plan *plan) {
    EACH (each, plans)
        if (*each == plan && plans.count > 1)
            return str_fmt(arena, "%td", each - plans.items + 1);
    return "";
}

/* Relative to Ninja's folder, which keeps odd characters in EXTBUILD_HOME out of the graph. */
const char *emit_target(Arena *arena, PlanList plans, const Plan *plan, const char *path) {
    const char *below = path_below(path, plan->build_folder);
    return plans.count > 1 ? path_join(arena, folder_of(arena, plans, plan), below) : below;
}

static const char *built_path(Arena *arena, PlanList plans, const Plan *plan, const char *path) {
    return ninja_path(arena, emit_target(arena, plans, plan, path));
}

/* The files of one module and language share a command, so this stands for it. */
static const char *command_address(Arena *arena, const Unit *unit) {
    return str_fmt(arena, "%p", (const void *)unit->command.items);
}

typedef struct {
    const Plan *plan;
    const Unit *unit;
    const char *variable; /* that holds its command */
    double cost;
    size_t position;
} Edge;

static int costliest_first(const void *a, const void *b) {
    const Edge *first = a, *second = b;
    if (first->cost != second->cost)
        return first->cost < second->cost ? 1 : -1;
    return first->position < second->position ? -1 : 1;
}

/* Defines it when the command is first met. */
static const char *command_variable(Buffer *out, const NinjaSettings *settings, StrMap *variables,
                                    const Unit *unit) {
    const char *address = command_address(out->arena, unit), *name = map_get(variables, address);
    if (name)
        return name;

    name = str_fmt(out->arena, "command%zu", variables->count + 1);
    map_put(variables, address, name);
    buffer_fmt(out, "\n%s = %s\n", name, ninja_flags(out->arena, settings, unit->command));
    return name;
}

/* Ninja starts edges that are ready in the order in which they are written. */
static void emit_units(Buffer *out, PlanList plans, const NinjaSettings *settings) {
    Arena *arena = out->arena;
    const StrMap *costs = settings->costs;
    VEC(Edge) edges = {0};
    StrMap variables = {.arena = arena};
    EACH (plan, plans) {
        EACH (module, (*plan)->modules) {
            EACH (unit, module->units) {
                const double *cost = costs ? map_get(costs, unit->object) : NULL;
                Edge edge = {*plan, unit, command_variable(out, settings, &variables, unit),
                             cost ? *cost : 0, edges.count};
                PUSH(arena, edges, edge);
            }
        }
    }

    if (edges.count)
        qsort(edges.items, edges.count, sizeof *edges.items, costliest_first);
    EACH (edge, edges) {
        buffer_fmt(out, "\nbuild %s: compile %s\n  compiler = $%s\n  label = %s\n",
                   built_path(arena, plans, edge->plan, edge->unit->object),
                   ninja_path(arena, edge->unit->source), edge->variable,
                   ninja_value(arena, plan_label(edge->plan, edge->unit)));
        if (plans.count > 1)
            buffer_fmt(out, "  folder = %s\n", folder_of(arena, plans, edge->plan));
    }
}

static void emit_link(Buffer *out, const char *output, StrList objects, const char *linker,
                      const char *flags, const char *label) {
    Arena *arena = out->arena;
    buffer_fmt(out, "\nbuild %s: link $\n    %s\n  linker = %s\n  flags = %s\n  label = %s\n",
               output, strs_join(arena, objects, " $\n    "),
               ninja_words(arena, STRS(arena, linker)), flags, ninja_value(arena, label));
}

static void emit_module(Buffer *out, const NinjaSettings *settings, PlanList plans,
                        const Plan *plan, const PlannedModule *module) {
    Arena *arena = out->arena;
    StrList objects = {0}, kernels = {0};
    EACH (unit, module->units) {
        PUSH(arena, objects, built_path(arena, plans, plan, unit->object));
        if (unit->cuda)
            PUSH(arena, kernels, objects.items[objects.count - 1]);
    }
    const char *output = built_path(arena, plans, plan, module->output);
    if (module->device_link.count) {
        const char *linked = str_fmt(arena, "%s.device.o", output);
        emit_link(out, linked, kernels, module->device_link.items[0],
                  ninja_flags(arena, settings, strs_skip(arena, module->device_link, 1)),
                  str_fmt(arena, "the kernels of %s", module->name));
        PUSH(arena, objects, linked);
    }
    emit_link(out, output, objects, plan->compiler->path,
              ninja_flags(arena, settings, module->link_flags), module->name);
    buffer_fmt(out, "  start = %s\n", ninja_words(arena, STRS(arena, plan->source)));
}

const char *emit_ninja(Arena *arena, PlanList plans, const NinjaSettings *settings) {
    Buffer out = {.arena = arena};
    buffer_fmt(&out, "extbuild = %s\nmode = %s\n\n%s",
               ninja_words(arena, STRS(arena, settings->extbuild)),
               settings->exact ? "--exact" : "--lean", settings->template);
    emit_units(&out, plans, settings);
    EACH (plan, plans)
        EACH (module, (*plan)->modules)
            emit_module(&out, settings, plans, *plan, module);
    return out.text;
}

static const char *quoted_command(StrMap *known, const Unit *unit) {
    Arena *arena = known->arena;
    const char *address = command_address(arena, unit), *text = map_get(known, address);
    if (text)
        return text;
    StrList quoted = {0};
    EACH (word, unit->command) {
        const char *shown = secrets_are_in_flag(arena, *word) ? secrets_hide(arena, *word) : *word;
        PUSH(arena, quoted, json_quote(arena, shown));
    }
    text = strs_join(arena, quoted, ", ");
    map_put(known, address, text);
    return text;
}

/* Written piece by piece, since a tree of all the words would dwarf the plan. */
const char *emit_compile_commands(Arena *arena, const Plan *plan) {
    Buffer out = {.arena = arena};
    StrMap quoted = {.arena = arena};
    const char *folder = json_quote(arena, plan->build_folder);
    EACH (module, plan->modules) {
        EACH (unit, module->units) {
            const char *words = quoted_command(&quoted, unit);
            const char *source = json_quote(arena, unit->source),
                       *object = json_quote(arena, unit->object);
            buffer_fmt(&out,
                       "%s\n{\"directory\": %s, \"file\": %s, \"output\": %s,\n \"arguments\": "
                       "[%s, \"-c\", %s, \"-o\", %s]}",
                       out.length ? "," : "[", folder, source, object, words, source, object);
        }
    }
    buffer_add(&out, out.length ? "\n]\n" : "[]\n");
    return out.text;
}
