#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Gives the bytes to the parser of that name. False when there is none, or it broke a promise. */
bool fuzz_run(const char *target, const unsigned char *bytes, size_t size);
