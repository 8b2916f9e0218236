#include "environment/pip_command.h"

#include "base/path.h"
#include "os/fs.h"

/* Python's switches may share a word with -m, as in -Im, and the module's name may follow at once.
 */
typedef struct {
    size_t start, end;    /* its words, of which there are none in `pip ...` */
    const char *switches; /* the letters before the m */
} ModuleOption;

static ModuleOption find_module_option(Arena *arena, StrList command) {
    for (size_t i = 1; i < command.count; i++) {
        const char *word = command.items[i];
        if (!str_glob(word, "-[A-Za-z]*") || !str_has(word, "m"))
            continue;

        const char *attached = str_after(word, "m"), *switches = str_until(arena, word + 1, "m");
        bool is_next = !*attached && i + 1 < command.count && str_eq(command.items[i + 1], "pip");
        if (is_next || str_eq(attached, "pip"))
            return (ModuleOption){.start = i, .end = i + 1 + is_next, .switches = switches};
    }
    return (ModuleOption){.start = 1, .end = 1, .switches = ""};
}

bool pip_command_matches(Arena *arena, StrList command) {
    const char *name = path_name(command.items[0]);
    if (str_eq(name, "pip") || str_glob(name, "pip3*"))
        return true;

    const char *line = str_fmt(arena, "%s ", strs_join(arena, command, " "));
    return find_module_option(arena, command).end > 1 || str_has(line, " -m pip ");
}

StrList pip_command_words(Arena *arena, StrList command) {
    return strs_skip(arena, command, find_module_option(arena, command).end);
}

/* The words of a script's first line, or none. */
static StrList interpreter_of(Arena *arena, const char *name) {
    const char *program = fs_which(arena, name);
    const char *text = program && !fs_is_binary(program) ? fs_read(arena, program, NULL) : NULL;
    if (!str_starts(text, "#!"))
        return (StrList){0};
    return str_split(arena, str_until(arena, text + 2, "\r\n"), " \t");
}

StrList pip_command_python_with_options(Arena *arena, StrList command) {
    ModuleOption module = find_module_option(arena, command);
    StrList words = strs_from(arena, command.items, module.start);
    if (module.end == 1)
        words = interpreter_of(arena, command.items[0]);
    if (*module.switches)
        PUSH(arena, words, str_fmt(arena, "-%s", module.switches));

    bool has_python = false, has_options = false;
    EACH (word, words) {
        has_options |= has_python && **word == '-';
        has_python |= str_starts(path_name(*word), "python");
        if (str_has(*word, "/") && fs_is_program(*word))
            *word = fs_absolute(arena, *word);
    }
    return has_options ? words : (StrList){0};
}
