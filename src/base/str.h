#pragma once

#include "base/arena.h"

#include <stdbool.h>
#include <string.h>

typedef VEC(const char *) StrList;

typedef struct {
    const char *key, *value;
} Pair;
typedef VEC(Pair) PairList;

/* Text under construction. `text` is NULL until something is added. */
typedef struct {
    Arena *arena;
    char *text;
    size_t length, capacity;
} Buffer;

#define PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))

/* The tests below take NULL as "no text". */
bool str_empty(const char *text);
bool str_eq(const char *a, const char *b);
bool str_starts(const char *text, const char *prefix);
bool str_ends(const char *text, const char *suffix);
bool str_has(const char *text, const char *part);
#define HEX_DIGIT "[0-9a-f]" /* for a pattern */
bool str_glob(const char *text, const char *pattern);
const char *str_or(const char *text, const char *fallback);
/* What follows the first `marker`, or NULL. */
const char *str_after(const char *text, const char *marker);
/* The leading decimal number, or 0. */
int str_int(const char *text);

char *str_copy(Arena *arena, const char *text);
char *str_slice(Arena *arena, const char *text, size_t length);
/* The text up to the first of the characters in `stops`. */
char *str_until(Arena *arena, const char *text, const char *stops);
char *str_trim(Arena *arena, const char *text);
char *str_replace(Arena *arena, const char *text, const char *from, const char *to);
char *str_fmt(Arena *arena, const char *format, ...) PRINTF_LIKE(2);
/* Lower case, with each run of `-`, `_` and `.` as one `-`: how package names compare. */
char *str_canonical_name(Arena *arena, const char *name);
bool str_same_name(Arena *arena, const char *a, const char *b);
/* The last `count` lines that are not blank. */
const char *str_tail(Arena *arena, const char *text, size_t count);
/* Splits at any of the characters in `separators`, leaving out empty pieces. */
StrList str_split(Arena *arena, const char *text, const char *separators);

/* A list of the given strings, leaving out NULLs. */
#define STRS(arena, ...)                                                                           \
    strs_from((arena), (const char *[]){__VA_ARGS__},                                              \
              sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *))
StrList strs_from(Arena *arena, const char *const *items, size_t count);
/* A copy without the first `count` items. */
StrList strs_skip(Arena *arena, StrList list, size_t count);
StrList strs_concat(Arena *arena, StrList first, StrList second);
void strs_extend(Arena *arena, StrList *list, StrList more);
/* Adds the given strings, leaving out NULLs. */
#define STRS_ADD(arena, list, ...) strs_extend((arena), (list), STRS((arena), __VA_ARGS__))
/* Adds each of `values` behind a prefix such as "-I". */
void strs_add_prefixed(Arena *arena, StrList *list, const char *prefix, StrList values);
void strs_add_new(Arena *arena, StrList *list, const char *item);
bool strs_has(StrList list, const char *item);
bool strs_any_glob(StrList patterns, const char *text);
void strs_sort(StrList list);
const char *strs_join(Arena *arena, StrList list, const char *separator);

/* The value of the last pair with this key, or NULL. */
const char *pairs_get(PairList pairs, const char *key);

void buffer_add_bytes(Buffer *buffer, const char *bytes, size_t length);
void buffer_add(Buffer *buffer, const char *text);
void buffer_fmt(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
char *buffer_text(Buffer *buffer);
