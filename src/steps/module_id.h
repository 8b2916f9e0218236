/* nvcc has cudafe++ make the module's id, and cicc wait for it. cicc can make the id too, and
 * nearly always makes the same one. So on an idle core its front starts at once, with an id of its
 * own, and its result is taken if the two agree. */
#pragma once

#include "steps/listing.h"

/* The file of the id, if this step makes it; or NULL. */
const char *module_id_made_by(const Step *step);

/* The same front, which makes its own id in place of reading the file `id`. */
Step front_with_own_id(Arena *arena, const Step *front, const char *id);

typedef enum { OWN_ID_UNKNOWN, OWN_ID_SAME, OWN_ID_OTHER } OwnId;

/* Compares the id of such a front with the real one. */
OwnId module_id_compare(const Step *front, const char *id);
