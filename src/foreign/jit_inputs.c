/* A record is the output's path on a line, and then its manifest. It goes by content, since the
 * nodes of a cluster share a build folder and each has system files of its own. */
#include "foreign/jit_inputs.h"

#include "base/path.h"
#include "base/shell.h"
#include "foreign/stand_in.h"
#include "format/sha256.h"
#include "os/fs.h"
#include "os/home.h"
#include "os/lineage.h"
#include "os/process.h"
#include "probe/probe.h"
#include "steps/depfile.h"
#include "store/manifest.h"
#include "store/outside.h"
#include "store/unsteady.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define MANIFESTS_FOLDER ".extbuild-inputs"
#define RECORD_SUFFIX ".txt"
/* This line stands before the manifest of an output that serves only the job that made it: it
 * holds the time of its compile, or nobody saw which headers that looked for in vain. */
#define DATED_LINE "dated\n"
/* This starts a line, after that one, for an output that was made for its machine's own CPU. */
#define CPU_MARK "cpu "

/* The value of an option that is a word of its own, or NULL. */
static const char *value_of(StrList words, const char *option) {
    for (size_t i = 0; i + 1 < words.count; i++)
        if (str_eq(words.items[i], option))
            return words.items[i + 1];
    return NULL;
}

/* A command may make more than Ninja knows of, and Ninja would not make that again. */
static bool ninja_makes(Arena *arena, const char *ninja, const char *folder, const char *output) {
    Command query = {.argv = STRS(arena, ninja, "-t", "query", output), .folder = folder};
    return str_has(process_run(arena, &query).output, "input:");
}

/* The ranks of one job take turns at Ninja. None may remove what another is about to load, and a
 * date from after its own start is as new as it could ask for. */
static bool is_newer_than_caller(Arena *arena, const char *record) {
    struct stat status;
    struct timespec now;
    if (stat(record, &status) != 0 || clock_gettime(CLOCK_REALTIME, &now) != 0)
        return false;

    double age = (double)(now.tv_sec - status.st_mtim.tv_sec) +
                 (double)(now.tv_nsec - status.st_mtim.tv_nsec) / 1e9;
    return age < lineage_age(arena, getppid());
}

static const char *line_for_this_cpu(Arena *arena) {
    const char *features = strs_join(arena, probe_host(arena).cpu_flags, " ");
    return str_fmt(arena, CPU_MARK "%s\n", short_hash(arena, features));
}

static bool record_holds(Surroundings *here, const char *record, const char *text) {
    if (str_starts(text, DATED_LINE)) {
        if (!is_newer_than_caller(here->arena, record))
            return false;
        text += strlen(DATED_LINE);
    }

    if (str_starts(text, CPU_MARK)) {
        if (!str_starts(text, line_for_this_cpu(here->arena)))
            return false;
        text = str_after(text, "\n");
    }

    Manifest manifest = manifest_parse(here->arena, text);
    return !manifest_objection(&manifest, here);
}

static bool remove_stale(const Rules *rules, const char *ninja, const char *folder,
                         Diagnostics *diags) {
    Arena *arena = diags->arena;
    Surroundings here = surroundings_of_files(arena, &rules->input_settings);
    StrList records = fs_glob(arena, folder, MANIFESTS_FOLDER "/*" RECORD_SUFFIX);
    EACH (record, records) {
        const char *text = str_or(fs_read(arena, *record, NULL), "");
        const char *output = str_until(arena, text, "\n");
        if (record_holds(&here, *record, str_after(text, "\n")))
            continue;

        if (ninja_makes(arena, ninja, folder, output) &&
            !fs_remove(path_join(arena, folder, output), diags))
            return false;
        unlink(*record);
    }
    return true;
}

/* Adds a line of shell words, with quotes around `path` wherever it has none. */
static void add_with_path_quoted(Buffer *out, const char *line, size_t length, const char *path) {
    char open_quote = '\0';
    for (const char *at = line; at < line + length;) {
        if (!open_quote && str_starts(at, path)) {
            buffer_add(out, shell_quote(out->arena, path));
            at += strlen(path);
            continue;
        }

        if (*at == open_quote)
            open_quote = '\0';
        else if (!open_quote && strchr("'\"", *at))
            open_quote = *at;

        bool is_escape = *at == '\\' && open_quote != '\'' && at + 1 < line + length;
        size_t step = is_escape ? 2 : 1;
        buffer_add_bytes(out, at, step);
        at += step;
    }
}

