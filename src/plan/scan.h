/* Reads the text of one source file or header for what depends on its flags. It judges no #if, so
 * it finds all that the file may use, and perhaps more. */
#pragma once

#include "base/map.h"
#include "rules/rules.h"

/* A comparison of the GPU's number, which holds from `value` on, or for that value alone. */
typedef struct {
    int value;
    bool is_equality;
} GpuTest;

/* What code has, of the things that toolchains/meaning.yaml lists. */
typedef struct {
    StrList mentions; /* as the guards spell them */
    VEC(GpuTest) gpu_tests;
    bool differs_for_each_gpu; /* it uses the GPU's number in a way that cannot be worked out */
    bool tests_gpu_features;   /* those of `a` and `f` targets */
} CodeTraits;

typedef struct {
    const char *spelling;
    bool is_quoted;
} IncludeLine;

typedef struct {
    CodeTraits traits;
    VEC(IncludeLine) includes;
    bool probes_headers; /* with __has_include */
    bool tests_standard; /* it may be other code under another C++ standard */
} ScannedText;

typedef struct {
    Arena *arena;
    const CodeSettings *settings;
    StrMap watched;      /* the identifiers that guards mention */
    bool gpu_start[256]; /* the first letters of the GPU macros, which spare most comparisons */
} Scanner;

Scanner scanner_for(Arena *arena, const Rules *rules);
ScannedText scan_text(const Scanner *scanner, const char *text);

/* Adds what `more` has. */
void traits_merge(Arena *arena, CodeTraits *traits, const CodeTraits *more);
/* Whether the code has what the repair's `mentions` and `beside` ask for. */
bool traits_call_for(const CodeTraits *traits, const Repair *repair);
/* Whether the code may be another for the one compute capability than for the other. */
bool traits_differ_between(const CodeTraits *traits, int sm, int other_sm);
