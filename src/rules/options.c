#include "rules/options.h"

static const char *const role_names[] = {
    [ROLE_OTHER] = "other",
    [ROLE_STANDARD] = "standard",
    [ROLE_MACRO] = "macro",
    [ROLE_PATH] = "path",
    [ROLE_FILE] = "file",
    [ROLE_LIBRARY_DIR] = "library_dir",
    [ROLE_LIBRARY] = "library",
    [ROLE_CPU] = "cpu",
    [ROLE_TUNE] = "tune",
    [ROLE_HOST_COMPILER] = "host_compiler",
    [ROLE_HOST_OPTIONS] = "host_options",
    [ROLE_ARCHITECTURE] = "architecture",
    [ROLE_OUTPUT] = "output",
    [ROLE_COMPILE] = "compile",
    [ROLE_DEPENDENCIES] = "dependencies",
    [ROLE_DEPENDENCY_FILE] = "dependency_file",
    [ROLE_DEPENDENCY_TARGET] = "dependency_target",
    [ROLE_DEPENDENCY_STYLE] = "dependency_style",
};
static const char *const tool_names[] = {[OPTION_OF_HOST] = "host", [OPTION_OF_NVCC] = "nvcc"};
static const Field option_fields[] = {
    REQUIRED_FIELDS(OptionRule, names, source),
    FIELDS(OptionRule, joined, no_value),
    FIELD(OptionRule, tool, ENUM_OF(tool_names)),
    FIELD(OptionRule, role, ENUM_OF(role_names), .required = true),
};
const Schema option_rule_schema = SCHEMA(OptionRule, option_fields);

static const Field default_fields[] = {
    REQUIRED_FIELDS(DefaultFlags, source),
    FIELDS(DefaultFlags, with_torch, host, nvcc, link, of_python, python_unknown),
};
const Schema default_flags_schema = SCHEMA(DefaultFlags, default_fields);
