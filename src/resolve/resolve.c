#include "resolve/resolve.h"

#include "base/version.h"
#include "resolve/reasons.h"

const char *compiler_title(Arena *arena, const Compiler *compiler) {
    if (!compiler->version)
        return "compiler";
    return str_fmt(arena, "%s %s", str_eq(compiler->family, "gcc") ? "g++" : "clang++",
                   compiler->version);
}

const char *toolkit_title(Arena *arena, const Toolkit *toolkit) {
    return toolkit->version ? str_fmt(arena, "nvcc %s", toolkit->version) : "toolkit";
}

const char *rejections_render(Arena *arena, const Toolchain *toolchain) {
    int name_width = 0, path_width = 0;
    EACH (loser, toolchain->rejected) {
        name_width = (int)strlen(loser->name) > name_width ? (int)strlen(loser->name) : name_width;
        path_width = (int)strlen(loser->path) > path_width ? (int)strlen(loser->path) : path_width;
    }
    Buffer out = {.arena = arena};
    EACH (loser, toolchain->rejected)
        buffer_fmt(&out, "%-*s  %-*s  %s\n", name_width, loser->name, path_width, loser->path,
                   loser->reason);
    return buffer_text(&out);
}

StrList toolchain_downloads(Arena *arena, const Toolchain *toolchain) {
    return STRS(arena, toolchain->toolkit ? toolchain->toolkit->to_fetch : NULL,
                toolchain->compiler->to_fetch);
}

static bool check_torch(Arena *arena, const Facts *facts, const Requirements *needs,
                        Diagnostics *diags) {
    const Torch *torch = &facts->torch;
    if (torch->problem)
        return FAIL(diags, STATUS_NO_TOOLCHAIN, "torch",
                    .what = str_fmt(arena, "%s cannot import torch", facts->python.executable),
                    .why = torch->problem,
                    .fix = "install torch there, or give --python the interpreter that has it");
    if (!facts->python.include_dirs.count)
        return FAIL(
            diags, STATUS_NO_TOOLCHAIN, "python-headers",
            .what = str_fmt(arena, "%s has no Python.h", facts->python.executable),
            .fix = str_fmt(
                arena,
                "install its headers: python%s-dev on Debian and Ubuntu, python3-devel on Red Hat",
                version_major_minor(arena, facts->python.version)));
    if (needs->cuda && !torch->cuda)
        return FAIL(diags, STATUS_NO_TOOLCHAIN, "torch",
                    .what = str_fmt(arena, "this build needs CUDA, and torch %s is a %s build",
                                    torch->version, torch->hip ? "ROCm" : "CPU-only"),
                    .fix =
                        "install a CUDA build of torch, or leave out the features that need CUDA");
    return true;
}

bool resolve_toolchain(Arena *arena, const Facts *facts, const Rules *rules,
                       const Requirements *needs, Toolchain *out, Diagnostics *diags) {
    Constraints constraints = {arena, facts, rules, needs};
    *out = (Toolchain){0};
    if (!check_torch(arena, facts, needs, diags))
        return false;
    ToolPair pair = best_pair(&constraints, needs->may_fetch && !needs->offline);
    if (!pair.compiler)
        return refuse_toolchain(&constraints, out, diags);
    out->toolkit = pair.toolkit;
    out->compiler = pair.compiler;
    out->static_libstdcxx = compiler_outruns_runtime(&constraints, pair.compiler);
    if (pair.toolkit)
        arch_choose(arena, facts, pair.toolkit, &needs->architectures, &out->architectures);
    explain_choice(&constraints, out);
    return true;
}
