#include "resolve/cpu.h"

#include "base/suggest.h"

bool cpu_supports(const Machine *machine, const CpuLevel *level) {
    EACH (flag, level->needs)
        if (!strs_has(machine->cpu_flags, *flag))
            return false;
    return true;
}

/* The highest level that this CPU has, stopping at the portable one if asked to. */
static const CpuLevel *highest_level(const Rules *rules, const Machine *machine, bool portable) {
    const CpuLevel *highest = NULL;
    EACH (level, rules->cpu_levels) {
        if (!str_eq(level->machine, machine->architecture) || !cpu_supports(machine, level))
            continue;
        highest = level;
        if (portable && level->portable)
            break;
    }
    return highest;
}

static bool find_level(Arena *arena, const Rules *rules, const Machine *machine, const char *name,
                       CpuChoice *out, Diagnostics *diags) {
    StrList names = STRS(arena, "native");
    EACH (level, rules->cpu_levels) {
        if (!str_eq(level->machine, machine->architecture))
            continue;
        PUSH(arena, names, level->name);
        if (str_eq(level->name, name) || strs_has(level->aliases, name))
            out->level = level;
    }
    return out->level ||
           FAIL(diags, STATUS_USAGE, "cpu", .what = str_fmt(arena, "'%s' is not a CPU level", name),
                .why = str_fmt(arena, "the levels are: %s", strs_join(arena, names, ", ")),
                .fix = suggest_name(arena, name, names));
}

bool cpu_choose(Arena *arena, const Rules *rules, const Machine *machine, const char *requested,
                bool runs_here, CpuChoice *out, Diagnostics *diags) {
    *out = (CpuChoice){0};
    if (requested && !str_eq(requested, "native"))
        return find_level(arena, rules, machine, requested, out, diags);
    bool portable = !requested && !runs_here;
    out->level = highest_level(rules, machine, portable);
    if (portable && out->level)
        out->note = str_fmt(arena,
                            "CPU ops are built for %s, since they may run on another machine; "
                            "--cpu native builds for this one",
                            out->level->name);
    return true;
}
