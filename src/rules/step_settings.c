#include "rules/step_settings.h"

static const Field option_fields[] = {
    REQUIRED_FIELDS(CiccOption, names),
    FIELDS(CiccOption, takes_value, for_front, front, back),
};

static const Field step_fields[] = {
    FIELDS(StepSettings, whole_with, thread_options, front_start, front_without_lines, back_start),
    RANGE_FIELDS(StepSettings, halves_cuda, threads_cuda),
    LIST_FIELD(StepSettings, cicc_options, option_fields),
    FIELDS(StepSettings, naming_options, folder_options, device_variables),
    FIELDS(StepSettings, divided_kilobytes, least_kernels_in_part, most_parts),
    REQUIRED_FIELDS(StepSettings, threads_option),
    FIELDS(StepSettings, heavy_megabytes, stored_flags, unstored_flags, whole_host_flags),
};
const Schema step_settings_schema = SCHEMA(StepSettings, step_fields);
