/* Signatures on what a team shares, by OpenSSL, with keys in PEM files that variables name. */
#pragma once

#include "base/str.h"

#define SIGNING_KEY_VARIABLE "EXTBUILD_CACHE_SIGNING_KEY"
#define TRUSTED_KEYS_VARIABLE "EXTBUILD_CACHE_TRUSTED_KEYS"

/* In hex. "" if no key is named, and NULL if the one that is cannot be used. */
const char *signature_of(Arena *arena, const char *text);
/* Whether one of the trusted keys made it. True if none are named. `signature` may be NULL. */
bool signature_is_trusted(const char *text, const char *signature);
