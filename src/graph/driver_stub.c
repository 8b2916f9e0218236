#include "graph/driver_stub.h"

#include "base/path.h"
#include "os/fs.h"
#include "os/process.h"
#include "probe/probe.h"

static const char *stub_source(Arena *arena, StrList header_folders) {
    enum { CUDA_ERROR_STUB_LIBRARY = 34 };
    Buffer source = {.arena = arena};
    StrList names = driver_function_names(arena, header_folders);
    EACH (name, names)
        buffer_fmt(&source, "int %s(void) { return %d; }\n", *name, CUDA_ERROR_STUB_LIBRARY);
    return buffer_text(&source);
}

bool driver_stub_make(const char *compiler, StrList header_folders, const char *stub,
                      Diagnostics *diags) {
    Arena *arena = diags->arena;
    if (fs_exists(stub))
        return true;

    const char *source = str_fmt(arena, "%s.c", stub);
    if (!fs_write(source, stub_source(arena, header_folders), diags))
        return false;

    const char *partial = fs_temporary_name(arena, stub);
    Command link = {.argv = STRS(arena, compiler, "-shared", "-fPIC", "-Wl,-soname,libcuda.so.1",
                                 "-xc", source, "-o", partial)};
    Outcome outcome = process_run(arena, &link);
    if (!outcome.ok)
        return FAIL(diags, STATUS_NO_TOOLCHAIN, "library",
                    .what = "cannot make a stub of the CUDA driver to link against",
                    .why = outcome_reason(arena, &outcome),
                    .fix = "install the toolkit's own: the package cuda-driver-dev");
    return fs_rename(partial, stub, diags);
}

bool supply_driver_stub(const Plan *plan, Diagnostics *diags) {
    if (!plan->driver_stub || !path_below(plan->driver_stub, plan->build_folder))
        return true;
    return driver_stub_make(plan->compiler->path, plan->toolkit_headers, plan->driver_stub, diags);
}
