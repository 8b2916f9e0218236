#pragma once

#include "diagnose/finding.h"
#include "format/fatbin.h"

/* Why a module's kernels would not run on one of the GPUs. Its kind is NULL when they would. */
Finding diagnose_device_code(const Clinic *clinic, DeviceImages images);

/* What keeps torch itself from using the driver or the GPUs. */
FindingList diagnose_torch_and_driver(const Clinic *clinic);
