#include "cli/options.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

typedef struct {
    const char *name;
    char letter;
    const char *value; /* what the help calls it; NULL for a switch */
    size_t offset;
    const char *help;
} Option;

#define DEFAULT_TRACE "extbuild-trace.json"
#define AT(member) offsetof(Options, member)

static const Option table[] = {
    {"python", 0, "PATH", AT(python), "the target Python (default: the active one)"},
    {"arch", 0, "LIST", AT(arch), "GPU architectures, such as 8.0,9.0+PTX (default: yours)"},
    {"cpu", 0, "LEVEL", AT(cpu), "SIMD level of CPU ops: baseline, avx2, avx512 or native"},
    {"cuda", 0, "DIR", AT(cuda), "insist on this CUDA toolkit"},
    {"cxx", 0, "PATH", AT(cxx), "insist on this C++ compiler"},
    {"facts", 0, "FILE", AT(facts), "build for the machine that 'extbuild probe' described"},
    {"wheel-dir", 0, "DIR", AT(wheel_dir), "write the verified wheel there and install nothing"},
    {"no-deps", 0, NULL, AT(no_deps), "do not install missing run-time dependencies"},
    {"editable", 'e', NULL, AT(editable),
     "build in place, and use the Python files where they are"},
    {"jobs", 'j', "N", AT(jobs_text), "compile at most N files at once"},
    {"memory", 0, "SIZE", AT(memory_text), "memory for all compiles together, such as 16G"},
    {"dry-run", 0, NULL, AT(dry_run), "show the toolchain and the plan, and compile nothing"},
    {"exact", 0, NULL, AT(exact), "compile every file in full: no shortcuts"},
    {"trace", 0, "[FILE.json]", AT(trace),
     "write a timeline for Perfetto (default: " DEFAULT_TRACE ")"},
    {"fix", 0, NULL, AT(fix), "for doctor: rebuild what is broken"},
    {"offline", 0, NULL, AT(offline), "download nothing"},
    {"json", 0, NULL, AT(json), "print the result as JSON"},
    {"verbose", 'v', NULL, AT(verbose), "say more"},
    {"quiet", 'q', NULL, AT(quiet), "say only warnings and errors"},
    {"help", 'h', NULL, AT(help), "show this help"},
    {"version", 0, NULL, AT(version), "show extbuild's version"},
};

const char *options_help(Arena *arena) {
    Buffer out = {.arena = arena};
    buffer_add(
        &out,
        "extbuild builds, verifies and installs PyTorch C++/CUDA extensions.\n\n"
        "usage: extbuild [build] TARGET [--FEATURE ...]\n"
        "       extbuild doctor [FILE ...] [--fix]      what is here, what is broken, and why\n"
        "       extbuild explain [LOG]                  the cause behind a log or a traceback\n"
        "       extbuild run -- COMMAND ...             run with a toolchain that works, for JIT\n"
        "       extbuild env                            the same settings, as shell exports\n"
        "       extbuild list [TARGET]                  known names, or a target's features\n"
        "       extbuild import TARGET [--FEATURE ...]  the recipe derived from a setup.py\n"
        "       extbuild probe                          this machine's facts, as JSON\n"
        "       extbuild toolchain list                 the compilers here, and those on offer\n"
        "       extbuild toolchain install [NAME ...]   fetch those, or what torch needs\n"
        "       extbuild toolchain remove NAME ...\n"
        "       extbuild cache [show]                   the stored wheels and builds\n"
        "       extbuild cache limit SIZE | prune [SIZE] | clear\n\n"
        "TARGET is a folder, a recipe, an archive, a git or archive address, or a name\n"
        "with an optional ==VERSION or @REF.\n\noptions:\n");
    for (const Option *option = table; option < table + COUNT_OF(table); option++) {
        const char *letter = option->letter ? str_fmt(arena, "-%c, ", option->letter) : "";
        buffer_fmt(&out, "  %-19s %s\n",
                   str_fmt(arena, "%s--%s %s", letter, option->name, str_or(option->value, "")),
                   option->help);
    }
    buffer_add(&out, "\nexamples:\n"
                     "  extbuild apex --cpp-ext --cuda-ext\n"
                     "  extbuild deepspeed --cpu-adam --fused-adam --arch 9.0\n"
                     "  extbuild . --wheel-dir dist\n"
                     "  extbuild doctor --fix\n"
                     "  pip install . 2>&1 | extbuild explain\n"
                     "  extbuild run -- torchrun train.py\n");
    return out.text;
}

StrList options_names(Arena *arena) {
    StrList names = {0};
    for (size_t i = 0; i < COUNT_OF(table); i++)
        PUSH(arena, names, str_fmt(arena, "--%s", table[i].name));
    return names;
}

static bool misuse(Diagnostics *diags, const char *what, const char *fix) {
    return FAIL(diags, STATUS_USAGE, "usage", .what = what,
                .fix = str_or(fix, "see extbuild --help"));
}

/* `attached` receives the value in `--name=value` or `-jvalue`. */
static const Option *find_option(Arena *arena, const char *word, const char **attached) {
    bool is_long = str_starts(word, "--");
    const char *name = str_replace(arena, str_until(arena, word + 2, "="), "_", "-");
    *attached = is_long ? str_after(word, "=") : str_or(word + 2, NULL);
    for (const Option *option = table; option < table + COUNT_OF(table); option++)
        if (is_long ? str_eq(option->name, name) : option->letter == word[1])
            return option;
    return NULL;
}

