#include "build/variables.h"

#include <unistd.h>

StrList variables_of_build(Arena *arena, const Rules *rules, const Recipe *recipe, StrList read) {
    const InputSettings *settings = &rules->input_settings;
    StrList all = strs_concat(arena, settings->flag_variables, settings->compiler_variables);
    EACH (variable, recipe->setup_py.env)
        strs_add_new(arena, &all, variable->key);
    EACH (name, read)
        strs_add_new(arena, &all, *name);
    return all;
}

StrList variables_set_now(Arena *arena, const Rules *rules, StrList patterns) {
    StrList of_machine =
        strs_concat(arena, rules->input_settings.incidental_variables, rules->machine_variables);
    StrList names = {0};
    for (char **assignment = environ; *assignment; assignment++) {
        const char *name = str_until(arena, *assignment, "=");
        if (strs_any_glob(patterns, name) && !strs_any_glob(of_machine, name))
            strs_add_new(arena, &names, name);
    }
    strs_sort(names);
    return names;
}
