/* Compiles a file of bindings as two objects, its own code and pybind11's runtime, and joins them.
 * The runtime is the same for many files, so it mostly comes from the store. To the linker it is
 * one more file of the module, which has a copy of some inline functions. */
#pragma once

#include "compile/compilation.h"

typedef struct {
    CompileCall call; /* of the runtime's own source */
    int pid;          /* of the process that compiles it on an idle core, or 0 */
} RuntimePart;

/* False unless the runtime's own source gives those functions just as this file would see them. */
bool runtime_plan(const Compilation *c, StrList command, RuntimePart *out);
/* Starts compiling it, if a core is idle. */
void runtime_start(Compilation *c, RuntimePart *runtime);
/* Makes the file's object of `own_object` and the runtime. With NULL it only clears up. */
Outcome runtime_finish(Compilation *c, RuntimePart *runtime, const char *own_object);
