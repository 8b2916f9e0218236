#include "graph/cost.h"

#include "base/path.h"
#include "compile/record.h"
#include "graph/includes.h"
#include "os/fs.h"

enum { KERNEL_SECONDS = 20, HOST_SECONDS = 10, BYTES_PER_SECOND = 2000 };

static StrList own_folders(Arena *arena, const Plan *plan, StrList command) {
    StrList folders = {0};
    EACH (word, command)
        if (str_starts(*word, "-I") && !path_below_any(*word + 2, plan->library_headers))
            PUSH(arena, folders, *word + 2);
    return folders;
}

static double guess(OwnHeaders *headers, const Unit *unit, bool is_repeated) {
    /* The slowest kernel files are often a few lines that instantiate a header's templates. */
    if (unit->cuda)
        return KERNEL_SECONDS +
               (double)includes_own_bytes(headers, unit->source) / BYTES_PER_SECOND;
    /* One that may share its object goes late, when it need not wait for that. */
    return (is_repeated ? 0 : HOST_SECONDS) + (double)fs_size(unit->source) / BYTES_PER_SECOND;
}

static void add_module(StrMap *costs, StrMap *sources, const Plan *plan,
                       const PlannedModule *module) {
    Arena scratch = {0};
    OwnHeaders headers = {.files.arena = &scratch};
    EACH (unit, module->units) {
        if (unit->cuda && !headers.files.count)
            headers.folders = own_folders(&scratch, plan, unit->command);
        int milliseconds = record_read(&scratch, unit->object).milliseconds;
        double *cost = NEW(costs->arena, double);
        *cost = milliseconds ? milliseconds / 1e3
                             : guess(&headers, unit, map_has(sources, unit->source));
        map_add(sources, unit->source);
        map_put(costs, unit->object, cost);
    }
    arena_free(&scratch);
}

StrMap costs_expected(Arena *arena, PlanList plans) {
    StrMap costs = {.arena = arena}, sources = {.arena = arena};
    EACH (plan, plans)
        EACH (module, (*plan)->modules)
            add_module(&costs, &sources, *plan, module);
    return costs;
}
