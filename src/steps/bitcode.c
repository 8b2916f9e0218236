#include "steps/bitcode.h"

enum {
    BLOCK_INFO = 0,
    BLOCK_MODULE = 8,
    BLOCK_CONSTANTS = 11,
    BLOCK_FUNCTION = 12,
    BLOCK_VALUE_NAMES = 14,
    BLOCK_METADATA = 15,
    BLOCK_STRINGS = 23,
    BLOCK_SYMBOLS = 25,
};
enum {
    MODULE_VERSION = 1,
    MODULE_ASSEMBLY = 4,
    MODULE_VARIABLE = 7,
    MODULE_FUNCTION = 8,
    MODULE_VALUE_NAMES_OFFSET = 13,
    MODULE_ALIAS = 14,
    MODULE_RESOLVED_FUNCTION = 18,
};
enum { CONSTANT_SET_TYPE = 1, CONSTANT_AGGREGATE = 7, CONSTANT_CAST = 11 };
enum { CONSTANT_ADDRESS = 12, CONSTANT_ADDRESS_IN_BOUNDS = 20 };
enum { METADATA_VALUE = 2 };

/* The operands of a variable's record and of a function's, in version 2 of the format. */
enum { NAME_OFFSET, NAME_SIZE, VARIABLE_FLAGS = 3, VARIABLE_VALUE };
enum { CALLING_CONVENTION = 3, IS_DECLARATION, LINKAGE, COMDAT = 14 };

enum { KNOWN_VERSION = 2, KERNEL_CONVENTION = 71 };
enum { ANY_MEMORY = 0, SHARED_MEMORY = 3 };

/* A variable, a function or a constant. Records refer to one by its place among them all. */
typedef struct {
    const BitItem *record;
    bool is_constant;
    bool is_annotated; /* metadata names it, as nvvm.annotations does each kernel */
    bool is_kept;      /* llvm.used names it, so the optimiser assumes nothing of it */
} Value;

typedef struct {
    BitReader reader;
    VEC(Value) values;
    BitItem names; /* the record whose blob holds them */
} Reading;

static uint64_t operand(const BitItem *record, size_t index) {
    return index < record->operands.count ? record->operands.items[index] : 0;
}

static bool is_record(const BitItem *item, uint64_t code) {
    return !item->is_block && item->id == code;
}

static bool is_block(const BitItem *item, uint64_t id) {
    return item->is_block && item->id == id;
}

static bool take_block(Reading *reading, const BitItem *block) {
    bool matters =
        block->id == BLOCK_INFO || block->id == BLOCK_CONSTANTS || block->id == BLOCK_METADATA;
    BitItems items = {0};
    if (matters && !bitstream_read_block(&reading->reader, block, &items))
        return false;

    EACH (item, items) {
        if (block->id == BLOCK_CONSTANTS && !is_record(item, CONSTANT_SET_TYPE))
            PUSH(reading->reader.arena, reading->values, (Value){item, .is_constant = true});

        bool names_value = block->id == BLOCK_METADATA && is_record(item, METADATA_VALUE);
        if (names_value && operand(item, 1) < reading->values.count)
            reading->values.items[operand(item, 1)].is_annotated = true;
    }
    return true;
}

static bool take_item(Reading *reading, const BitItem *item) {
    if (item->is_block)
        return take_block(reading, item);

    switch (item->id) {
    case MODULE_VERSION:
        return operand(item, 0) == KNOWN_VERSION;
    case MODULE_VARIABLE:
    case MODULE_FUNCTION:
        PUSH(reading->reader.arena, reading->values, (Value){.record = item});
        return item->id == MODULE_VARIABLE || item->operands.count > COMDAT;
    case MODULE_ASSEMBLY:
    case MODULE_ALIAS:
    case MODULE_RESOLVED_FUNCTION:
        return false;
    default:
        return !item->bytes;
    }
}

/* Follows an array of addresses, through their casts, to the variables. */
static void mark_kept(Reading *reading, uint64_t index) {
    if (index >= reading->values.count || reading->values.items[index].is_kept)
        return;

    Value *value = &reading->values.items[index];
    const BitItem *record = value->record;
    value->is_kept = true;
    if (!value->is_constant)
        return;

    if (record->id == CONSTANT_CAST)
        mark_kept(reading, operand(record, 2));
    if (record->id == CONSTANT_ADDRESS || record->id == CONSTANT_ADDRESS_IN_BOUNDS)
        mark_kept(reading, operand(record, 2)); /* after two types */
    if (record->id == CONSTANT_AGGREGATE)
        EACH (element, record->operands)
            mark_kept(reading, *element);
}

