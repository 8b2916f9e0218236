#include "foreign/stand_in.h"

#include "base/path.h"
#include "base/shell.h"
#include "compile/comparisons.h"
#include "foreign/call_files.h"
#include "foreign/command.h"
#include "foreign/jit_inputs.h"
#include "foreign/own_calls.h"
#include "foreign/tree_map.h"
#include "os/fs.h"
#include "repair/looking.h"
#include "rules/causes.h"
#include "steps/depfile.h"
#include "steps/listing.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const char *response_files(Arena *arena, StrList words) {
    Buffer text = {.arena = arena};
    EACH (word, words) {
        bool follows_option = word > words.items && str_eq(word[-1], "--options-file");
        if (follows_option || **word == '@')
            buffer_add(&text, str_or(fs_read(arena, *word + !follows_option, NULL), ""));
    }
    return buffer_text(&text);
}

/* Only a real source is repaired: a build system's test that fails is meant to. */
static bool is_real_compile(Arena *arena, const Rules *rules, const ToolCall *call) {
    return tool_call_sources(arena, rules, call).count &&
           command_has(call->words, STRS(arena, "-c", "--compile", "-dc", "-shared", "--shared")) &&
           !command_has(call->words, STRS(arena, "-[EMS]", "-MM", "--dryrun", "-dryrun")) &&
           !strs_any_glob(STRS(arena, "*/CMakeTmp*", "*/CMakeScratch*", "*/meson-private*"),
                          call->folder);
}

/* A package that loads its kernels itself has nvcc write them with no host code. */
static bool makes_only_device_code(Arena *arena, const Rules *rules, const ToolCall *call) {
    StrList options = STRS(arena, "-cubin", "--cubin", "-ptx", "--ptx", "-fatbin", "--fatbin");
    if (call->tool != TOOL_NVCC || !command_has(call->words, options))
        return false;

    /* What a compile prints is taken for its warnings. */
    const char *output = word_after(call->words, "-o");
    bool prints_result = str_eq(output, "-") || str_starts(output, "/dev/");
    bool only_lists = command_has(call->words, STRS(arena, "--dryrun", "-dryrun"));
    return !prints_result && !only_lists && tool_call_sources(arena, rules, call).count;
}

static const char *refusal_for(Arena *arena, const CompilePolicy *policy, const ToolCall *call,
                               const char *source) {
    if (str_ends(source, ".c"))
        return "it is C";
    if (call->tool == TOOL_HOST && !tool_call_uses_torch(arena, policy, call))
        return "it does not use torch";
    if (call->tool == TOOL_HOST ? command_has(call->words, STRS(arena, "-x*", "*.cu"))
                                : !str_ends(source, ".cu"))
        return "its language is not that of its name";
    if (call->tool == TOOL_NVCC && path_is_odd(policy->folder))
        return "nvcc cannot quote the path of EXTBUILD_HOME";
    return NULL;
}

/* One way of compiling a call, and how it went. */
typedef struct {
    ToolCall call;
    ToolCommand command;
    Outcome outcome;
    const char *depfile, *record;
    StrList notes, suggestions;
    StrList found; /* what the repairs that are among the call's own words say */
} Attempt;

static bool add_repairs(Arena *arena, const Rules *rules, const CompilePolicy *policy,
                        Attempt *attempt) {
    ToolCall *call = &attempt->call;
    StrList sources = tool_call_sources(arena, rules, call);
    Looker looker = looker_for(arena, rules, policy->library_headers, policy->folder);
    FailedFile file = {.command = call_flags_only(arena, rules, call->tool, attempt->command.words),
                       .source = sources.items[0],
                       .more_sources = strs_skip(arena, sources, 1),
                       .folder = call->folder,
                       .language = attempt->command.language,
                       .output = attempt->outcome.output};
    Remedies remedies = repairs_after(&looker, &file);
    attempt->suggestions = remedies.suggestions;

    size_t before = call->repairs.count + attempt->found.count;
    EACH (repair, remedies.repairs) {
        if (!repair_was_found(*repair)) {
            strs_add_new(arena, &call->repairs, (*repair)->name);
            continue;
        }
        StrList flags =
            repair_compile_flags(arena, policy->folder, *repair, call->tool == TOOL_NVCC);
        call->words = strs_concat(arena, flags, call->words);
        strs_add_new(arena, &attempt->found, (*repair)->says);
    }
    return call->repairs.count + attempt->found.count > before;
}