/* torch and the builders that follow it write CXX, CC and CUDA_HOME into their commands without
 * quotes. Ours lead into the home, whose path may have a space. */
static bool quote_home(const char *folder, Diagnostics *diags) {
    Arena *arena = diags->arena;
    const char *home = home_folder(arena), *file = path_join(arena, folder, "build.ninja");
    if (str_eq(home, shell_quote(arena, home)))
        return true;

    StrList parts_of_commands = STRS(arena, "cc", "cxx", "nvcc", "cuda_home", "*flags");
    const char *text = str_or(fs_read(arena, file, NULL), "");
    Buffer quoted = {.arena = arena};
    for (const char *line = text; *line;) {
        size_t length = strcspn(line, "\n");
        if (line[length])
            length++;

        if (strs_any_glob(parts_of_commands, str_until(arena, line, " =\n")))
            add_with_path_quoted(&quoted, line, length, home);
        else
            buffer_add_bytes(&quoted, line, length);
        line += length;
    }
    return str_eq(text, buffer_text(&quoted)) || fs_write(file, buffer_text(&quoted), diags);
}

int jit_ninja_run(const Rules *rules, StrList arguments, Diagnostics *diags) {
    enum { NINJA = 1 };
    Arena *arena = diags->arena;
    if (arguments.count <= NINJA)
        return STATUS_USAGE;

    Command command = {.argv = strs_skip(arena, arguments, NINJA)};
    const char *folder = fs_absolute(arena, str_or(value_of(arguments, "-C"), "."));
    bool only_asks =
        strs_has(arguments, "--version") || strs_has(arguments, "-t") || strs_has(arguments, "-n");
    bool is_part_of_project_build = getenv(RECORDS_VARIABLE) != NULL;
    bool builds = !only_asks && fs_has(arena, folder, "build.ninja");
    if (builds && !quote_home(folder, diags))
        return STATUS_FAILED;

    bool keeps_records = builds && !is_part_of_project_build;
    if (keeps_records && !remove_stale(rules, arguments.items[NINJA], folder, diags))
        return STATUS_FAILED;

    const char *manifests = keeps_records ? path_join(arena, folder, MANIFESTS_FOLDER) : NULL;
    PUSH(arena, command.env, (Pair){JIT_MANIFESTS_VARIABLE, manifests});
    if (keeps_records)
        home_hold_across_exec(arena);
    process_become(arena, &command);
    fs_fail(diags, "run", arguments.items[NINJA]);
    return STATUS_FAILED;
}

/* Where nothing can be observed: the files that a command names, the libraries that it may find in
 * its own folders, and the headers that the compiler listed. */
static void log_named_files(Arena *arena, StrList words, const char *output, const char *log) {
    StrList paths = {0};
    EACH (word, words) {
        if (fs_is_file(*word) && !str_eq(*word, output) && !str_ends(*word, ".d"))
            PUSH(arena, paths, *word);
        if (!str_starts(*word, "-l"))
            continue;
        EACH (folder, words)
            if (str_starts(*folder, "-L"))
                PUSH(arena, paths, str_fmt(arena, "%s/lib%s.a", *folder + 2, *word + 2));
    }

    const char *listed = fs_read(arena, str_fmt(arena, "%s.d", output), NULL);
    if (listed)
        strs_extend(arena, &paths, depfile_paths(arena, listed));
    EACH (path, paths)
        reads_add(arena, log, (Read){.access = ACCESS_READ, .path = fs_real(arena, *path)});
}

