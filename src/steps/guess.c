#include "steps/guess.h"

#include "format/sha256.h"
#include "os/fs.h"
#include "store/steps.h"

const char *module_id_made_by(const Step *step) {
    const char *id = word_after(step->words, MODULE_ID_OPTION);
    return id && strs_has(step->outputs, id) ? id : NULL;
}

static StoredStep entry_for(Arena *arena, const StepContext *context, const char *file) {
    const char *name = str_fmt(arena, "last id of %s %s", context->seed, context->cuda_version);
    return (StoredStep){text_hash(arena, name), STRS(arena, file)};
}

void guess_remember(Arena *arena, const StepContext *context, const char *id) {
    StoredStep entry = entry_for(arena, context, id);
    step_keep(arena, &entry, "");
}

const char *guess_recall(Arena *arena, const StepContext *context, const char *id) {
    StoredStep entry = entry_for(arena, context, str_fmt(arena, "%s.guess", id));
    return step_take(arena, &entry) ? entry.outputs.items[0] : NULL;
}

bool guess_was_right(Arena *arena, const char *id, const char *guess) {
    return str_eq(fs_read(arena, id, NULL), fs_read(arena, guess, NULL));
}

static StrList replaced(Arena *arena, StrList words, const char *old, const char *new) {
    StrList result = {0};
    EACH (word, words)
        PUSH(arena, result, str_eq(*word, old) ? new : *word);
    return result;
}

Step step_with_guess(Arena *arena, const Step *step, const char *id, const char *guess) {
    Step result = *step;
    result.words = replaced(arena, step->words, id, guess);
    result.inputs = replaced(arena, step->inputs, id, guess);
    return result;
}
