#include "cli/options.h"

#include "recipe/select.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

typedef struct {
    const char *name;
    char letter;
    const char *value; /* what the help calls it; NULL for a switch */
    size_t offset;
    const char *help;
    const char *fallback; /* its value when the next word is not a file of this kind */
    bool repeats;
} Option;

#define DEFAULT_TRACE "extbuild-trace.json"
#define DEFAULT_LOCK "extbuild.lock"
#define AT(member) offsetof(Options, member)

static const Option table[] = {
    {"python", 0, "PATH", AT(settings.python), "the target Python (default: the active one)"},
    {"arch", 0, "LIST", AT(request.arch),
     "GPU architectures, such as 8.0,9.0+PTX (default: yours)"},
    {"cpu", 0, "LEVEL", AT(request.cpu), "SIMD level of CPU ops: baseline, avx2, avx512 or native"},
    {"cuda", 0, "DIR", AT(settings.cuda), "insist on this CUDA toolkit"},
    {"cxx", 0, "PATH", AT(settings.cxx), "insist on this C++ compiler"},
    {"facts", 0, "FILE", AT(settings.facts),
     "build for the machine that 'extbuild probe' described"},
    {SETUP_ARGUMENT, 0, "WORD", 0, "pass this word to the target's setup.py; may be repeated"},
    {"requirement", 'r', "FILE", AT(requirements), "install this requirements file, whole",
     .repeats = true},
    {"constraint", 'c', "FILE", AT(constraints), "with these constraints", .repeats = true},
    {"upgrade", 'U', NULL, AT(request.upgrade), "take the newest release, not the installed one"},
    {"force-reinstall", 0, NULL, AT(request.force), "install even what is there already"},
    {"no-prebuilt", 0, NULL, AT(request.no_prebuilt), "compile even if a wheel exists"},
    {"wheels", 0, "URL", AT(request.wheels), "an index or folder of wheels that you trust",
     .repeats = true},
    {"matrix", 0, "AXES", AT(matrix),
     "wheels for each of 'torch=A,B python=C,D cuda=E', as an index", .repeats = true},
    {"for-installer", 0, NULL, AT(request.for_installer),
     "a wheel as pip expects it; it may have no module"},
    {"wheel-dir", 0, "DIR", AT(request.wheel_dir),
     "write the verified wheel there and install nothing"},
    {"no-deps", 0, NULL, AT(request.no_deps), "do not install missing run-time dependencies"},
    {"editable", 'e', NULL, AT(request.editable),
     "build in place, and use the Python files where they are"},
    {"jobs", 'j', "N", AT(jobs_text), "compile at most N files at once"},
    {"memory", 0, "SIZE", AT(memory_text), "memory for all compiles together, such as 16G"},
    {"dry-run", 0, NULL, AT(settings.dry_run),
     "show the toolchain and the plan, and compile nothing"},
    {"exact", 0, NULL, AT(request.exact), "compile every file in full: no shortcuts"},
    {"audit", 0, NULL, AT(settings.workers.audit),
     "compile each file with and without shortcuts, and compare"},
    {"trace", 0, "[FILE.json]", AT(trace),
     "write a timeline for Perfetto (default: " DEFAULT_TRACE ")", DEFAULT_TRACE},
    {"lock", 0, "[FILE.lock]", AT(lock),
     "write down the sources and tools (default: " DEFAULT_LOCK ")", DEFAULT_LOCK},
    {"locked", 0, "[FILE.lock]", AT(locked), "use those, and refuse anything else", DEFAULT_LOCK},
    {"cache-url", 0, "URL", AT(settings.cache_url), "share wheels with a team, by HTTP"},
    {"cache-read-only", 0, NULL, AT(settings.cache_read_only),
     "take wheels from there, and add none"},
    {"launcher", 0, "PROGRAM", AT(settings.workers.launcher), "compile through ccache or sccache"},
    {"slurm", 0, NULL, AT(settings.workers.slurm), "spread compiles over this Slurm allocation"},
    {"fix", 0, NULL, AT(fix), "for doctor: rebuild what is broken"},
    {"offline", 0, NULL, AT(settings.offline), "download nothing"},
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
        "usage: extbuild [build] TARGET [--FEATURE ...] [TARGET ...]\n"
        "       extbuild -r requirements.txt            install a whole list, by pip or uv\n"
        "       extbuild sync [-- UV OPTION ...]        the same for pyproject.toml or uv.lock\n"
        "       extbuild fetch TARGET [--FEATURE ...]   download all that a build --offline needs\n"
        "       extbuild doctor [FILE ...] [--fix]      what is here, what is broken, and why\n"
        "       extbuild explain [LOG]                  the cause behind a log or a traceback\n"
        "       extbuild run -- COMMAND ...             run a JIT job, pip or uv under extbuild\n"
        "       extbuild env                            the same settings, as shell exports\n"
        "       extbuild list [TARGET]                  known names, or a target's features\n"
        "       extbuild import TARGET [--FEATURE ...]  the recipe derived from a setup.py\n"
        "       extbuild probe                          this machine's facts, as JSON\n"
        "       extbuild toolchain list                 the compilers here, and those on offer\n"
        "       extbuild toolchain install [NAME ...]   fetch those, or what torch needs\n"
        "       extbuild toolchain remove NAME ...\n"
        "       extbuild cache [show]                   the stored wheels, steps and builds\n"
        "       extbuild cache limit SIZE | prune [SIZE] | clear\n\n"
        "TARGET is a folder, a recipe, an archive, a git or archive address, or a name\n"
        "with an optional ==VERSION or @REF.\n\noptions:\n");
    for (const Option *option = table; option < table + COUNT_OF(table); option++) {
        const char *letter = option->letter ? str_fmt(arena, "-%c, ", option->letter) : "";
        buffer_fmt(&out, "  %-21s  %s\n",
                   str_fmt(arena, "%s--%s %s", letter, option->name, str_or(option->value, "")),
                   option->help);
    }
    buffer_add(&out,
               "  --config-settings K=V  and pip's other options in READMEs are understood too\n"
               "\nvariables:\n"
               "  EXTBUILD_HOME          all state, safe to delete (default: ~/.cache/extbuild)\n"
               "  EXTBUILD_PATH          folders with recipes and rules of your own\n"
               "  EXTBUILD_CACHE_TOKEN   the bearer token for --cache-url\n"
               "  CUDA_HOME, CXX         preferences, passed over when they cannot work\n"
               "\nexit status:\n"
               "  0  done, or healthy\n"
               "  1  the build failed, or a check found a fault\n"
               "  2  wrong usage, or a bad recipe\n"
               "  3  no usable toolchain\n"
               "\nexamples:\n"
               "  extbuild apex --cpp-ext --cuda-ext\n"
               "  extbuild deepspeed --cpu-adam --fused-adam --arch 9.0\n"
               "  extbuild . --wheel-dir dist\n"
               "  extbuild causal-conv1d mamba-ssm --lock\n"
               "  extbuild doctor --fix\n"
               "  pip install . 2>&1 | extbuild explain\n"
               "  extbuild run -- torchrun train.py\n");
    return out.text;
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

