#include "steps/host.h"

#include "os/fs.h"
#include "os/process.h"
#include "plan/flags.h"
#include "plan/plan.h"
#include "steps/stored.h"

/* Their stamps, since a compiler is many files and its objects stay on this machine. */
static StrList program_facts(Arena *arena, const char *compiler) {
    StrList programs = STRS(arena, compiler), parts = STRS(arena, "cc1plus", "cc1", "as");
    EACH (part, parts) {
        Command question = {STRS(arena, compiler, str_fmt(arena, "-print-prog-name=%s", *part))};
        STRS_ADD(arena, &programs,
                 fs_which(arena, str_trim(arena, process_run(arena, &question).output)));
    }

    StrList facts = STRS(arena, compiler);
    EACH (program, programs)
        PUSH(arena, facts, reads_stamp(arena, fs_real(arena, *program)));
    return facts;
}

static bool has_assembler_includes(const char *text_path) {
    Arena scratch = {0};
    const char *text = fs_read(&scratch, text_path, NULL);
    bool found = !text || strcasestr(text, ".incbin") || strcasestr(text, ".include ") ||
                 strcasestr(text, ".include\\");
    arena_free(&scratch);
    return found;
}

/* False if one of the flags involves more than the text. */
static bool add_flag_facts(Arena *arena, const Rules *rules, StrList command, StrList *facts) {
    const StepSettings *settings = &rules->step_settings;
    FlagList flags = flags_parse(arena, rules, TOOL_HOST, strs_skip(arena, command, 1));
    EACH (flag, flags) {
        const char *word = flag->words.items[0];
        /* The text shows what those did. */
        if (flag->role == ROLE_MACRO || flag->role == ROLE_PATH || str_eq(word, "-include"))
            continue;
        if (!strs_any_glob(settings->stored_flags, word) ||
            command_has(flag->words, settings->unstored_flags))
            return false;
        strs_extend(arena, facts, flag->words);
        if (strs_any_glob(settings->folder_options, word))
            PUSH(arena, *facts, fs_absolute(arena, "."));
    }
    return true;
}

static const char *real_compiler(Arena *arena, StrList command) {
    const char *compiler = fs_which(arena, command.items[0]);
    return compiler && fs_is_binary(compiler) ? compiler : NULL;
}

StrList host_facts(Arena *arena, const Rules *rules, StrList command, const char *text_path) {
    const char *compiler = real_compiler(arena, command);
    StrList facts = variable_facts(arena, rules->input_settings.compiler_variables);
    if (!compiler || has_assembler_includes(text_path) ||
        !add_flag_facts(arena, rules, command, &facts))
        return (StrList){0};
    return strs_concat(arena, facts, program_facts(arena, compiler));
}

bool host_goes_through_assembly(Arena *arena, const Rules *rules, StrList command) {
    return real_compiler(arena, command) && add_flag_facts(arena, rules, command, &(StrList){0}) &&
           !command_has(command, rules->step_settings.whole_host_flags);
}
