/* The settings of toolchains/steps.yaml. */
#pragma once

#include "format/schema.h"

typedef struct {
    StrList names;
    bool takes_value;
    bool for_front; /* as it is written */
    StrList front, back;
} CiccOption;

typedef struct {
    StrList whole_with, thread_options;
    const char *halves_cuda;
    StrList front_start, front_without_lines, back_start;
    VEC(CiccOption) cicc_options;
    StrList naming_options, folder_options, device_variables;
    int divided_kilobytes, least_kernels_in_part, most_parts;
    const char *threads_cuda, *threads_option;
    int heavy_megabytes;
    StrList stored_flags, unstored_flags, whole_host_flags;
} StepSettings;

extern const Schema step_settings_schema;
