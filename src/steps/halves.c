#include "steps/halves.h"

static const CiccOption *option_named(const StepSettings *settings, const char *word) {
    EACH (option, settings->cicc_options)
        if (strs_any_glob(option->names, word))
            return option;
    return NULL;
}

static void add_filled(Arena *arena, StrList *words, StrList forms, const char *value) {
    EACH (form, forms)
        PUSH(arena, *words, str_replace(arena, *form, "@", str_or(value, "")));
}

bool has_line_tables(const StepSettings *settings, StrList words) {
    EACH (word, words)
        if (strs_any_glob(settings->folder_options, *word))
            return true;
    return false;
}

bool halves_of(Arena *arena, const StepSettings *settings, const Step *cicc, Halves *out) {
    StrList words = cicc->words, program = STRS(arena, words.items[0]);
    const char *ptx = word_after(words, "-o");
    if (!ptx)
        return false;

    Step front = *cicc, back = *cicc;
    front.kind = STEP_FRONT;
    back.kind = STEP_BACK;
    front.whole = back.whole = cicc;
    front.words = strs_concat(arena, program, settings->front_start);
    back.words = strs_concat(arena, program, settings->back_start);
    if (!has_line_tables(settings, words))
        strs_extend(arena, &front.words, settings->front_without_lines);
    for (size_t i = 1; i < words.count; i++) {
        const char *word = words.items[i];
        if (str_eq(word, "-o")) {
            i++;
            continue;
        }
        if (strs_has(cicc->inputs, word)) {
            PUSH(arena, front.words, word);
            continue;
        }

        const CiccOption *option = option_named(settings, word);
        if (!option || (option->takes_value && ++i == words.count))
            return false;
        const char *next = option->takes_value ? words.items[i] : NULL;
        if (option->for_front)
            STRS_ADD(arena, &front.words, word, next);
        add_filled(arena, &front.words, option->front, next ? next : str_after(word, "="));
        add_filled(arena, &back.words, option->back, next ? next : str_after(word, "="));
    }

    const char *bitcode = str_fmt(arena, "%s.bc", ptx);
    STRS_ADD(arena, &front.words, "-o", bitcode);
    STRS_ADD(arena, &back.words, bitcode, "-o", ptx);
    front.outputs = STRS(arena, bitcode);
    back.inputs = STRS(arena, bitcode);
    EACH (output, cicc->outputs)
        if (!str_eq(*output, ptx))
            PUSH(arena, front.outputs, *output);
    back.outputs = STRS(arena, ptx);
    *out = (Halves){front, back};
    return true;
}
