/* Test compiles outrank tables: a tiny module is compiled, linked and loaded with a toolchain,
 * once. The verdict is kept in the memo. */
#pragma once

#include "toolchain/obtain.h"

typedef enum { CULPRIT_NONE, CULPRIT_COMPILER, CULPRIT_TOOLKIT, CULPRIT_PAIR } Culprit;

typedef struct {
    Culprit blames;
    const char *error;
    Question question; /* never saved: what it is kept under */
} TestVerdict;

/* A session that only plans consults earlier verdicts alone. False when the machine rather than the
 * toolchain kept the test from running. */
bool test_compile(const Session *session, Search *search, const Toolchain *toolchain,
                  TestVerdict *out);

/* Starts on the verdict of a provisional toolchain, to use the cores that setup.py leaves idle. */
void test_compile_early(const Session *session, Search *search, const Toolchain *toolchain);
