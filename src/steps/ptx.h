/* Reads the PTX that cicc writes as a list of its outermost statements. */
#pragma once

#include "base/str.h"

typedef enum {
    PTX_HEADER,  /* .version, .target and .address_size */
    PTX_FILE,    /* numbers a source file for the line tables */
    PTX_SECTION, /* data for debuggers */
    PTX_VARIABLE,
    PTX_PROTOTYPE, /* of a function or a kernel */
    PTX_FUNCTION,
    PTX_KERNEL,
} PtxKind;

typedef struct {
    PtxKind kind;
    const char *name; /* NULL for a header or a file */
    const char *text;
} PtxStatement;
typedef VEC(PtxStatement) PtxStatements;

/* False for text with any other kind of statement. Comments between statements are left out. */
bool ptx_read(Arena *arena, const char *text, PtxStatements *out);

/* The length of the name or number at `text`, or 0. */
size_t ptx_word_length(const char *text);
