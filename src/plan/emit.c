#include "plan/emit.h"

#include "base/path.h"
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

/* Relative to Ninja's folder, which keeps odd characters in EXTBUILD_HOME out of the graph. */
static const char *built_path(Arena *arena, const Plan *plan, const char *path) {
    return ninja_path(arena, path_below(path, plan->build_folder));
}

/* The files of one module and language share a command, so this stands for it. */
static const char *command_address(Arena *arena, const Unit *unit) {
    return str_fmt(arena, "%p", (const void *)unit->command.items);
}

typedef struct {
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

/* Ninja starts edges that are ready in the order in which they are written. */
static void emit_units(Buffer *out, const Plan *plan, const StrMap *costs) {
    Arena *arena = out->arena;
    VEC(Edge) edges = {0};
    StrMap variables = {.arena = arena};
    EACH (module, plan->modules) {
        EACH (unit, module->units) {
            const char *address = command_address(arena, unit),
                       *variable = map_get(&variables, address);
            if (!variable) {
                variable = str_fmt(arena, "command%zu", variables.count + 1);
                map_put(&variables, address, variable);
                buffer_fmt(out, "\n%s = %s\n", variable, ninja_words(arena, unit->command));
            }
            const double *cost = costs ? map_get(costs, unit->object) : NULL;
            Edge edge = {unit, variable, cost ? *cost : 0, edges.count};
            PUSH(arena, edges, edge);
        }
    }
    if (edges.count)
        qsort(edges.items, edges.count, sizeof *edges.items, costliest_first);
    EACH (edge, edges)
        buffer_fmt(out, "\nbuild %s: compile %s\n  compiler = $%s\n  label = %s\n",
                   built_path(arena, plan, edge->unit->object),
                   ninja_path(arena, edge->unit->source), edge->variable,
                   ninja_value(arena, plan_label(plan, edge->unit)));
}

static void emit_link(Buffer *out, const Plan *plan, const PlannedModule *module) {
    Arena *arena = out->arena;
    buffer_fmt(out, "\nbuild %s: link", built_path(arena, plan, module->output));
    EACH (unit, module->units)
        buffer_fmt(out, " $\n    %s", built_path(arena, plan, unit->object));
    buffer_fmt(out, "\n  flags = %s\n  label = %s\n", ninja_words(arena, module->link_flags),
               ninja_value(arena, module->name));
}

const char *emit_ninja(Arena *arena, const Plan *plan, const NinjaSettings *settings) {
    Buffer out = {.arena = arena};
    buffer_fmt(&out, "extbuild = %s\nmode = %s\nlinker = %s\n\n%s",
               ninja_words(arena, STRS(arena, settings->extbuild)),
               settings->exact ? "--exact" : "--lean",
               ninja_words(arena, STRS(arena, plan->compiler->path)), settings->template);
    emit_units(&out, plan, settings->costs);
    EACH (module, plan->modules)
        emit_link(&out, plan, module);
    return out.text;
}

static const char *quoted_command(StrMap *known, const Unit *unit) {
    Arena *arena = known->arena;
    const char *address = command_address(arena, unit), *text = map_get(known, address);
    if (text)
        return text;
    StrList quoted = {0};
    EACH (word, unit->command)
        PUSH(arena, quoted, json_quote(arena, *word));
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