static bool is_input(Arena *arena, const InputSettings *settings, const Read *read) {
    if (read->written || str_eq(read->stamp, STAMP_NOT_A_FILE))
        return false;
    if (strs_any_glob(settings->system_files, read->path) ||
        strs_any_glob(settings->shared_libraries, read->path) ||
        strs_any_glob(settings->ignored, read->path))
        return false;

    /* The build folder's name already stands for extbuild's own files. */
    const char *in_home = path_below(read->path, fs_real(arena, home_folder(arena)));
    if (in_home)
        return str_glob(in_home, "jit/*/extensions/*");
    return !str_eq(read->path, process_self(arena));
}

static Manifest manifest_of(Arena *arena, const InputSettings *settings, const ReadLog *log) {
    Surroundings here = surroundings_of_files(arena, settings);
    Manifest manifest = {.flaw = outside_flaw(arena, settings, log)};
    StrMap seen = {.arena = arena};
    EACH (read, log->reads) {
        const char *entry = str_fmt(arena, "%c%s", read->access, read->path);
        if (map_has(&seen, entry) || !is_input(arena, settings, read))
            continue;

        map_add(&seen, entry);
        PUSH(arena, manifest.inputs, input_now(&here, (InputKind)read->access, read->path));
        if (!str_eq(read->stamp, reads_stamp(arena, read->path)))
            manifest.flaw = "an input changed during the build";
    }
    return manifest;
}

/* nvcc takes flags from two variables as well as from its command. */
static bool is_for_this_cpu(Arena *arena, StrList arguments) {
    StrList variables = STRS(arena, getenv("NVCC_PREPEND_FLAGS"), getenv("NVCC_APPEND_FLAGS"));
    return str_has(strs_join(arena, strs_concat(arena, arguments, variables), " "), "=native");
}

static int run_and_record(const Rules *rules, StrList arguments, const char *output,
                          const char *record, Diagnostics *diags) {
    Arena *arena = diags->arena;
    Observation observation = {.log = fs_temporary_name(arena, record)};
    Command command = {.argv = strs_concat(arena, STRS(arena, process_self(arena)), arguments),
                       .observation = &observation};
    PUSH(arena, command.env, (Pair){JIT_RECORDED_VARIABLE, observation.log});
    process_end_with_parent();
    Outcome outcome = process_run(arena, &command);
    fputs(outcome.output, stdout);
    fputs(outcome.errors, stderr);

    if (!observe_changes_possible())
        log_named_files(arena, arguments, output, observation.log);
    unsteady_complete_log(&rules->input_settings, observation.log, true);
    ReadLog log = reads_parse(arena, fs_read(arena, observation.log, NULL));
    unlink(observation.log);
    if (!outcome.ok)
        return outcome.status;

    bool is_dated =
        !observe_changes_possible() || unsteady_flaw(arena, &rules->input_settings, &log);
    const char *dated = is_dated ? DATED_LINE : "";
    log.askings.count = 0;

    const char *cpu = is_for_this_cpu(arena, arguments) ? line_for_this_cpu(arena) : "";

    /* A record with no manifest never holds. */
    Manifest manifest = manifest_of(arena, &rules->input_settings, &log);
    const char *inputs = manifest.flaw ? "" : manifest_render(arena, &manifest, true);
    if (!fs_write(record, str_fmt(arena, "%s\n%s%s%s", output, dated, cpu, inputs), diags))
        return STATUS_FAILED;
    return STATUS_OK;
}

int jit_tool_run(const Rules *rules, StrList arguments, Diagnostics *diags) {
    Arena *arena = diags->arena;
    const char *manifests = getenv(JIT_MANIFESTS_VARIABLE), *output = value_of(arguments, "-o");
    if (getenv(RECORDS_VARIABLE))
        observe_separately();

    bool reads_standard_input = strs_has(arguments, "-");
    if (!manifests || !output || reads_standard_input || getenv(JIT_RECORDED_VARIABLE))
        return stand_in_run(rules, arguments, diags);

    /* Ninja knows a file in its folder by the relative name. */
    const char *place = fs_absolute(arena, output);
    const char *name = str_or(path_below(place, path_parent(arena, manifests)), place);
    const char *record = str_fmt(arena, "%s/%s" RECORD_SUFFIX, manifests, short_hash(arena, name));
    if (!fs_make_folders(manifests, diags))
        return STATUS_FAILED;
    return run_and_record(rules, arguments, name, record, diags);
}