static bool is_named(const Reading *reading, const BitItem *record, const char *name) {
    uint64_t offset = operand(record, NAME_OFFSET), size = operand(record, NAME_SIZE);
    if (size != strlen(name) || size > reading->names.size || offset > reading->names.size - size)
        return false;
    return memcmp(reading->names.bytes + offset, name, size) == 0;
}

static void mark_all_kept(Reading *reading) {
    EACH (value, reading->values) {
        if (value->is_constant || !is_named(reading, value->record, "llvm.used"))
            continue;
        value->is_kept = true;
        mark_kept(reading, operand(value->record, VARIABLE_VALUE) - 1); /* 0 is for none */
    }
}

static bool has_hidden_state(const Reading *reading) {
    EACH (value, reading->values) {
        if (value->is_constant || value->is_kept || value->record->id != MODULE_VARIABLE)
            continue;

        /* Shared memory lasts for one launch of one kernel. A variable that names no memory is the
         * front's own, and only holds what it copies into a temporary. */
        uint64_t flags = operand(value->record, VARIABLE_FLAGS), memory = flags >> 2;
        bool is_read_only = flags & 1;
        if (!is_read_only && memory != SHARED_MEMORY && memory != ANY_MEMORY)
            return true;
    }
    return false;
}

/* The bodies come in the order of the functions that have one. */
static bool find_kernels(const Reading *reading, Bitcode *out) {
    const BitItems module = out->module;
    size_t body = 0;
    EACH (value, reading->values) {
        const BitItem *record = value->record;
        if (value->is_constant || record->id != MODULE_FUNCTION || operand(record, IS_DECLARATION))
            continue;

        while (body < module.count && !is_block(&module.items[body], BLOCK_FUNCTION))
            body++;
        if (body == module.count)
            return false;

        Kernel kernel = {.record = (size_t)(record - module.items), .body = body};
        /* Other functions are annotated too, with the alignment of their parameters. */
        bool is_kernel = value->is_annotated && value->is_kept;
        if (is_kernel || operand(record, CALLING_CONVENTION) == KERNEL_CONVENTION)
            PUSH(reading->reader.arena, out->kernels, kernel);
        out->code_size += module.items[body].size;
        body++;
    }
    return true;
}

bool bitcode_read(Arena *arena, const char *bytes, size_t size, Bitcode *out) {
    Reading reading = {.reader.arena = arena};
    *out = (Bitcode){0};
    if (!bitstream_read_file(&reading.reader, bytes, size, &out->file))
        return false;

    EACH (block, out->file) {
        BitItems strings = {0};
        if (block->id == BLOCK_MODULE &&
            !bitstream_read_block(&reading.reader, block, &out->module))
            return false;
        if (block->id == BLOCK_STRINGS && !bitstream_read_block(&reading.reader, block, &strings))
            return false;
        if (strings.count)
            reading.names = strings.items[0];
    }

    EACH (item, out->module)
        if (!take_item(&reading, item))
            return false;

    mark_all_kept(&reading);
    out->has_hidden_state = has_hidden_state(&reading);
    return find_kernels(&reading, out);
}

static BitItem as_declaration(Arena *arena, const BitItem *function) {
    BitItem declaration = {.id = MODULE_FUNCTION};
    for (size_t i = 0; i < function->operands.count; i++) {
        uint64_t value = operand(function, i);
        if (i == IS_DECLARATION)
            value = 1;
        if (i == LINKAGE || i == COMDAT) /* external, and in no group */
            value = 0;
        PUSH(arena, declaration.operands, value);
    }
    return declaration;
}

Buffer bitcode_with_kernels(Arena *arena, const Bitcode *bitcode, size_t first, size_t end) {
    size_t count = bitcode->module.count;
    bool *is_left_out = arena_alloc(arena, count * sizeof *is_left_out);
    for (size_t i = 0; i < bitcode->kernels.count; i++) {
        Kernel kernel = bitcode->kernels.items[i];
        is_left_out[kernel.record] = is_left_out[kernel.body] = i < first || i >= end;
    }

    /* The tables of value names and of symbols hold offsets, which change. Neither is needed. */
    BitItems items = {0}, blocks = {0};
    for (size_t i = 0; i < count; i++) {
        const BitItem *item = &bitcode->module.items[i];
        if (is_block(item, BLOCK_VALUE_NAMES) || is_record(item, MODULE_VALUE_NAMES_OFFSET))
            continue;
        if (!is_left_out[i])
            PUSH(arena, items, *item);
        else if (!item->is_block)
            PUSH(arena, items, as_declaration(arena, item));
    }

    EACH (block, bitcode->file) {
        if (block->id == BLOCK_MODULE)
            PUSH(arena, blocks, bitstream_block(arena, BLOCK_MODULE, items));
        else if (block->id != BLOCK_SYMBOLS)
            PUSH(arena, blocks, *block);
    }
    return bitstream_file(arena, blocks);
}
