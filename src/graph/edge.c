#include "graph/edge.h"

#include "base/path.h"
#include "compile/comparisons.h"
#include "compile/record.h"
#include "compile/rewrite.h"
#include "compile/slurm.h"
#include "compile/workers.h"
#include "format/sha256.h"
#include "os/fs.h"
#include "steps/depfile.h"
#include "store/unsteady.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

const char *edge_log(Arena *arena, const char *output) {
    return str_fmt(arena, "%s.reads", output);
}

/* Each node has a clock and system files of its own, and it is ours that later runs will see. */
static int compile_on_node(StrList arguments, const char *object, Diagnostics *diags) {
    Arena *arena = diags->arena;
    double started = process_clock();
    int status = slurm_run(arguments, diags);
    if (status != STATUS_OK)
        return status;

    CompileRecord record = record_read(arena, object);
    record.started = started;
    record_write(arena, object, &record);
    reads_restamp(arena, edge_log(arena, object));
    return status;
}

/* Rewrites the dependency file for Ninja, which runs in another folder when it builds several
 * projects. A compiler that was not observed is known to have read these files at least. */
static bool settle_dependencies(const Places *places, const char *folder, const CompileCall *call,
                                Diagnostics *diags) {
    Arena *arena = diags->arena;
    const char *text = fs_read(arena, str_fmt(arena, "%s.d", call->object), NULL);
    bool observed = observe_possible() && str_empty(getenv(LAUNCHER_VARIABLE));
    StrList paths = depfile_paths(arena, text);
    EACH (path, paths) {
        const char *real = fs_absolute(arena, places_reveal(arena, places, *path));
        if (!observed && !reads_add(arena, call->log, (Read){ACCESS_READ, fs_real(arena, *path)}))
            return fs_fail(diags, "write", call->log);
        *path = path_join(arena, folder, places_hide(arena, places, real));
    }

    /* No list has the headers that were looked for in vain, so the launcher is asked each time. */
    bool has_launcher = !str_empty(getenv(LAUNCHER_VARIABLE));
    if (has_launcher && !reads_add(arena, call->log, (Read){ACCESS_UNKNOWN, "/"}))
        return fs_fail(diags, "write", call->log);
    return fs_write(str_fmt(arena, "%s.d", call->record), depfile_text(arena, paths), diags);
}

int edge_compile(const Rules *rules, StrList arguments, Diagnostics *diags) {
    enum { MODE = 1, FOLDER, SOURCE, OBJECT, COMPILER };
    Arena *arena = diags->arena;
    const char **words = arguments.items;
    if (arguments.count <= COMPILER)
        return STATUS_USAGE;
    process_end_with_parent();
    if (getenv(SLOTS_VARIABLE))
        return compile_on_node(arguments, words[OBJECT], diags);

    CompilePolicy policy;
    if (chdir(words[FOLDER]) != 0 || !policy_read(".", &policy, diags))
        return STATUS_USAGE;
    policy.exact = str_eq(words[MODE], "--exact");

    const char *object = str_or(path_below(words[OBJECT], words[FOLDER]), words[OBJECT]);
    StrList command = strs_from(arena, words + COMPILER, arguments.count - COMPILER);
    if (strs_has(command, REAL_PATHS_FLAG))
        policy.places = places_showing(arena, &policy.places, words[SOURCE]);
    else
        command = link_odd_paths(arena, &policy.places, ".", words[SOURCE], command);

    CompileCall call = {command,
                        words[SOURCE],
                        object,
                        .record = object,
                        .log = edge_log(arena, object),
                        .refusal = strs_has(command, "-xc") ? "it is C" : NULL};
    if (path_is_odd(object)) /* nvcc gets a plain name, from which the object is moved */
        call.object = str_fmt(arena, "objects/%s.o", short_hash(arena, object));
    call.dependency_flags = STRS(arena, "-MD", "-MF", str_fmt(arena, "%s.d", call.object));

    /* Without an object, a log that is cut short vouches for nothing. */
    unlink(object);
    unlink(call.log);
    Outcome outcome = compile_keeping_meaning(arena, rules, &policy, &call);
    fputs(outcome.output, stdout);
    if (outcome.ok && !(settle_dependencies(&policy.places, words[FOLDER], &call, diags) &&
                        fs_rename(call.object, object, diags)))
        return STATUS_FAILED;

    if (outcome.ok)
        unsteady_complete_log(&rules->input_settings, call.log, observe_possible());
    return outcome.status;
}

int edge_link(Arena *arena, StrList arguments) {
    enum { FOLDER = 1, OUTPUT };
    const char **words = arguments.items;
    size_t linker = OUTPUT + 2;
    while (linker < arguments.count && !str_eq(words[linker - 1], "--"))
        linker++;
    if (linker >= arguments.count)
        return STATUS_USAGE;
    process_end_with_parent();

    /* nvcc's device link stays here, since it cannot quote every folder's path. */
    bool moves = !str_eq(words[FOLDER], ".");
    StrList command = STRS(arena, words[linker], "-o");
    for (size_t i = OUTPUT; i < linker - 1; i++)
        PUSH(arena, command, moves ? fs_absolute(arena, words[i]) : words[i]);
    strs_extend(arena, &command, strs_skip(arena, arguments, linker + 1));

    Observation observation = {fs_absolute(arena, edge_log(arena, words[OUTPUT]))};
    unlink(words[OUTPUT]);
    unlink(observation.log);
    Outcome outcome =
        process_run(arena, &(Command){command, .folder = words[FOLDER], .merge_errors = true,
                                      .observation = &observation});
    fputs(outcome.output, stdout);
    return outcome.status;
}