static bool add_feature(Arena *arena, Options *out, const char *name) {
    Request *request = &out->request;
    if (out->requests.count)
        request = &out->requests.items[out->requests.count - 1];
    PUSH(arena, request->features, name);
    return true;
}

/* Takes the option at `*index`, and its value. */
static bool take_option(Arena *arena, StrList arguments, size_t *index, Options *out,
                        Diagnostics *diags) {
    const char *word = arguments.items[*index], *value;
    const Option *option = find_option(arena, word, &value);
    if (!option && options_take_pips(arguments, index, out, diags))
        return !diags->problems.count;
    if (!option && str_starts(word, "--") && word[2] && word[2] != '=')
        return add_feature(arena, out, word + 2);
    if (!option)
        return misuse(diags, str_fmt(arena, "unknown option %s", word), NULL);

    if (str_eq(option->name, SETUP_ARGUMENT)) {
        if (!value && *index + 1 < arguments.count)
            value = arguments.items[++*index];
        if (!value)
            return misuse(diags, "--" SETUP_ARGUMENT " needs a value",
                          "write --" SETUP_ARGUMENT " WORD");
        return add_feature(arena, out, str_fmt(arena, SETUP_ARGUMENT "=%s", value));
    }
    if (!option->value) {
        *(bool *)((char *)out + option->offset) = true;
        return !value || misuse(diags, str_fmt(arena, "--%s takes no value", option->name), NULL);
    }
    if (!value && option->fallback &&
        !(*index + 1 < arguments.count &&
          str_ends(arguments.items[*index + 1], strrchr(option->fallback, '.'))))
        value = option->fallback;
    if (!value && *index + 1 < arguments.count && !str_starts(arguments.items[*index + 1], "--"))
        value = arguments.items[++*index];

    /* With no value it cannot be ours, but it may be a switch of the project's. */
    if (!value && out->requests.count && str_starts(word, "--") && out->command != COMMAND_LIST &&
        out->command != COMMAND_EXPLAIN)
        return add_feature(arena, out, option->name);
    if (option->repeats)
        PUSH(arena, *(StrList *)((char *)out + option->offset), value);
    else
        *(const char **)((char *)out + option->offset) = value;
    return !str_empty(value) ||
           misuse(diags, str_fmt(arena, "--%s needs a value", option->name),
                  str_fmt(arena, "write --%s %s", option->name, option->value));
}

