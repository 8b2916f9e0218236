#include "steps/module_id.h"

#include "os/fs.h"

const char *module_id_made_by(const Step *step) {
    const char *id = word_after(step->words, MODULE_ID_OPTION);
    return id && strs_has(step->outputs, id) ? id : NULL;
}

Step front_with_own_id(Arena *arena, const Step *front, const char *id) {
    const char *own_id = str_fmt(arena, "%s.id", front->outputs.items[0]);
    Step result = *front;
    result.kind = STEP_EARLY_FRONT;
    result.words = result.inputs = (StrList){0};
    result.outputs = strs_concat(arena, front->outputs, STRS(arena, own_id));
    EACH (word, front->words) {
        if (str_eq(*word, MODULE_ID_OPTION))
            PUSH(arena, result.words, "--gen_module_id_file");
        PUSH(arena, result.words, str_eq(*word, id) ? own_id : *word);
    }
    EACH (input, front->inputs)
        if (!str_eq(*input, id))
            PUSH(arena, result.inputs, *input);
    return result;
}

OwnId module_id_compare(const Step *front, const char *id) {
    Arena scratch = {0};
    const char *own = fs_read(&scratch, module_id_made_by(front), NULL);
    OwnId result = OWN_ID_UNKNOWN;
    if (!str_empty(own))
        result = str_eq(own, fs_read(&scratch, id, NULL)) ? OWN_ID_SAME : OWN_ID_OTHER;
    arena_free(&scratch);
    return result;
}
