#include "format/sha256.h"

#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <stdio.h>

bool sha256_file(const char *path, Digest *out) {
    FILE *file = fopen(path, "rbe");
    if (!file)
        return false;
    *out = (Digest){0};
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    bool ok = context && EVP_DigestInit_ex(context, EVP_sha256(), NULL);
    char chunk[64 * 1024];
    for (size_t length; ok && (length = fread(chunk, 1, sizeof chunk, file)); out->size += length)
        ok = EVP_DigestUpdate(context, chunk, length);
    ok = ok && !ferror(file) && EVP_DigestFinal_ex(context, out->bytes, NULL);
    EVP_MD_CTX_free(context);
    fclose(file);
    return ok;
}

const char *digest_hex(Arena *arena, const Digest *digest) {
    Buffer hex = {.arena = arena};
    for (size_t i = 0; i < sizeof digest->bytes; i++)
        buffer_fmt(&hex, "%02x", digest->bytes[i]);
    return hex.text;
}

const char *digest_base64(Arena *arena, const Digest *digest) {
    char text[2 * sizeof digest->bytes];
    EVP_EncodeBlock((unsigned char *)text, digest->bytes, sizeof digest->bytes);
    return str_replace(arena, str_replace(arena, str_until(arena, text, "="), "+", "-"), "/", "_");
}

const char *text_hash(Arena *arena, const char *text) {
    Digest digest = {0};
    EVP_Digest(text, strlen(text), digest.bytes, NULL, EVP_sha256(), NULL);
    return digest_hex(arena, &digest);
}

const char *short_hash(Arena *arena, const char *text) {
    return str_slice(arena, text_hash(arena, text), 16);
}

const char *keyed_hash(Arena *arena, const char *key, const char *text) {
    Digest digest = {0};
    if (!HMAC(EVP_sha256(), key, (int)strlen(key), (const unsigned char *)text, strlen(text),
              digest.bytes, NULL))
        out_of_memory();
    return digest_hex(arena, &digest);
}