static bool take_and_note_option(Arena *arena, StrList arguments, size_t *index, Options *out,
                                 Diagnostics *diags) {
    StrList shape_a_build = str_split(arena,
                                      "arch cpu cuda cxx jobs memory exact audit offline "
                                      "cache-url cache-read-only launcher no-prebuilt wheels",
                                      " ");
    const char *value;
    const Option *option = find_option(arena, arguments.items[*index], &value);
    size_t first = *index;
    bool taken = take_option(arena, arguments, index, out, diags);
    if (option && strs_has(shape_a_build, option->name))
        strs_extend(arena, &out->for_builds,
                    strs_from(arena, arguments.items + first, *index + 1 - first));
    return taken;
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
    WorkerOptions *workers = &out->settings.workers;
    const char *jobs = out->jobs_text, *memory = out->memory_text;
    workers->jobs = jobs ? str_int(jobs) : workers->jobs;
    if (jobs && (workers->jobs < 1 || jobs[strspn(jobs, "0123456789")]))
        return misuse(diags, str_fmt(arena, "'%s' is not a number of jobs", jobs),
                      "give -j a whole number from 1");

    if (workers->audit && out->request.exact)
        return misuse(diags, "--audit compares the shortcuts with --exact, which takes none",
                      "give only one of them");

    workers->memory = memory ? options_size(memory) : 0;
    if (memory && !workers->memory)
        return misuse(diags, str_fmt(arena, "'%s' is not a size", memory),
                      "give --memory a number and a unit, such as 16G or 3500M");
    return true;
}

typedef enum { TAKES_NOTHING, TAKES_ONE, TAKES_TARGET, TAKES_TARGETS, TAKES_WORDS } Takes;

static const struct {
    const char *name;
    Takes takes;
} commands[] = {
    [COMMAND_BUILD] = {"build", TAKES_TARGETS},  [COMMAND_PROBE] = {"probe", TAKES_NOTHING},
    [COMMAND_IMPORT] = {"import", TAKES_TARGET}, [COMMAND_LIST] = {"list", TAKES_ONE},
    [COMMAND_CACHE] = {"cache", TAKES_WORDS},    [COMMAND_TOOLCHAIN] = {"toolchain", TAKES_WORDS},
    [COMMAND_DOCTOR] = {"doctor", TAKES_WORDS},  [COMMAND_EXPLAIN] = {"explain", TAKES_ONE},
    [COMMAND_RUN] = {"run", TAKES_WORDS},        [COMMAND_ENV] = {"env", TAKES_NOTHING},
    [COMMAND_FETCH] = {"fetch", TAKES_TARGETS},  [COMMAND_SYNC] = {"sync", TAKES_WORDS},
};

static bool take_word(Arena *arena, const char *word, bool is_first, Options *out,
                      Diagnostics *diags) {
    if (is_first && str_eq(word, "install")) /* as in a line that was pasted for pip */
        return true;
    /* Kept for a command, so that it never comes to mean a package on the index. */
    if (is_first && str_eq(word, "help"))
        return misuse(
            diags, str_fmt(arena, "this extbuild has no '%s' command", word),
            str_fmt(arena,
                    "see extbuild --help; a package of that name is built by: extbuild build %s",
                    word));
    for (size_t i = 0; is_first && i < COUNT_OF(commands); i++) {
        if (str_eq(word, commands[i].name)) {
            out->command = (CommandKind)i;
            return true;
        }
    }
    Takes takes = commands[out->command].takes;
    if (takes == TAKES_NOTHING || (out->requests.count && takes != TAKES_TARGETS))
        return misuse(diags, str_fmt(arena, "unexpected '%s'", word),
                      "give one target, and start features with --");
    if (takes == TAKES_WORDS)
        PUSH(arena, out->words, word);
    else
        PUSH(arena, out->requests,
             (Request){word, out->requests.count ? (StrList){0} : out->request.features});
    return true;
}

