/* Has Ninja make a JIT build's file again when anything that went into it has changed.
 *
 * Ninja knows only the dates of the files that a compiler lists. So each compile and link that it
 * starts leaves a manifest in the build folder, and the next run first removes each output whose
 * manifest no longer holds. */
#pragma once

#include "rules/rules.h"

/* Set for the commands that Ninja starts: the folder for their manifests. */
#define JIT_MANIFESTS_VARIABLE "EXTBUILD_JIT_MANIFESTS"
/* Set for a stand-in compiler whose reads are being recorded: the path of that log. */
#define JIT_RECORDED_VARIABLE "EXTBUILD_JIT_RECORDED"

/* internal-ninja NINJA ARGUMENT... */
int jit_ninja_run(const Rules *rules, StrList arguments, Diagnostics *diags);

/* internal-tool: stand_in_run, which below internal-ninja also leaves a manifest. */
int jit_tool_run(const Rules *rules, StrList arguments, Diagnostics *diags);
