/* Finds the kernels in the bitcode that cicc's front writes, and makes bitcode of some of them.
 * The numbers of its blocks and records are those of LLVM's LLVMBitCodes.h. */
#pragma once

#include "format/bitstream.h"

typedef struct {
    size_t record, body; /* its places among the module's items */
} Kernel;

typedef struct {
    BitItems file, module;
    VEC(Kernel) kernels;
    size_t code_size; /* of all function bodies, in bytes */
    /* A variable that kernels may write and the host cannot name, such as a function's own static
     * one. A kernel that is compiled without the writer would take it for a constant. */
    bool has_hidden_state;
} Bitcode;

/* False for bytes that are not bitcode of a form that we know. */
bool bitcode_read(Arena *arena, const char *bytes, size_t size, Bitcode *out);

/* The same module, in which the kernels outside [first, end) are only declared. */
Buffer bitcode_with_kernels(Arena *arena, const Bitcode *bitcode, size_t first, size_t end);
