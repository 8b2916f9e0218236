#include "probe/banners.h"

static int macro_value(Arena *arena, const char *macros, const char *name) {
    return str_int(str_after(macros, str_fmt(arena, "#define %s ", name)));
}

static const char *macro_version(Arena *arena, const char *macros, const char *major,
                                 const char *minor, const char *patch) {
    return str_fmt(arena, "%d.%d.%d", macro_value(arena, macros, major),
                   macro_value(arena, macros, minor), macro_value(arena, macros, patch));
}

static const char *objection(Arena *arena, const char *macros, const char *machine) {
    if (!macro_value(arena, macros, "__GNUC__") || str_has(macros, "#define __NVCOMPILER") ||
        str_has(macros, "#define __INTEL_"))
        return "it is neither gcc nor clang";
    if (!str_has(macros, str_fmt(arena, "#define __%s__ ", machine)) && !str_starts(machine, "ppc"))
        return str_fmt(arena, "it does not build for %s", machine);
    return str_has(macros, "#define __GLIBCXX__ ") ? NULL
                                                   : "it does not use libstdc++, as torch does";
}

void banner_of_compiler(Arena *arena, const char *macros, const char *machine, Compiler *compiler) {
    compiler->problem = objection(arena, macros, machine);
    if (compiler->problem)
        return;
    bool clang = macro_value(arena, macros, "__clang__");
    compiler->family = clang ? "clang" : "gcc";
    compiler->version =
        clang ? macro_version(arena, macros, "__clang_major__", "__clang_minor__",
                              "__clang_patchlevel__")
              : macro_version(arena, macros, "__GNUC__", "__GNUC_MINOR__", "__GNUC_PATCHLEVEL__");
    compiler->libstdcxx_release = macro_value(arena, macros, "_GLIBCXX_RELEASE");
    if (!clang && !compiler->libstdcxx_release) /* the macro came with gcc 7 */
        compiler->libstdcxx_release = macro_value(arena, macros, "__GNUC__");
    compiler->old_abi_only = str_has(macros, "#define _GLIBCXX_USE_DUAL_ABI 0");
    compiler->glibc = str_fmt(arena, "%d.%d", macro_value(arena, macros, "__GLIBC__"),
                              macro_value(arena, macros, "__GLIBC_MINOR__"));
}

const char *banner_of_nvcc(Arena *arena, const char *banner) {
    const char *version = str_after(banner, ", V");
    return version ? str_or(str_slice(arena, version, strspn(version, "0123456789.")), NULL) : NULL;
}
