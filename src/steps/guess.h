/* cicc needs the module's id, which another step makes only after reading the whole file. That id
 * seldom changes, so cicc's front can start early with the last one. Its result only goes to the
 * store, whose key holds the id: a wrong guess is never taken. */
#pragma once

#include "steps/perform.h"

/* The file of the module's id, if this step makes it. */
const char *module_id_made_by(const Step *step);

void guess_remember(Arena *arena, const StepContext *context, const char *id);
/* Returns a file with what `id` held when this source was last compiled, or NULL. */
const char *guess_recall(Arena *arena, const StepContext *context, const char *id);
bool guess_was_right(Arena *arena, const char *id, const char *guess);
/* The same step, reading that file in place of `id`. */
Step step_with_guess(Arena *arena, const Step *step, const char *id, const char *guess);
