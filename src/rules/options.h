/* The rows of toolchains/flags.yaml. */
#pragma once

#include "format/schema.h"

typedef enum {
    ROLE_OTHER,
    ROLE_STANDARD,
    ROLE_MACRO,
    ROLE_PATH, /* a folder of headers */
    ROLE_FILE, /* any other path that a compiler reads */
    ROLE_LIBRARY_DIR,
    ROLE_LIBRARY,
    ROLE_CPU,
    ROLE_TUNE,
    ROLE_HOST_COMPILER,
    ROLE_HOST_OPTIONS,
    ROLE_ARCHITECTURE,
    ROLE_OUTPUT,
    ROLE_COMPILE,      /* it stops at the object */
    ROLE_DEPENDENCIES, /* it also lists the headers that were read */
    ROLE_DEPENDENCY_FILE,
    ROLE_DEPENDENCY_TARGET,
    ROLE_DEPENDENCY_STYLE,
} FlagRole;

typedef enum { OPTION_OF_BOTH, OPTION_OF_HOST, OPTION_OF_NVCC } OptionTool;

typedef struct {
    StrList names;
    OptionTool tool;
    bool joined, no_value;
    FlagRole role;
    const char *source;
} OptionRule;

typedef struct {
    bool with_torch;
    StrList host, nvcc, link;
    StrList of_python;      /* patterns for those of Python's own flags that are taken */
    StrList python_unknown; /* stands for them where the facts have none */
    const char *source;
} DefaultFlags;

extern const Schema option_rule_schema, default_flags_schema;
