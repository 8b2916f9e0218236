/* A file for nvcc is compiled by the steps that nvcc lists, or by nvcc itself if we do not know
 * them all. */
#include "compile/compilation.h"

#include "base/path.h"
#include "compile/preprocess.h"
#include "compile/rewrite.h"
#include "compile/slurm.h"
#include "os/fs.h"
#include "os/home.h"
#include "steps/depfile.h"
#include "steps/schedule.h"

/* NULL if nvcc could not quote the names in it. */
static const char *work_folder(const Compilation *c) {
    const CompileCall *call = c->call;
    const char *beside = path_is_odd(call->record) ? call->object : call->record;
    const char *source = places_hide(c->arena, &c->policy->places, call->source);
    if (path_is_odd(beside) || path_is_odd(path_name(source)))
        return NULL;
    return str_fmt(c->arena, "%s.steps", beside);
}

/* Those of the call but for the file, since each step that preprocesses writes its own. */
static StrList dependency_flags(const Compilation *c) {
    StrList given = c->call->dependency_flags, flags = {0};
    for (size_t i = 0; i < given.count; i++) {
        if (str_eq(given.items[i], "-MF"))
            i++;
        else if (!str_eq(given.items[i], "-MP"))
            PUSH(c->arena, flags, given.items[i]);
    }
    if (flags.count && !strs_has(flags, "-MT") && !strs_has(flags, "-MQ"))
        STRS_ADD(c->arena, &flags, "-MQ", c->call->object);
    return flags;
}

static bool write_depfile(const Compilation *c, const Listing *listing) {
    Arena *arena = c->arena;
    StrList given = c->call->dependency_flags, texts = {0};
    if (!given.count)
        return true;

    EACH (step, listing->steps) {
        if (step->kind != STEP_PREPROCESS)
            continue;
        const char *text = fs_read(arena, step_depfile(arena, step), NULL);
        if (!text)
            return false;
        PUSH(arena, texts, text);
    }
    return fs_write(word_after(given, "-MF"),
                    depfile_merged(arena, texts, NULL, strs_has(given, "-MP")),
                    &(Diagnostics){.arena = arena});
}

static const char *warnings_in(Arena *arena, const char *listed) {
    Buffer warnings = {.arena = arena};
    StrList lines = str_split(arena, listed, "\n");
    EACH (line, lines)
        if (!str_starts(*line, "#$ "))
            buffer_fmt(&warnings, "%s\n", *line);
    return buffer_text(&warnings);
}

/* nvcc lists such a step as `HOST FLAGS... -E -x c++ FLAGS... SOURCE -o OUTPUT`. */
static bool preprocess_step(void *compilation, const Step *step, StrList dependency_flags,
                            PairList env, const char **said) {
    enum { LAST_WORDS = 3 };
    Compilation *c = compilation;
    Arena *arena = c->arena;
    StrList words = step->words;
    bool needs_a_shell = strpbrk(step->line, "$`") != NULL;
    if (needs_a_shell || words.count <= LAST_WORDS || !str_eq(words.items[words.count - 2], "-o"))
        return false;

    Preprocessing job = {.command = STRS(arena, c->policy->compiler),
                         .env = env,
                         .source = words.items[words.count - LAST_WORDS],
                         .output = words.items[words.count - 1],
                         .dependency_flags = dependency_flags,
                         .passes = compilation_passes(c, true)};
    for (size_t i = 1; i < words.count - LAST_WORDS; i++) {
        if (str_eq(words.items[i], "-x"))
            i++;
        else if (!str_eq(words.items[i], "-E"))
            PUSH(arena, job.command, words.items[i]);
    }
    Pruning pruning = {.part = PART_ALL};
    if (!preprocess_after_prefix(c, &job, &pruning, said))
        return false;

    *said = str_fmt(arena, "%s%s", *said, rewrite_report(arena, pruning.unpruned));
    return true;
}

