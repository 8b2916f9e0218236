/* The compile command of each file of a module. */
#pragma once

#include "plan/device.h"

/* Fills in out->units and out->architectures. The reconciler is left with the module's targets. */
bool plan_units(Reconciler *reconciler, const PlanInputs *inputs, const Module *module,
                CodeReader *reader, PlannedModule *out, Diagnostics *diags);