/* For a command that names its own files, as one that compiles several and links them. */
static void check_each_source(Arena *arena, const Rules *rules, const CompilePolicy *policy,
                              Attempt *attempt) {
    StrList words = attempt->command.words;
    StrList sources = tool_call_sources(arena, rules, &attempt->call);
    EACH (source, sources) {
        CompileCall file = {.command = call_flags_only(arena, rules, attempt->call.tool, words),
                            .source = *source,
                            .record = attempt->record};
        Outcome checked = comparisons_check(arena, rules, policy, &file);
        if (checked.ok)
            continue;

        /* Else make would take the output for done. */
        const char *stem = str_until(arena, path_name(*source), ".");
        const char *output = str_or(word_after(words, "-o"), str_fmt(arena, "%s.o", stem));
        if (fs_is_file(output))
            unlink(output);
        attempt->outcome = checked;
    }
}

static Attempt compile_with_repairs(Arena *arena, const Rules *rules, const CompilePolicy *policy,
                                    ToolCall call, const char *records) {
    Attempt attempt = {call};
    do {
        attempt.command = tool_command(arena, rules, policy, &attempt.call);
        CompileCall file =
            call_split(arena, rules, call.tool, attempt.command.words, records, &attempt.depfile);
        file.refusal = str_or(file.refusal, refusal_for(arena, policy, &call, file.name));
        file.observed = file.source && (getenv(RECORDS_VARIABLE) || getenv(JIT_RECORDED_VARIABLE));
        if (file.source && getenv(RECORDS_VARIABLE))
            file.outer_log = path_join(arena, records, READS_FILE);
        if (file.source && getenv(JIT_RECORDED_VARIABLE))
            file.outer_log = getenv(JIT_RECORDED_VARIABLE);
        attempt.record = file.record;
        attempt.outcome = compile_keeping_meaning(arena, rules, policy, &file);
        if (attempt.outcome.ok && !file.source)
            check_each_source(arena, rules, policy, &attempt);
    } while (!attempt.outcome.ok && add_repairs(arena, rules, policy, &attempt));

    EACH (name, attempt.call.repairs)
        strs_add_new(arena, &attempt.notes, repair_named(rules, *name)->says);
    strs_extend(arena, &attempt.notes, attempt.found);
    strs_extend(arena, &attempt.notes, attempt.command.notes);
    EACH (fallback, call.fallbacks)
        PUSH(arena, attempt.notes, fallback->says);
    return attempt;
}

/* The first of the next attempts that works, or else the failure itself. */
static Attempt fall_back(Arena *arena, const Rules *rules, const CompilePolicy *policy,
                         Attempt failed, const char *records) {
    const ToolCommand *command = &failed.command;
    FailedCompile compile = {.label =
                                 path_name(tool_call_sources(arena, rules, &failed.call).items[0]),
                             .output = failed.outcome.output,
                             .std = command->standard.std,
                             .other_std = command->standard.other_std,
                             .guards = command->standard.guards,
                             .targets = command->targets,
                             .own_targets = command->own_targets,
                             .gpus_guessed = policy->gpus_guessed};
    FallbackAttempts attempts = attempts_after(arena, rules, &compile);
    EACH (fallbacks, attempts) {
        ToolCall call = failed.call;
        call.repairs = strs_concat(arena, call.repairs, (StrList){0});
        call.fallbacks = *fallbacks;
        Attempt attempt = compile_with_repairs(arena, rules, policy, call, records);
        attempt.notes = strs_concat(arena, failed.found, attempt.notes);
        if (attempt.outcome.ok)
            return attempt;
    }
    return failed;
}

static bool write_lines(const char *record, const char *suffix, StrList lines, Diagnostics *diags) {
    Arena *arena = diags->arena;
    return !lines.count ||
           fs_write(str_fmt(arena, "%s%s", record, suffix), strs_join(arena, lines, "\n"), diags);
}

