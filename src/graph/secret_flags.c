#include "graph/secret_flags.h"

#include "base/map.h"
#include "base/secrets.h"
#include "base/shell.h"
#include "os/variables.h"

static const char *variable_for(Arena *arena, const char *word) {
    return str_fmt(arena, SECRET_FLAG_PREFIX "%s", str_after(private_digest(arena, word), "-"));
}

const char *secret_flags_quote(Arena *arena, const char *word) {
    if (!secrets_are_in_flag(arena, word))
        return shell_quote(arena, word);
    return str_fmt(arena, "\"${%s:?this flag holds a secret, so build with extbuild}\"",
                   variable_for(arena, word));
}

static void add_variables(StrMap *seen, StrList words, PairList *variables) {
    Arena *arena = seen->arena;
    EACH (word, words) {
        if (map_has(seen, *word))
            continue;
        map_put(seen, *word, *word);
        if (secrets_are_in_flag(arena, *word))
            PUSH(arena, *variables, (Pair){variable_for(arena, *word), *word});
    }
}

PairList secret_flags_variables(Arena *arena, PlanList plans) {
    StrMap seen = {.arena = arena};
    PairList variables = {0};
    EACH (plan, plans) {
        EACH (module, (*plan)->modules) {
            EACH (unit, module->units)
                add_variables(&seen, unit->command, &variables);
            add_variables(&seen, module->device_link, &variables);
            add_variables(&seen, module->link_flags, &variables);
        }
    }
    return variables;
}
