#include "format/bitstream.h"

#define MAGIC "BC\xC0\xDE"

enum { END_BLOCK, ENTER_BLOCK, DEFINE_ABBREVIATION, PLAIN_RECORD, FIRST_ABBREVIATION };
enum { BLOCKINFO_BLOCK = 0, BLOCKINFO_SET_BLOCK = 1 };
enum { TOP_WIDTH = 2, WRITTEN_WIDTH = 3, MOST_WIDTH = 32, WORD_BITS = 32, WORD_BYTES = 4 };

typedef enum { LITERAL, FIXED, VARIABLE, ARRAY, CHARACTER, BLOB } Encoding;

typedef struct {
    uint64_t encoding;
    uint64_t value; /* a literal's, or the width of a number */
} Slot;

typedef struct Abbreviation {
    uint64_t block; /* that it is for */
    VEC(Slot) slots;
} Abbreviation;

/* Reading past the end gives zeros, and marks the cursor. */
typedef struct {
    const unsigned char *bytes;
    size_t at, end; /* in bits */
    bool is_broken;
} Cursor;

static uint64_t take_fixed(Cursor *cursor, uint64_t width) {
    if (width > MOST_WIDTH || width > cursor->end - cursor->at) {
        cursor->is_broken = true;
        return 0;
    }

    uint64_t value = 0;
    for (unsigned bit = 0; bit < width; bit++, cursor->at++)
        value |= (uint64_t)(cursor->bytes[cursor->at / 8] >> cursor->at % 8 & 1) << bit;
    return value;
}

/* The top bit of each chunk says whether another follows. */
static uint64_t take_variable(Cursor *cursor, uint64_t width) {
    if (width < 2 || width > MOST_WIDTH) {
        cursor->is_broken = true;
        return 0;
    }

    uint64_t value = 0, more = 1ULL << (width - 1);
    for (uint64_t shift = 0; shift < 64; shift += width - 1) {
        uint64_t chunk = take_fixed(cursor, width);
        value |= (chunk & (more - 1)) << shift;
        if (!(chunk & more))
            return value;
    }
    cursor->is_broken = true;
    return 0;
}

/* A count of things that follow. It cannot be more than the bits that are left. */
static uint64_t take_count(Cursor *cursor, uint64_t width) {
    uint64_t count = take_variable(cursor, width);
    if (count <= cursor->end - cursor->at)
        return count;
    cursor->is_broken = true;
    return 0;
}

static void skip_to_word(Cursor *cursor) {
    take_fixed(cursor, (WORD_BITS - cursor->at % WORD_BITS) % WORD_BITS);
}

static void take_bytes(Cursor *cursor, uint64_t size, BitItem *item) {
    if (size > (cursor->end - cursor->at) / 8) {
        cursor->is_broken = true;
        return;
    }
    item->bytes = (const char *)cursor->bytes + cursor->at / 8;
    item->size = size;
    cursor->at += size * 8;
    skip_to_word(cursor);
}

static BitItem take_block(Cursor *cursor) {
    BitItem block = {.is_block = true, .id = take_variable(cursor, 8)};
    block.width = (unsigned)take_variable(cursor, 4);
    skip_to_word(cursor);
    take_bytes(cursor, take_fixed(cursor, WORD_BITS) * WORD_BYTES, &block);
    return block;
}

static Abbreviation take_abbreviation(Arena *arena, Cursor *cursor, uint64_t block) {
    Abbreviation abbreviation = {.block = block};
    for (uint64_t left = take_count(cursor, 5); left > 0; left--) {
        Slot slot = {.encoding = LITERAL};
        bool is_literal = take_fixed(cursor, 1);
        if (is_literal)
            slot.value = take_variable(cursor, 8);
        else
            slot.encoding = take_fixed(cursor, 3);

        if (slot.encoding == FIXED || slot.encoding == VARIABLE)
            slot.value = take_variable(cursor, 5);
        PUSH(arena, abbreviation.slots, slot);
    }
    return abbreviation;
}

