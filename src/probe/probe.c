#include "probe/probe.h"

#include "base/path.h"
#include "format/elf.h"
#include "os/fs.h"
#include "os/python.h"
#include "probe/driver_library.h"
#include "probe/driver_memo.h"

#include <gnu/libc-version.h>
#include <stdlib.h>
#include <sys/utsname.h>

enum { DEFAULT_TIMEOUT = 30, IMPORT_TIMEOUT = 600 /* torch on a cold network disk is slow */ };

Command probe_command(StrList argv) {
    int seconds = str_int(getenv("EXTBUILD_PROBE_TIMEOUT"));
    return (Command){argv, .timeout = seconds > 0 ? seconds : DEFAULT_TIMEOUT};
}

static const char *python_in(Arena *arena, const char *prefix) {
    return str_empty(prefix) ? NULL : fs_which(arena, path_join(arena, prefix, "bin/python"));
}

const char *probe_find_python(Arena *arena, const char *given, Diagnostics *diags) {
    StrList found = given ? STRS(arena, fs_which(arena, given), python_in(arena, given))
                          : STRS(arena, str_or(getenv("EXTBUILD_DEFAULT_PYTHON"), NULL),
                                 python_in(arena, getenv("VIRTUAL_ENV")),
                                 python_in(arena, getenv("CONDA_PREFIX")),
                                 fs_which(arena, "python3"), fs_which(arena, "python"));
    if (found.count)
        return found.items[0];
    FAIL(diags, STATUS_USAGE, "python",
         .what = given ? str_fmt(arena, "there is no Python at %s", given)
                       : "no Python is active or on PATH",
         .fix = "give --python the interpreter, or the environment's folder, that has your torch");
    return NULL;
}

/* A shim such as pyenv's chooses its Python by the current folder, which scripts do not run in. */
static const char *behind_shim(Arena *arena, const char *python) {
    if (fs_is_binary(python))
        return python;
    StrList argv = STRS(arena, python, "-c", "import sys; print(sys.executable)");
    Command command = probe_command(argv);
    Outcome outcome = process_run(arena, &command);
    const char *real = str_tail(arena, outcome.output, 1);
    return outcome.ok && fs_is_program(real) ? real : python;
}

Machine probe_host(Arena *arena) {
    struct utsname names = {0};
    uname(&names);
    const char *cpuinfo = fs_read(arena, "/proc/cpuinfo", NULL);
    const char *flags =
        str_or(str_after(cpuinfo, "\nflags"), str_or(str_after(cpuinfo, "\nFeatures"), ""));
    return (Machine){str_copy(arena, names.machine), gnu_get_libc_version(),
                     str_split(arena, str_until(arena, flags, "\n"), " \t:")};
}

static void probe_gcc_libraries(Arena *arena, Runtime *runtime) {
    StrList names = STRS(arena, "libstdc++.so*", "libgcc_s.so*", "libgomp.so*");
    StrList families = STRS(arena, "CXXABI_", "GCC_", "GOMP_", "OMP_");
    ElfFile library;
    EACH (path, runtime->libraries) {
        if (!strs_any_glob(names, path_name(*path)) || !elf_read(arena, *path, &library))
            continue;
        if (elf_newest_version(&library, "GLIBCXX_")) {
            runtime->libstdcxx = *path;
            runtime->glibcxx = elf_newest_version(&library, "GLIBCXX_");
        }
        EACH (family, families) {
            const char *newest = elf_newest_version(&library, *family);
            if (newest)
                PUSH(arena, runtime->versions, str_fmt(arena, "%s%s", *family, newest));
        }
    }
}

static bool ask_python(Arena *arena, const char *python, bool whole_import, Facts *facts,
                       Diagnostics *diags) {
    ScriptRun run = {python, "probe.py", MAP_OF(arena, {"whole_import", node_bool(whole_import)}),
                     .timeout = IMPORT_TIMEOUT};
    Node answer;
    if (!python_run(arena, &run, &answer, NULL, diags) ||
        !schema_read(arena, &facts_schema, &answer, facts, diags))
        return false;
    probe_gcc_libraries(arena, &facts->runtime);
    remember_python(arena, python, facts);
    return true;
}

void probe_tools(Arena *arena, const ProbeHints *hints, Facts *facts) {
    StrList prefixes =
        STRS(arena, facts->python.prefix, facts->torch.prefix, facts->python.base_prefix);
    /* New lists, since an earlier choice may still point into the old ones. */
    memset(&facts->compilers, 0, sizeof facts->compilers);
    memset(&facts->toolkits, 0, sizeof facts->toolkits);
    probe_compilers(arena, hints, prefixes, facts);
    probe_toolkits(arena, hints, prefixes, facts);
}

/* The answer of one driver: from the memo, or else still to come from a process. */
typedef struct {
    const char *library;
    bool is_recalled;
    Driver recalled;
    DriverQuestion question;
} DriverInquiry;

static DriverInquiry inquiry_start(Arena *arena, const ProbeHints *hints, const char *library) {
    DriverInquiry inquiry = {.library = library};
    if (!hints->tests_driver)
        inquiry.is_recalled = recall_driver(arena, library, &inquiry.recalled);
    if (!inquiry.is_recalled)
        inquiry.question = probe_driver_start(arena, library);
    return inquiry;
}

static Driver inquiry_finish(Arena *arena, DriverInquiry *inquiry) {
    if (inquiry->is_recalled)
        return inquiry->recalled;

    Driver driver = probe_driver_finish(arena, &inquiry->question);
    remember_driver(arena, inquiry->library, &driver);
    return driver;
}

static bool is_same_driver(Arena *arena, const char *one, const char *other) {
    if (!one || !other)
        return one == other;
    return str_eq(fs_real(arena, one), fs_real(arena, other));
}

bool probe_machine(Arena *arena, const ProbeHints *hints, Facts *out, Diagnostics *diags) {
    const char *python = probe_find_python(arena, hints->python, diags);
    if (!python)
        return false;
    python = behind_shim(arena, python);
    *out = (Facts){.format = FACTS_FORMAT, .machine = probe_host(arena)};
    DriverInquiry inquiry = inquiry_start(arena, hints, driver_library(arena, out));

    bool knows_python = !hints->afresh && recall_python(arena, python, out);
    if (!knows_python)
        knows_python = ask_python(arena, python, hints->afresh, out, diags);
    if (knows_python)
        probe_tools(arena, hints, out);

    /* Python and torch are known only now, and their search paths may lead to another driver. */
    const char *torch_driver = driver_library(arena, out);
    out->driver = inquiry_finish(arena, &inquiry);
    if (!is_same_driver(arena, inquiry.library, torch_driver)) {
        inquiry = inquiry_start(arena, hints, torch_driver);
        out->driver = inquiry_finish(arena, &inquiry);
    }

    /* torch loads the driver while it is imported, so a damaged one can end Python. */
    if (!knows_python && out->driver.problem)
        SAY(diags, LEVEL_WARNING, "%s", out->driver.problem);
    return knows_python;
}
