/* The steps of one compile, as `nvcc --dryrun --keep` lists them. */
#pragma once

#include "rules/rules.h"

#define MODULE_ID_OPTION "--module_id_file_name"

typedef enum {
    STEP_PREPROCESS, /* once for the host, and once for each architecture */
    STEP_TRANSLATE,  /* cudafe++ makes plain C++ of the host's text */
    STEP_CICC,       /* makes PTX of an architecture's text */
    STEP_PTXAS,
    STEP_FATBINARY,
    STEP_HOST,
    /* These come only of dividing STEP_CICC and STEP_HOST. */
    STEP_FRONT,
    STEP_EARLY_FRONT, /* which makes its own id for the module */
    STEP_BACK,
    STEP_HOST_COMPILE,
    STEP_HOST_ASSEMBLE,
    /* These come only of dividing STEP_BACK by kernels. */
    STEP_PART,
    STEP_JOIN
} StepKind;

typedef struct Step {
    StepKind kind;
    const char *label; /* as "ptxas sm_90" */
    const char *line;  /* for a shell */
    StrList words;
    StrList inputs, outputs;  /* in the work folder; not those that no step needs */
    const struct Step *whole; /* of which it is a part, or NULL */
    size_t kernel_count;      /* that STEP_JOIN has to end up with */
} Step;

typedef struct {
    PairList env;
    VEC(Step) steps; /* each after those that make its inputs; the host compile is the last */
} Listing;

/* The command that lists the steps of `command`, or none if those cannot stand in for it. */
StrList listing_command(Arena *arena, const Rules *rules, StrList command, const char *work);
/* False unless every line is a known step, and every file in `work` is made by one of them. */
bool listing_parse(Arena *arena, const char *text, const char *work, Listing *out);

/* Whole, either half, or a part of the back. */
bool step_is_cicc(const Step *step);
/* The word after `option`, or NULL. */
const char *word_after(StrList words, const char *option);
