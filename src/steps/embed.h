#pragma once

#include "base/str.h"

/* nvcc gives the host compiler a file's device code as assembler text, `".quad 0x...,0x...\n"`,
 * which for large kernels takes long and needs gigabytes. The assembler makes the same object from
 * an `.incbin` of those bytes. */

/* Makes that change to the file, for a host compile with these flags. Returns the file of bytes, or
 * NULL if nothing was changed. */
const char *embed_as_bytes(Arena *arena, StrList flags, const char *path);
/* The same, given only the arguments with which nvcc itself calls the host compiler. */
void embed_device_code(Arena *arena, StrList arguments);
/* Writes the bytes, and returns the file's text without even their number; or NULL. */
const char *embed_frame(Arena *arena, const char *path, const char *bytes_path);