/* Takes the option at `*index`, and its value. */
static bool take_option(Arena *arena, StrList arguments, size_t *index, Options *out,
                        Diagnostics *diags) {
    const char *word = arguments.items[*index], *value;
    const Option *option = find_option(arena, word, &value);
    if (!option && str_starts(word, "--") && word[2] && !value) {
        PUSH(arena, out->features, word + 2);
        return true;
    }
    if (!option)
        return misuse(diags, str_fmt(arena, "unknown option %s", word), NULL);
    if (!option->value) {
        *(bool *)((char *)out + option->offset) = true;
        return !value || misuse(diags, str_fmt(arena, "--%s takes no value", option->name), NULL);
    }
    bool names_json =
        *index + 1 < arguments.count && str_ends(arguments.items[*index + 1], ".json");
    if (!value && option->offset == AT(trace) && !names_json)
        value = DEFAULT_TRACE;
    if (!value && *index + 1 < arguments.count && !str_starts(arguments.items[*index + 1], "--"))
        value = arguments.items[++*index];
    *(const char **)((char *)out + option->offset) = value;
    return !str_empty(value) ||
           misuse(diags, str_fmt(arena, "--%s needs a value", option->name),
                  str_fmt(arena, "write --%s %s", option->name, option->value));
}

uint64_t options_size(const char *text) {
    static const char units[] = "KMGT";
    char *rest;
    double size = strtod(text, &rest);
    rest += *rest == ' ';
    const char *unit = *rest ? strchr(units, toupper((unsigned char)*rest)) : NULL;
    for (const char *each = units; unit && each <= unit; each++)
        size *= 1024;
    bool ends_well =
        unit && (!rest[1] || strcasecmp(rest + 1, "B") == 0 || strcasecmp(rest + 1, "iB") == 0);
    return ends_well && size >= 1 && size < 1e18 ? (uint64_t)size : 0;
}

static bool read_limits(Arena *arena, Options *out, Diagnostics *diags) {
    out->jobs = str_int(out->jobs_text);
    if (out->jobs_text && (out->jobs < 1 || out->jobs_text[strspn(out->jobs_text, "0123456789")]))
        return misuse(diags, str_fmt(arena, "'%s' is not a number of jobs", out->jobs_text),
                      "give -j a whole number from 1");
    out->memory = out->memory_text ? options_size(out->memory_text) : 0;
    return !out->memory_text || out->memory ||
           misuse(diags, str_fmt(arena, "'%s' is not a size", out->memory_text),
                  "give --memory a number and a unit, such as 16G or 3500M");
}

typedef enum { TAKES_NOTHING, TAKES_ONE, TAKES_TARGET, TAKES_WORDS } Takes;

static const struct {
    const char *name;
    Takes takes;
} commands[] = {
    [COMMAND_BUILD] = {"build", TAKES_TARGET},   [COMMAND_PROBE] = {"probe", TAKES_NOTHING},
    [COMMAND_IMPORT] = {"import", TAKES_TARGET}, [COMMAND_LIST] = {"list", TAKES_ONE},
    [COMMAND_CACHE] = {"cache", TAKES_WORDS},    [COMMAND_TOOLCHAIN] = {"toolchain", TAKES_WORDS},
    [COMMAND_DOCTOR] = {"doctor", TAKES_WORDS},  [COMMAND_EXPLAIN] = {"explain", TAKES_ONE},
    [COMMAND_RUN] = {"run", TAKES_WORDS},        [COMMAND_ENV] = {"env", TAKES_NOTHING},
};

static bool read_words(Arena *arena, StrList words, Options *out, Diagnostics *diags) {
    const char *first = words.count ? words.items[0] : NULL;
    /* Kept for commands, so that they never come to mean a package on the index. */
    if (strs_has(STRS(arena, "fetch", "help", "install"), first))
        return misuse(
            diags, str_fmt(arena, "this extbuild has no '%s' command", first),
            str_fmt(arena,
                    "see extbuild --help; a package of that name is built by: extbuild build %s",
                    first));
    size_t next = 0;
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (str_eq(first, commands[i].name)) {
            out->command = (CommandKind)i;
            next = 1;
        }
    }
    Takes takes = commands[out->command].takes;
    while (next < words.count && takes == TAKES_WORDS)
        PUSH(arena, out->words, words.items[next++]);
    if (next < words.count && takes != TAKES_NOTHING)
        out->target = words.items[next++];
    if (next < words.count)
        return misuse(diags, str_fmt(arena, "unexpected '%s'", words.items[next]),
                      "give one target, and start features with --");
    if (takes != TAKES_TARGET && out->features.count)
        return misuse(diags, str_fmt(arena, "unknown option --%s", out->features.items[0]), NULL);
    if (out->fix && out->command != COMMAND_DOCTOR)
        return misuse(diags, "--fix belongs to doctor", "write: extbuild doctor --fix");
    if (out->command == COMMAND_RUN && !out->words.count)
        return misuse(diags, "nothing to run was named", "write: extbuild run -- COMMAND ...");
    return out->target || takes != TAKES_TARGET ||
           misuse(diags, "nothing to build was named",
                  "name a folder or a package, as in: extbuild deepspeed --cpu-adam; see extbuild "
                  "--help");
}

bool options_parse(Arena *arena, StrList arguments, Options *out, Diagnostics *diags) {
    StrList words = {0};
    bool ended = false; /* by `--`, or by the command that `run` is given */
    *out = (Options){.json = strs_has(arguments, "--json") && !strs_has(arguments, "run")};
    for (size_t i = 0; i < arguments.count; i++) {
        const char *word = arguments.items[i];
        ended |= words.count > 1 && str_eq(words.items[0], "run");
        if (ended || word[0] != '-' || !word[1])
            PUSH(arena, words, word);
        else if (str_eq(word, "--"))
            ended = true;
        else if (!take_option(arena, arguments, &i, out, diags))
            return false;
    }
    return out->help || out->version ||
           (read_words(arena, words, out, diags) && read_limits(arena, out, diags));
}