static int compile(const Rules *rules, const CompilePolicy *policy, const ToolCall *call,
                   Diagnostics *diags) {
    Arena *arena = diags->arena;
    const char *own_records = getenv(RECORDS_VARIABLE);
    const char *records = str_or(own_records, path_join(arena, policy->folder, "records"));
    if (!fs_make_folders(records, diags))
        return STATUS_FAILED;

    Attempt attempt = compile_with_repairs(arena, rules, policy, *call, records);
    if (!attempt.outcome.ok)
        attempt = fall_back(arena, rules, policy, attempt, records);
    EACH (note, attempt.notes)
        fprintf(stderr, "extbuild: repair: %s\n", *note);
    fputs(attempt.outcome.output, stderr);
    EACH (suggestion, attempt.suggestions)
        if (!attempt.outcome.ok)
            fprintf(stderr, "extbuild: note: %s\n", *suggestion);
    if (!own_records || !attempt.outcome.ok)
        return attempt.outcome.status;

    if (!write_lines(attempt.record, NOTES_SUFFIX, attempt.notes, diags) ||
        !write_lines(attempt.record, CHANGES_SUFFIX, attempt.command.changes, diags))
        return STATUS_FAILED;
    if (attempt.command.leaves_out_a_gpu &&
        !fs_write(path_join(arena, records, OWN_TARGETS_FILE), "", diags))
        return STATUS_FAILED;

    const char *depfile = attempt.depfile;
    /* A compiler cache's server may have read these, out of the observer's sight. */
    StrList paths = depfile ? depfile_paths(arena, fs_read(arena, depfile, NULL)) : (StrList){0};
    EACH (path, paths)
        if (!str_ends(*path, ":"))
            reads_add(arena, path_join(arena, records, READS_FILE),
                      (Read){ACCESS_READ, fs_real(arena, *path)});
    if (attempt.command.uses_cpu_level &&
        !fs_write(path_join(arena, records, USES_CPU_FILE), "", diags))
        return STATUS_FAILED;
    return STATUS_OK;
}

static bool build_is_shown_other_gpus(void) {
    const char *shown = getenv(SHOWN_GPUS_VARIABLE);
    bool has_several = str_has(shown, " "); /* then it matters which of them it asks about */
    return has_several || (shown && !str_eq(shown, getenv(REAL_GPUS_VARIABLE)));
}

/* A program with a main is a test or a tool of the build, often with a name made up for one run. */
static bool record_call(const Rules *rules, const ToolCall *call, Diagnostics *diags) {
    Arena *arena = diags->arena;
    bool links_library = command_has(call->words, STRS(arena, "-shared", "--shared"));
    if (!links_library && !is_real_compile(arena, rules, call))
        return true;
    if (!links_library && tool_call_is_program(arena, rules, call))
        return true;

    OwnCall own = own_call_of(arena, rules, call);
    return own_call_record(call->records, &own, diags);
}

int stand_in_run(const Rules *rules, StrList arguments, Diagnostics *diags) {
    enum { FOLDER = 1, TOOL, REST };
    Arena *arena = diags->arena;
    CompilePolicy policy;
    if (arguments.count < REST || !policy_read(arguments.items[FOLDER], &policy, diags))
        return STATUS_FAILED;

    /* Such a build preprocesses its files on every run, and JIT makes one module after another. */
    policy.keeps_prefixes = true;
    policy.shares_runtime = getenv(JIT_RECORDED_VARIABLE) != NULL;

    /* The real compiler may be a script that looks for another by its name. */
    const char *ours = str_fmt(arena, "%s/host:", policy.folder);
    setenv("PATH", str_replace(arena, str_or(getenv("PATH"), ""), ours, ""), 1);

    StrList words = strs_from(arena, arguments.items + REST, arguments.count - REST);
    ToolCall call = {.tool = TOOL_HOST,
                     .as_c = str_eq(arguments.items[TOOL], "cc"),
                     .words = words,
                     .folder = fs_absolute(arena, "."),
                     .hidden = response_files(arena, words),
                     .records = getenv(RECORDS_VARIABLE),
                     .is_shown_gpus = build_is_shown_other_gpus(),
                     .reader = code_reader_new(arena, rules, fs_read, policy.library_headers)};
    if (str_eq(arguments.items[TOOL], "nvcc")) {
        call.tool = TOOL_NVCC;
        call.words = strs_concat(arena, shell_split(arena, getenv("NVCC_PREPEND_FLAGS")), words);
        strs_extend(arena, &call.words, shell_split(arena, getenv("NVCC_APPEND_FLAGS")));
    }
    if (call.records && !record_call(rules, &call, diags))
        return STATUS_FAILED;
    const char *map = str_or(getenv(TREE_MAP_VARIABLE), "");
    if (call.records || *map)
        call.words = tree_map_apply(arena, rules, &policy, &call, map);

    if (is_real_compile(arena, rules, &call) || makes_only_device_code(arena, rules, &call))
        return compile(rules, &policy, &call, diags);

    Command command = {tool_command(arena, rules, &policy, &call).words,
                       compiler_environment(arena)};
    process_become(arena, &command);
    fs_fail(diags, "run", command.argv.items[0]);
    return STATUS_FAILED;
}
