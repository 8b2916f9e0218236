#pragma once

#include "base/str.h"

#include <stdint.h>

typedef struct {
    unsigned char bytes[32];
    uint64_t size; /* of what was hashed */
} Digest;

/* False with errno set when the file cannot be read. */
bool sha256_file(const char *path, Digest *out);
const char *digest_hex(Arena *arena, const Digest *digest);
/* URL-safe and unpadded, as a wheel's RECORD wants it. */
const char *digest_base64(Arena *arena, const Digest *digest);
const char *text_hash(Arena *arena, const char *text);
/* Sixteen hex digits that stand for `text` in a folder's name. */
const char *short_hash(Arena *arena, const char *text);
/* HMAC-SHA256, in hex. */
const char *keyed_hash(Arena *arena, const char *key, const char *text);
