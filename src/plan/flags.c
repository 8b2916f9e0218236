#include "plan/flags.h"

#include <sys/param.h>

/* The option's value when `word` is that option, else NULL. `next` may be NULL. */
static const char *value_in(const OptionRule *option, const char *word, const char *next) {
    EACH (name, option->names) {
        const char *rest = str_starts(word, *name) ? word + strlen(*name) : NULL;
        if (rest && !*rest)
            return next;
        if (rest && (*rest == '=' || option->joined))
            return rest + (*rest == '=');
    }
    return NULL;
}

static Flag parse_flag(Arena *arena, const Rules *rules, Tool tool, const char *word,
                       const char *next) {
    EACH (option, rules->options) {
        if (option->tool == (tool == TOOL_NVCC ? OPTION_OF_HOST : OPTION_OF_NVCC))
            continue;
        if (option->no_value && strs_has(option->names, word))
            return (Flag){.role = option->role,
                          .name = option->names.items[0],
                          .value = "",
                          .words = STRS(arena, word)};

        const char *value = option->no_value ? NULL : value_in(option, word, next);
        if (value)
            return (Flag){option->role, option->names.items[0], value,
                          STRS(arena, word, strs_has(option->names, word) ? next : NULL)};
    }
    return (Flag){.role = ROLE_OTHER, .words = STRS(arena, word)};
}

FlagList flags_parse(Arena *arena, const Rules *rules, Tool tool, StrList words) {
    FlagList flags = {0};
    for (size_t i = 0; i < words.count;) {
        Flag flag = parse_flag(arena, rules, tool, words.items[i],
                               i + 1 < words.count ? words.items[i + 1] : NULL);
        PUSH(arena, flags, flag);
        i += flag.words.count;
    }
    return flags;
}

FlagList flags_inside(Arena *arena, const Rules *rules, const Flag *host_options) {
    return flags_parse(arena, rules, TOOL_HOST, str_split(arena, host_options->value, ", '\""));
}

int standard_number(const char *value) {
    static const struct {
        const char *name;
        int year;
    } older_names[] = {{"98", 3},  {"0x", 11}, {"1y", 14}, {"1z", 17},
                       {"2a", 20}, {"2b", 23}, {"2c", 26}};
    const char *name = str_after(value, "++");
    for (size_t i = 0; i < COUNT_OF(older_names); i++)
        if (str_eq(name, older_names[i].name))
            return older_names[i].year;
    return str_int(name);
}

int flags_standard(Arena *arena, const Rules *rules, FlagList flags) {
    int highest = 0;
    EACH (flag, flags) {
        int named = flag->role == ROLE_STANDARD ? standard_number(flag->value) : 0;
        if (flag->role == ROLE_HOST_OPTIONS)
            named = flags_standard(arena, rules, flags_inside(arena, rules, flag));
        highest = MAX(highest, named);
    }
    return highest;
}

int flags_last_standard(Arena *arena, const Rules *rules, FlagList flags) {
    int last = 0;
    EACH (flag, flags)
        if (flag->role == ROLE_STANDARD && standard_number(flag->value))
            last = standard_number(flag->value);
    return last ? last : flags_standard(arena, rules, flags);
}
