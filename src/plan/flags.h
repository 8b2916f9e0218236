#pragma once

#include "rules/rules.h"

/* A command line as values, read by the table in toolchains/flags.yaml. */

typedef enum { TOOL_HOST, TOOL_NVCC } Tool;
typedef enum { LANGUAGE_C, LANGUAGE_CXX, LANGUAGE_CUDA, LANGUAGE_COUNT } Language;

typedef struct {
    FlagRole role;
    const char *name; /* its first spelling in the table; NULL when it is not listed */
    const char *value;
    StrList words; /* as written */
} Flag;
typedef VEC(Flag) FlagList;

FlagList flags_parse(Arena *arena, const Rules *rules, Tool tool, StrList words);
/* The host compiler's flags inside one -Xcompiler. */
FlagList flags_inside(Arena *arena, const Rules *rules, const Flag *host_options);

/* 17 for c++17, gnu++17 or c++1z; 0 for a C standard. */
int standard_number(const char *value);
/* The highest C++ standard that the flags name, or 0. */
int flags_standard(Arena *arena, const Rules *rules, FlagList flags);
/* The one that takes effect: the last, or else one that nvcc is to pass on. 0 for none. */
int flags_last_standard(Arena *arena, const Rules *rules, FlagList flags);
