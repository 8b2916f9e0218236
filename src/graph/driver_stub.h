/* A stub of the CUDA driver to link against, where there is no driver and the toolkit has none. */
#pragma once

#include "plan/plan.h"

/* Does nothing if the file `stub` is there. It gets each function that those headers declare. */
bool driver_stub_make(const char *compiler, StrList header_folders, const char *stub,
                      Diagnostics *diags);

/* Makes the one that a plan expects in its build folder, if it expects any. */
bool supply_driver_stub(const Plan *plan, Diagnostics *diags);
