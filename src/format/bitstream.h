/* LLVM's bitstream, the container of its bitcode: nested blocks of numbered records.
 *
 * Source: "LLVM Bitcode File Format". A block's body starts and ends on a 32-bit boundary, and
 * its length is written before it, so a block can be skipped or copied without being read. */
#pragma once

#include "base/str.h"

#include <stdint.h>

typedef VEC(uint64_t) Operands;

/* A record, or a block that has not been read yet. */
typedef struct {
    bool is_block;
    uint64_t id;       /* a record's code, or a block's id */
    Operands operands; /* of a record */
    unsigned width;    /* of the abbreviation ids in a block */
    const char *bytes; /* a block's body, or a record's blob */
    size_t size;
} BitItem;
typedef VEC(BitItem) BitItems;

/* Remembers the abbreviations that a file's BLOCKINFO block gives to other blocks. */
typedef struct {
    Arena *arena;
    VEC(struct Abbreviation) shared;
} BitReader;

/* Each returns false for bytes that are not a bitstream. */
bool bitstream_read_file(BitReader *reader, const char *bytes, size_t size, BitItems *out);
bool bitstream_read_block(BitReader *reader, const BitItem *block, BitItems *out);

/* A block with these items, none of which may have a blob. Records are not abbreviated. */
BitItem bitstream_block(Arena *arena, uint64_t id, BitItems items);
Buffer bitstream_file(Arena *arena, BitItems blocks);
