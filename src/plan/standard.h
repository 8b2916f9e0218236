/* The C++ standard of one file. It is the file's own unless torch's headers need a later one, and a
 * file that is raised gets the guards that keep its meaning. */
#pragma once

#include "plan/fallbacks.h"
#include "plan/own_code.h"
#include "plan/repairs.h"

typedef struct {
    int named;   /* by the file's own flags, or 0 */
    int usual;   /* what the project's build gives a file that names none; 0 for the compiler's */
    int torch;   /* what torch's headers need; 0 for a file that cannot reach them */
    int highest; /* that any file of its module names */
    int others;  /* to which other files of its module are, or may be, raised; 0 for none */
} StandardRequest;

typedef struct {
    int std;       /* 0 for the compiler's own */
    int other_std; /* to try if the file fails; the same when there is no other */
    RepairList guards;
} Standard;

/* The standard to which torch's headers raise this file, or 0. */
int standard_forced(StandardRequest request, SourceFile *source);

/* `fallbacks` are those of this file. */
Standard standard_for(Arena *arena, const Rules *rules, StandardRequest request, SourceFile *source,
                      Fallbacks fallbacks);

/* The standard that torch's headers need, with these repairs. */
int standard_of_torch(int usual, RepairList repairs);
