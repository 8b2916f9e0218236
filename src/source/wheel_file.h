/* A TARGET that is a wheel, on the disk or at an address. */
#pragma once

#include "source/locate.h"

/* Downloads it if need be. The project has no source, and its recipe only the file's name and
 * version. */
bool locate_wheel(const LocateInputs *inputs, SourceSpec place, Project *out, Diagnostics *diags);
