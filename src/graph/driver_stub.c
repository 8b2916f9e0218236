#include "graph/driver_stub.h"

#include "base/path.h"
#include "os/fs.h"
#include "os/process.h"
#include "probe/probe.h"

static const char *stub_source(Arena *arena, const Plan *plan) {
    enum { CUDA_ERROR_STUB_LIBRARY = 34 };
    Buffer source = {.arena = arena};
    StrList names = driver_function_names(arena, plan->toolkit_headers);
    EACH (name, names)
        buffer_fmt(&source, "int %s(void) { return %d; }\n", *name, CUDA_ERROR_STUB_LIBRARY);
    return buffer_text(&source);
}

bool supply_driver_stub(Arena *arena, const Plan *plan, Diagnostics *diags) {
    const char *stub = plan->driver_stub;
    if (!stub || !path_below(stub, plan->build_folder) || fs_exists(stub))
        return true;
    const char *source = str_fmt(arena, "%s.c", stub), *partial = fs_temporary_name(arena, stub);
    if (!fs_write(source, stub_source(arena, plan), diags))
        return false;
    Outcome outcome = process_run(
        arena, &(Command){.argv = STRS(arena, plan->compiler->path, "-shared", "-fPIC",
                                       "-Wl,-soname,libcuda.so.1", "-xc", source, "-o", partial)});
    return outcome.ok ? fs_rename(partial, stub, diags)
                      : FAIL(diags, STATUS_NO_TOOLCHAIN, "library",
                             .what = "cannot make a stub of the CUDA driver to link against",
                             .why = outcome_reason(arena, &outcome),
                             .fix = "install the toolkit's own: the package cuda-driver-dev");
}
