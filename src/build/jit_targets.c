#include "build/jit_targets.h"

#include <stdlib.h>

static void add_visible_gpus(const Session *session, ArchRequest *request) {
    EACH (gpu, session->facts->driver.gpus)
        arch_list_add(session->arena, &request->list, (Arch){.sm = gpu->sm, .machine_code = true});
}

bool jit_targets_widen(const Session *session, Search *search) {
    Arena *arena = session->arena;
    ArchRequest *request = &search->needs.architectures;
    EACH (variable, session->rules->architecture_variables) {
        ArchRequest named = {0};
        if (!arch_request_parse(arena, session->rules, getenv(*variable), *variable, &named,
                                session->diags))
            return false;
        if (!named.list.count)
            continue;

        /* An empty list has stood for these, and torch's own JIT still needs them. */
        if (!request->list.count) {
            add_visible_gpus(session, request);
            request->origin = *variable;
        }
        EACH (arch, named.list)
            arch_list_add(arena, &request->list, *arch);
    }
    return true;
}

/* "8.0 9.0a". These builders have no word for PTX. */
static const char *as_numbers(Arena *arena, ArchList list) {
    StrList numbers = {0};
    EACH (arch, list) {
        const char suffix[] = {arch->suffix, '\0'};
        strs_add_new(arena, &numbers,
                     str_fmt(arena, "%d.%d%s", arch->sm / 10, arch->sm % 10, suffix));
    }
    return strs_join(arena, numbers, " ");
}

PairList jit_targets_variables(const Session *session, const ArchChoice *targets,
                               bool has_arch_option) {
    Arena *arena = session->arena;
    PairList variables = {0};
    if (!targets->list.count || targets->is_guess)
        return variables;

    bool sees_gpus = session->facts->driver.gpus.count > 0;
    EACH (name, session->rules->architecture_variables) {
        bool builder_knows_targets = sees_gpus || !str_empty(getenv(*name));
        if (has_arch_option || !builder_knows_targets)
            PUSH(arena, variables, (Pair){.key = *name, .value = as_numbers(arena, targets->list)});
    }
    return variables;
}