static uint64_t take_scalar(Cursor *cursor, Slot slot) {
    static const char characters[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";
    switch (slot.encoding) {
    case LITERAL:
        return slot.value;
    case FIXED:
        return take_fixed(cursor, slot.value);
    case VARIABLE:
        return slot.value ? take_variable(cursor, slot.value) : 0;
    case CHARACTER:
        return (uint64_t)characters[take_fixed(cursor, 6)];
    default:
        cursor->is_broken = true;
        return 0;
    }
}

static BitItem take_plain_record(Arena *arena, Cursor *cursor) {
    BitItem record = {.id = take_variable(cursor, 6)};
    for (uint64_t left = take_count(cursor, 6); left > 0; left--)
        PUSH(arena, record.operands, take_variable(cursor, 6));
    return record;
}

static BitItem take_abbreviated_record(Arena *arena, Cursor *cursor, const Abbreviation *form) {
    const Slot *slots = form->slots.items;
    BitItem record = {0};
    for (size_t i = 0; i < form->slots.count; i++) {
        if (i == 0) {
            record.id = take_scalar(cursor, slots[i]);
        } else if (slots[i].encoding == BLOB) {
            uint64_t size = take_count(cursor, 6);
            skip_to_word(cursor);
            take_bytes(cursor, size, &record);
        } else if (slots[i].encoding == ARRAY && i + 1 < form->slots.count) {
            Slot element = slots[++i];
            for (uint64_t left = take_count(cursor, 6); left > 0; left--)
                PUSH(arena, record.operands, take_scalar(cursor, element));
        } else {
            PUSH(arena, record.operands, take_scalar(cursor, slots[i]));
        }
    }
    return record;
}

bool bitstream_read_block(BitReader *reader, const BitItem *block, BitItems *out) {
    Arena *arena = reader->arena;
    Cursor cursor = {.bytes = (const unsigned char *)block->bytes, .end = block->size * 8};
    VEC(Abbreviation) forms = {0};
    EACH (form, reader->shared)
        if (form->block == block->id)
            PUSH(arena, forms, *form);

    *out = (BitItems){0};
    uint64_t described = 0; /* in BLOCKINFO, the block that the next abbreviations are for */
    while (!cursor.is_broken) {
        uint64_t kind = take_fixed(&cursor, block->width);
        if (kind == END_BLOCK)
            return !cursor.is_broken;

        if (kind == ENTER_BLOCK) {
            PUSH(arena, *out, take_block(&cursor));
        } else if (kind == DEFINE_ABBREVIATION && block->id == BLOCKINFO_BLOCK) {
            PUSH(arena, reader->shared, take_abbreviation(arena, &cursor, described));
        } else if (kind == DEFINE_ABBREVIATION) {
            PUSH(arena, forms, take_abbreviation(arena, &cursor, block->id));
        } else if (kind == PLAIN_RECORD) {
            BitItem record = take_plain_record(arena, &cursor);
            if (record.id == BLOCKINFO_SET_BLOCK && record.operands.count)
                described = record.operands.items[0];
            PUSH(arena, *out, record);
        } else if (kind - FIRST_ABBREVIATION < forms.count) {
            const Abbreviation *form = &forms.items[kind - FIRST_ABBREVIATION];
            PUSH(arena, *out, take_abbreviated_record(arena, &cursor, form));
        } else {
            return false;
        }
    }
    return false;
}

bool bitstream_read_file(BitReader *reader, const char *bytes, size_t size, BitItems *out) {
    *out = (BitItems){0};
    if (size < WORD_BYTES || memcmp(bytes, MAGIC, WORD_BYTES) != 0)
        return false;

    Cursor cursor = {.bytes = (const unsigned char *)bytes, .at = WORD_BITS, .end = size * 8};
    while (cursor.at < cursor.end && !cursor.is_broken) {
        if (take_fixed(&cursor, TOP_WIDTH) != ENTER_BLOCK)
            return false;
        PUSH(reader->arena, *out, take_block(&cursor));
    }
    return !cursor.is_broken;
}

typedef struct {
    Buffer bytes;
    uint64_t pending; /* the bits that do not yet fill a byte */
    unsigned pending_count;
} Writer;

static void put_fixed(Writer *writer, uint64_t value, unsigned width) {
    writer->pending |= value << writer->pending_count;
    for (writer->pending_count += width; writer->pending_count >= 8; writer->pending_count -= 8) {
        buffer_add_bytes(&writer->bytes, &(char){(char)(writer->pending & 0xFF)}, 1);
        writer->pending >>= 8;
    }
}

static void put_variable(Writer *writer, uint64_t value, unsigned width) {
    uint64_t more = 1ULL << (width - 1);
    for (; value >= more; value >>= width - 1)
        put_fixed(writer, (value & (more - 1)) | more, width);
    put_fixed(writer, value, width);
}

static void fill_word(Writer *writer) {
    while (writer->pending_count || writer->bytes.length % WORD_BYTES)
        put_fixed(writer, 0, 1);
}

static void put_item(Writer *writer, const BitItem *item, unsigned width) {
    if (item->is_block) {
        put_fixed(writer, ENTER_BLOCK, width);
        put_variable(writer, item->id, 8);
        put_variable(writer, item->width, 4);
        fill_word(writer);
        put_fixed(writer, item->size / WORD_BYTES, WORD_BITS);
        buffer_add_bytes(&writer->bytes, item->bytes, item->size);
        return;
    }

    put_fixed(writer, PLAIN_RECORD, width);
    put_variable(writer, item->id, 6);
    put_variable(writer, item->operands.count, 6);
    EACH (operand, item->operands)
        put_variable(writer, *operand, 6);
}

BitItem bitstream_block(Arena *arena, uint64_t id, BitItems items) {
    Writer writer = {.bytes.arena = arena};
    EACH (item, items)
        put_item(&writer, item, WRITTEN_WIDTH);
    put_fixed(&writer, END_BLOCK, WRITTEN_WIDTH);
    fill_word(&writer);
    return (BitItem){.is_block = true,
                     .id = id,
                     .width = WRITTEN_WIDTH,
                     .bytes = writer.bytes.text,
                     .size = writer.bytes.length};
}

Buffer bitstream_file(Arena *arena, BitItems blocks) {
    Writer writer = {.bytes.arena = arena};
    buffer_add(&writer.bytes, MAGIC);
    EACH (block, blocks)
        put_item(&writer, block, TOP_WIDTH);
    return writer.bytes;
}
