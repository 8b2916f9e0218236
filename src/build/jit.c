#include "build/jit.h"

#include "base/path.h"
#include "build/announce.h"
#include "build/jit_targets.h"
#include "compile/bundle.h"
#include "foreign/setting.h"
#include "graph/driver_stub.h"
#include "graph/ninja.h"
#include "os/budget.h"
#include "os/fs.h"
#include "store/prune.h"

#include <stdlib.h>

const char *python_behind(Arena *arena, const char *name) {
    const char *program = fs_which(arena, name);
    if (!program || str_starts(path_name(program), "python"))
        return program;

    const char *text = fs_is_binary(program) ? NULL : fs_read(arena, program, NULL);
    const char *interpreter = str_starts(text, "#!") ? str_until(arena, text + 2, " \r\n") : "";
    return str_starts(path_name(interpreter), "python") ? fs_which(arena, interpreter) : NULL;
}

/* A job that compiles no kernels should still run where there is no nvcc to be had. */
static bool obtain(const Session *session, const Request *request, Toolchain *out) {
    Search search;
    if (!search_start(session, request->arch, NULL, &search) || !session_probe(session))
        return false;
    if (!request->arch && !jit_targets_widen(session, &search))
        return false;

    Session attempt = session_attempt(session);
    if (obtain_for_torch(&attempt, &search, out))
        return true;
    if (!search.needs.cuda || session->settings.cuda || request->arch)
        return diag_adopt(session->diags, attempt.diags);

    SAY(session->diags, LEVEL_WARNING, "kernels cannot be built: %s",
        attempt.diags->problems.items->what);
    search.needs.cuda = false;
    return obtain_toolchain(session, &search, TESTED, out);
}

/* A Docker build has no driver, and a fetched toolkit has no stub of one. */
static bool supply_stub(const Session *session, const Toolchain *toolchain, PairList setting) {
    if (!toolchain->toolkit)
        return true;

    Arena *arena = session->arena;
    const char *cuda_home = pairs_get(setting, "CUDA_HOME");
    StrList headers = STRS(arena, path_join(arena, cuda_home, "include"));
    const char *stub = path_join(arena, cuda_home, "lib64/stubs/libcuda.so");
    return driver_stub_make(toolchain->compiler->path, headers, stub, session->diags);
}

/* What a package needs that compiles with a builder of its own, in place of torch's. */
static bool serve_other_builders(const Session *session, const Request *request,
                                 const Toolchain *toolchain, PairList *setting) {
    bool has_arch_option = request->arch != NULL;
    PairList targets = jit_targets_variables(session, &toolchain->architectures, has_arch_option);
    EACH (variable, targets)
        PUSH(session->arena, *setting, *variable);
    return supply_stub(session, toolchain, *setting);
}

bool jit_variables(const Session *given, const Request *request, const char *program,
                   PairList *out) {
    Session session = *given;
    Arena *arena = session.arena;
    if (program && !session.settings.python)
        session.settings.python = python_behind(arena, program);
    session.settings.workers.slurm = false;

    /* A script may begin by installing torch. */
    *out = (PairList){0};
    if (!session_probe(&session))
        return false;
    if (program && session.facts->torch.problem) {
        SAY(session.diags, LEVEL_NOTE,
            "%s cannot import torch yet, so each build will choose its tools when it starts",
            session.facts->python.executable);
        return true;
    }

    Toolchain toolchain;
    if (!obtain(&session, request, &toolchain))
        return false;
    announce_toolchain(&toolchain, session.diags);
    SAY(session.diags, LEVEL_NOTE, "builds for torch %s will use %s", session.facts->torch.version,
        toolchain_title(arena, &toolchain));

    /* They run where they are built, so -march=native stays unless --cpu says otherwise. */
    CpuChoice cpu = {0};
    if (request->cpu && !cpu_choose(arena, session.rules, &session.facts->machine, request->cpu,
                                    true, &cpu, session.diags))
        return false;

    SettingInputs inputs = {session.facts,
                            session.rules,
                            &toolchain,
                            ninja_find(arena, session.client, session.diags),
                            request->exact,
                            cpu.level,
                            .audit = session.settings.workers.audit};
    Workers workers;
    if (!inputs.ninja || !setting_prepare(&inputs, out, session.diags) ||
        !workers_choose(&session.settings.workers, session.rules, &session.state->team,
                        request->exact, &workers, session.diags))
        return false;

    if (!serve_other_builders(&session, request, &toolchain, out))
        return false;

    if (!request->exact)
        bundle_make(arena, session.facts->torch.include_dirs);

    EACH (variable, workers.env)
        if (program || (variable->value && !str_eq(variable->key, BUDGET_VARIABLE) &&
                        !str_eq(variable->value, getenv(variable->key))))
            PUSH(arena, *out, *variable);
    if (session.settings.workers.jobs)
        PUSH(arena, *out, (Pair){"MAX_JOBS", str_fmt(arena, "%d", workers.jobs)});
    cache_prune_if_due(arena);
    return true;
}
