#include "base/arena.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* To AddressSanitizer a block is one allocation. So that it sees an overrun from one piece into the
 * next, all room that has not been handed out is poisoned, and a gap follows each piece. */
#if defined(__SANITIZE_ADDRESS__) || defined(EXTBUILD_FUZZ)
#include <sanitizer/asan_interface.h>
enum { GAP_SIZE = 16 };
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
enum { GAP_SIZE = 0 };
#endif

enum { FIRST_BLOCK_SIZE = 8 * 1024, BLOCK_SIZE = 64 * 1024, FIRST_CAPACITY = 4 };

typedef struct ArenaBlock {
    struct ArenaBlock *next;
    size_t used, size;
    alignas(max_align_t) char bytes[];
} ArenaBlock;

void out_of_memory(void) {
    fputs("error[memory]: extbuild ran out of memory\n", stderr);
    _Exit(1);
}

static ArenaBlock *insert_block(ArenaBlock **link, size_t size) {
    ArenaBlock *block = calloc(1, sizeof *block + size);
    if (!block)
        out_of_memory();
    block->size = size;
    block->next = *link;
    *link = block;
    ASAN_POISON_MEMORY_REGION(block->bytes, size);
    return block;
}

static ArenaBlock *block_with_room(Arena *arena, size_t room) {
    ArenaBlock *open = arena->blocks;

    /* Many arenas last for a moment, and clearing a whole block would be most of that. */
    if (!open)
        return insert_block(&arena->blocks, room > FIRST_BLOCK_SIZE ? room : FIRST_BLOCK_SIZE);

    /* A large piece gets a block behind the open one, whose room stays in use. */
    if (room > BLOCK_SIZE / 4)
        return insert_block(&open->next, room);

    if (open->size - open->used < room)
        return insert_block(&arena->blocks, BLOCK_SIZE);
    return open;
}

void *arena_alloc(Arena *arena, size_t size) {
    size_t room = (size + GAP_SIZE + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    ArenaBlock *block = block_with_room(arena, room);
    void *memory = block->bytes + block->used;
    block->used += room;
    ASAN_UNPOISON_MEMORY_REGION(memory, size);
    return memory;
}

void arena_free(Arena *arena) {
    while (arena->blocks) {
        ArenaBlock *next = arena->blocks->next;
        free(arena->blocks);
        arena->blocks = next;
    }
}

void *vec_make_room(Arena *arena, void *items, size_t count, size_t *capacity, size_t item_size) {
    if (items && count < *capacity)
        return items;
    *capacity = count < FIRST_CAPACITY ? FIRST_CAPACITY : count * 2;
    void *grown = arena_alloc(arena, *capacity * item_size);
    if (items)
        memcpy(grown, items, count * item_size);
    return grown;
}
