#include "plan/lto.h"

#include "base/path.h"

bool is_lto_option(const char *word) {
    return str_eq(word, "-dlto") || str_eq(word, "--dlink-time-opt") || str_eq(word, "-lto") ||
           str_eq(word, "--lto");
}

bool asks_for_lto(Arena *arena, const Rules *rules, StrList nvcc_flags) {
    FlagList flags = flags_parse(arena, rules, TOOL_NVCC, nvcc_flags);
    EACH (flag, flags) {
        if (is_lto_option(flag->words.items[0]))
            return true;
        if (flag->role == ROLE_ARCHITECTURE && str_has(flag->value, "lto_"))
            return true;
    }
    return false;
}

ArchList targets_with_lto(Arena *arena, ArchList targets) {
    ArchList list = {0};
    EACH (target, targets)
        PUSH(arena, list, *target);
    EACH (target, list)
        target->lto = true;
    return list;
}

void replace_lto_option(StrList command) {
    EACH (word, command)
        if (is_lto_option(*word))
            *word = "-rdc=true";
}

const char *misplaced_nvvm(Arena *arena, const Toolkit *toolkit) {
    const char *stem = path_join(arena, toolkit->root, "lib/libnvvm.so");
    EACH (library, toolkit->libraries)
        if (str_starts(*library, stem))
            return *library;
    return NULL;
}