/* Options may follow a target, so only now does each request get them. */
static void complete_requests(Arena *arena, Options *out) {
    out->settings.only_plans = out->settings.dry_run || out->command == COMMAND_IMPORT;
    out->settings.afresh = out->command == COMMAND_PROBE;
    out->request.from_setup_py = out->command == COMMAND_IMPORT;
    for (const Option *option = table; option < table + COUNT_OF(table); option++)
        PUSH(arena, out->request.option_names, str_fmt(arena, "--%s", option->name));

    EACH (request, out->requests) {
        Request whole = out->request;
        whole.target = request->target;
        whole.features = request->features;
        *request = whole;
    }
    if (out->requests.count)
        out->request = out->requests.items[0];
}

static bool check_command(Arena *arena, const Options *out, Diagnostics *diags) {
    Takes takes = commands[out->command].takes;
    bool has_features = takes == TAKES_TARGET || takes == TAKES_TARGETS;
    if (out->request.features.count && !(has_features && out->request.target))
        return misuse(diags, str_fmt(arena, "unknown option --%s", out->request.features.items[0]),
                      NULL);
    if (out->fix && out->command != COMMAND_DOCTOR)
        return misuse(diags, "--fix belongs to doctor", "write: extbuild doctor --fix");
    if (out->fix && out->words.count)
        return misuse(diags, "--fix mends what is installed, not a file",
                      "leave out the file, or --fix");
    if ((out->lock || out->locked) && (takes != TAKES_TARGETS || (out->lock && out->locked)))
        return misuse(diags, "--lock and --locked belong to build and fetch, one at a time", NULL);
    if (out->command == COMMAND_RUN && !out->words.count)
        return misuse(diags, "nothing to run was named", "write: extbuild run -- COMMAND ...");
    bool has_list = out->requirements.count || out->command == COMMAND_SYNC;
    const Settings *settings = &out->settings;
    if (has_list && (out->request.wheel_dir || settings->facts || settings->dry_run || out->lock ||
                     out->locked || (takes != TAKES_TARGETS && out->requirements.count) ||
                     out->command == COMMAND_FETCH))
        return misuse(
            diags, "-r and sync install into an environment here, and their files are its lock",
            "leave out --wheel-dir, --facts, --dry-run, --lock and --locked, or name the targets");
    if (out->constraints.count && !has_list)
        return misuse(diags, "-c belongs to -r",
                      "for a target, set PIP_CONSTRAINT or UV_CONSTRAINT");
    if (out->matrix.count &&
        (out->command != COMMAND_BUILD || !out->request.wheel_dir || settings->facts ||
         settings->dry_run || out->lock || out->locked || out->request.editable))
        return misuse(diags, "--matrix builds wheels into a folder, and does nothing else",
                      "write: extbuild TARGET --matrix 'torch=A,B python=C,D' --wheel-dir DIR");
    if (has_features && !out->request.target && !out->locked && !has_list)
        return misuse(diags, "nothing to build was named",
                      "name a folder or a package, as in: extbuild deepspeed --cpu-adam; see "
                      "extbuild --help");
    return true;
}

bool options_parse(Arena *arena, StrList arguments, Options *out, Diagnostics *diags) {
    bool ended = false; /* by `--`, or by the command that `run` is given */
    size_t words = 0;
    *out = (Options){.json = strs_has(arguments, "--json") && !strs_has(arguments, "run")};
    for (size_t i = 0; i < arguments.count; i++) {
        const char *word = arguments.items[i];
        bool ok = true;
        ended |= out->command == COMMAND_RUN && out->words.count;
        if (ended || word[0] != '-' || !word[1])
            ok = take_word(arena, word, !words++, out, diags);
        else if (str_eq(word, "--"))
            ended = true;
        else
            ok = take_and_note_option(arena, arguments, &i, out, diags);
        if (!ok)
            return false;
    }

    complete_requests(arena, out);
    return out->help || out->version ||
           (check_command(arena, out, diags) && read_limits(arena, out, diags));
}
