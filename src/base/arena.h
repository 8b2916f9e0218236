#pragma once

#include <stddef.h>

/* Memory that is handed out piece by piece and freed all at once. Start from `{0}`. */
typedef struct Arena {
    struct ArenaBlock *blocks;
} Arena;

/* Returns zeroed memory. Running out of memory ends the process. */
void *arena_alloc(Arena *arena, size_t size) __attribute__((returns_nonnull));
void arena_free(Arena *arena);
_Noreturn void out_of_memory(void);

#define NEW(arena, Type) ((Type *)arena_alloc((arena), sizeof(Type)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* A growable array in an arena. Copies share their items: push to only one of them. */
#define VEC(Type)                                                                                  \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

#define PUSH(arena, vec, ...)                                                                      \
    ((vec).items =                                                                                 \
         vec_make_room((arena), (vec).items, (vec).count, &(vec).capacity, sizeof *(vec).items),   \
     (vec).items[(vec).count] = (__VA_ARGS__), (void)(vec).count++)

/* Points `item` at each element in turn. */
#define EACH(item, vec)                                                                            \
    for (__typeof__(*(vec).items) *item = (vec).items; item && item < (vec).items + (vec).count;   \
         item++)

void *vec_make_room(Arena *arena, void *items, size_t count, size_t *capacity, size_t item_size)
    __attribute__((returns_nonnull));
