#include "store/signature.h"

#include <openssl/pem.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_BYTES = 2048 };

const char *signature_of(Arena *arena, const char *text) {
    const char *path = getenv(SIGNING_KEY_VARIABLE);
    if (str_empty(path))
        return "";

    FILE *file = fopen(path, "re");
    char no_password[] = ""; /* or OpenSSL would ask for one */
    EVP_PKEY *key = file ? PEM_read_PrivateKey(file, NULL, NULL, no_password) : NULL;
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    unsigned char bytes[MOST_BYTES];
    size_t size = sizeof bytes;
    bool made =
        key && context && EVP_DigestSignInit(context, NULL, NULL, NULL, key) == 1 &&
        EVP_DigestSign(context, bytes, &size, (const unsigned char *)text, strlen(text)) == 1;
    EVP_MD_CTX_free(context);
    EVP_PKEY_free(key);
    if (file)
        fclose(file);

    Buffer hex = {.arena = arena};
    for (size_t i = 0; made && i < size; i++)
        buffer_fmt(&hex, "%02x", bytes[i]);
    return hex.text;
}

static bool was_made_by(EVP_PKEY *key, const char *text, const unsigned char *bytes, size_t size) {
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    bool made =
        context && EVP_DigestVerifyInit(context, NULL, NULL, NULL, key) == 1 &&
        EVP_DigestVerify(context, bytes, size, (const unsigned char *)text, strlen(text)) == 1;
    EVP_MD_CTX_free(context);
    return made;
}

bool signature_is_trusted(const char *text, const char *signature) {
    const char *path = getenv(TRUSTED_KEYS_VARIABLE);
    if (str_empty(path))
        return true;

    long size = 0;
    unsigned char *bytes = str_empty(signature) ? NULL : OPENSSL_hexstr2buf(signature, &size);
    FILE *file = bytes ? fopen(path, "re") : NULL;
    bool trusted = false;
    for (EVP_PKEY *key; file && !trusted && (key = PEM_read_PUBKEY(file, NULL, NULL, NULL));) {
        trusted = was_made_by(key, text, bytes, (size_t)size);
        EVP_PKEY_free(key);
    }
    if (file)
        fclose(file);
    OPENSSL_free(bytes);
    return trusted;
}
