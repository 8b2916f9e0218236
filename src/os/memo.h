/* The memo: small answers that took time to find, kept in the home. Nothing here fails, since an
 * answer that is missing, spoilt or cannot be written only costs that time again. */
#pragma once

#include "format/schema.h"
#include "os/process.h"

/* One answer is kept for each topic and subject. */
typedef struct {
    const char *topic;   /* a word for the kind of question, which starts the file's name */
    const char *subject; /* what it was asked of; any text */
    const char *state;   /* the answer holds while this text stays the same; may be NULL */
    int seconds;         /* for how long it holds at most; 0 for no limit */
} Question;

/* NULL unless the answer is there, whole, and still holds. */
const char *memo_recall(Arena *arena, Question question);
void memo_keep(Arena *arena, Question question, const char *answer);
void memo_forget(Arena *arena, Question question);

/* The same for an answer that is a struct. False leaves `record` as zeros. */
bool memo_recall_record(Arena *arena, Question question, const Schema *schema, void *record);
void memo_keep_record(Arena *arena, Question question, const Schema *schema, const void *record);

/* The same for an answer that also needs all that a command read, listed or looked for to stay as
 * it is. `log` is that command's log of reads. */
void memo_keep_observed(Arena *arena, Question question, const char *answer, const char *log);
const char *memo_recall_observed(Arena *arena, Question question);
/* A path for such a log, which the caller removes; NULL if the home cannot be written. */
const char *memo_new_log(Arena *arena, Question question);
/* A state that changes with any variable that a command could depend on. */
const char *memo_state_of_variables(Arena *arena);

/* Like process_run, but a success is given again, without running anything, for as long as the
 * variables and all the files that the command read stay as they are. */
Outcome memo_run(Arena *arena, Command command);