/* None for a planned build, whose compilers see links of fixed names in place of these. */
static Places tool_headers_in_home(Arena *arena, const CompilePolicy *policy) {
    Places places = {0};
    if (!policy->cuda_home)
        return places;

    const Pair folders[] = {
        {.key = policy->cuda_home, .value = "extbuild-cuda"},
        {.key = path_join(arena, policy->folder, "repairs"), .value = "extbuild-repairs"},
        {.key = policy->borrowed_headers, .value = "extbuild-system"},
        {.key = home_part(arena, HOME_BUNDLES), .value = "extbuild-bundles"},
        {.key = home_part(arena, HOME_TOOLCHAINS), .value = "extbuild-toolchains"}};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (folders[i].key)
            PUSH(arena, places.links, folders[i]);
    return places;
}

static Outcome run_steps(Compilation *c, const Listing *listing, const char *work,
                         Shortcuts shortcuts) {
    Arena *arena = c->arena;
    const CompilePolicy *policy = c->policy;
    StepContext context = {c->rules,
                           work,
                           policy->cuda_version,
                           policy->compiler,
                           compilation_seed(c),
                           compilation_hides_lines(c),
                           c->call->log,
                           dependency_flags(c),
                           compilation_environment(c, shortcuts.lean),
                           str_eq(policy->family, "gcc"),
                           .may_divide = shortcuts.divided,
                           .tool_headers = tool_headers_in_home(arena, policy)};
    if (shortcuts.lean)
        context.preprocessor = (Preprocessor){.run = preprocess_step, .context = c};
    EACH (variable, listing->env)
        PUSH(arena, context.env, *variable);
    if (context.log)
        reads_add(arena, context.log, (Read){ACCESS_WRITE, fs_real(arena, work)});

    /* One that was stopped for its memory asks for no more. */
    uint64_t typical = (uint64_t)c->rules->lean_settings.megabytes * MEGABYTE;
    Cores cores = {&c->budget,
                   c->record.restarts  ? 0
                   : typical > c->peak ? typical
                                       : c->peak,
                   slurm_claim_spare, compilation_may_go_on, c};
    StepTally tally = {0};
    Outcome outcome = steps_run(arena, &context, listing, &cores, &tally);
    c->record.ran = tally.ran;
    c->record.reused = tally.reused;
    c->record.stepwise = true;
    c->record.steps = tally.costs;
    c->record.divided = tally.is_divided;

    if (outcome.ok && !write_depfile(c, listing))
        return (Outcome){.status = STATUS_FAILED,
                         .output = "error: cannot write the list of the headers that were read\n"};
    outcome.output = places_reveal(arena, &policy->places, outcome.output);
    return outcome;
}

/* False if nvcc has to be run whole. */
static bool try_steps(Compilation *c, StrList command, Shortcuts shortcuts, Outcome *out) {
    Arena *arena = c->arena;
    Diagnostics ignored = {.arena = arena};
    const char *work = work_folder(c);
    StrList files = compilation_files(c, "-c", c->call->object);
    files = strs_skip(arena, files, c->call->dependency_flags.count);
    StrList question = {0};
    if (work && fs_is_binary(c->policy->nvcc)) /* a script may do more than it lists */
        question = listing_command(arena, c->rules, strs_concat(arena, command, files), work);
    if (!question.count || !fs_empty_folder(work, &ignored))
        return false;

    Observation observation = {c->call->log};
    Outcome listed = process_run(
        arena, &(Command){question, compilation_environment(c, false), .merge_errors = true,
                          .observation = observation.log ? &observation : NULL});
    Listing listing;
    bool known = listed.ok && listing_parse(arena, listed.output, work, &listing);
    if (known) {
        *out = run_steps(c, &listing, work, shortcuts);
        out->output = str_fmt(arena, "%s%s", warnings_in(arena, listed.output), out->output);
    }
    fs_remove(work, &ignored);
    return known;
}

Outcome kernel_file_compile(Compilation *c, Shortcuts shortcuts) {
    bool lean = shortcuts.lean;
    StrList command = compilation_command(c, lean);
    Outcome outcome;
    if (!shortcuts.stored || !try_steps(c, command, shortcuts, &outcome))
        outcome = compilation_run(c, command, compilation_files(c, "-c", c->call->object), lean);
    c->unpruned = lean ? rewrite_take_reports(c->arena, &outcome.output) : NULL;
    return outcome;
}
