#include "steps/perform.h"

#include "base/path.h"
#include "base/shell.h"
#include "base/version.h"
#include "os/fs.h"
#include "steps/halves.h"
#include "steps/kernel_parts.h"
#include "steps/object.h"
#include "steps/stored.h"

#include <fcntl.h>
#include <unistd.h>

typedef struct {
    Arena *arena;
    const StepContext *context;
    Step step;
    StepRoom room;
    const char *folder;    /* in which it runs; NULL for ours */
    bool is_known;         /* all that it reads is in its key, so it needs no observer */
    const Places *movable; /* see Work */
} Task;

static Outcome run_words(const Task *task, StrList words) {
    Observation observation = {task->context->log};
    Command command = {words, task->context->env, task->folder, .merge_errors = true};
    if (task->is_known)
        command.argv = strs_concat(task->arena, task->room.prefix, words);
    else if (observation.log)
        command.observation = &observation;
    return process_run(task->arena, &command);
}

static Outcome run_as_listed(void *context) {
    const Task *task = context;
    return run_words(task, task->step.words);
}

const char *step_depfile(Arena *arena, const Step *step) {
    return str_fmt(arena, "%s.d", word_after(step->words, "-o"));
}

/* The script that stands in for the compiler expects the output last. */
static Outcome preprocess(const Task *task) {
    Arena *arena = task->arena;
    const char *line = task->step.line;
    StrList flags = task->context->dependency_flags;
    if (flags.count)
        flags = strs_concat(arena, flags, STRS(arena, "-MF", step_depfile(arena, &task->step)));

    const Preprocessor *quicker = &task->context->preprocessor;
    const char *said = NULL;
    if (quicker->run &&
        quicker->run(quicker->context, &task->step, flags, task->context->env, &said))
        return (Outcome){.ok = true, .output = said};

    if (flags.count) {
        const char *at = strstr(line, " -E ");
        line = str_fmt(arena, "%.*s %s%s", (int)(at - line), line, shell_join(arena, flags), at);
    }
    return run_words(task, STRS(arena, "/bin/sh", "-c", line));
}

static const char *tool_path(const Task *task) {
    Arena *arena = task->arena;
    const char *name = task->step.words.items[0];
    StrList folders = str_split(arena, pairs_get(task->context->env, "PATH"), ":");
    EACH (folder, folders)
        if (!strchr(name, '/') && fs_is_program(path_join(arena, *folder, name)))
            return path_join(arena, *folder, name);
    return name;
}

/* NVIDIA's tools run unobserved, so the files that they are made of go into the log here. */
static StrList tool_files(const Task *task) {
    Arena *arena = task->arena;
    const char *library = pairs_get(task->context->env, "NVVMIR_LIBRARY_DIR");
    StrList files = STRS(arena, tool_path(task));
    if (step_is_cicc(&task->step) && library)
        strs_extend(arena, &files, fs_glob(arena, library, "*.bc"));
    EACH (file, files)
        if (task->context->log)
            reads_add(arena, task->context->log, (Read){ACCESS_READ, fs_real(arena, *file)});
    return files;
}

static StrList tool_facts(const Task *task) {
    Arena *arena = task->arena;
    StrList facts = variable_facts(arena, task->context->rules->step_settings.device_variables);
    StrList files = tool_files(task);
    PUSH(arena, facts, task->context->cuda_version);
    EACH (file, files)
        PUSH(arena, facts, tool_hash(arena, *file));
    return facts;
}

/* nvcc names the source by its real path, and we add the same option with a fixed one. */
static bool is_overridden(Arena *arena, StrList words, size_t index) {
    const char *again = str_fmt(arena, "%s=", words.items[index - 1]);
    for (size_t i = index + 1; i < words.count; i++)
        if (str_starts(words.items[i], again))
            return true;
    return false;
}

/* The command without the names of its files, which follow the list of architectures. None if it
 * names any other file. */
static StrList facts_of(const Task *task) {
    Arena *arena = task->arena;
    const StepSettings *settings = &task->context->rules->step_settings;
    const char *work = str_fmt(arena, "%s/", task->context->work);
    StrList facts = tool_facts(task), words = task->step.words;
    for (size_t i = 1; i < words.count; i++) {
        const char *word = words.items[i], *file = strstr(word, work);
        bool only_names = strs_any_glob(settings->naming_options, word) ||
                          strs_has(settings->naming_options, words.items[i - 1]);
        if (only_names && is_overridden(arena, words, i))
            continue;
        if (!file && !only_names &&
            (fs_is_file(word) || fs_is_file(str_or(str_after(word, "="), ""))))
            return (StrList){0};
        PUSH(arena, facts, file ? str_fmt(arena, "%.*s<file>", (int)(file - word), word) : word);
    }
    return facts;
}

static Outcome through_store(Task *task, StrList facts, Outcome (*run)(void *), bool for_team,
                             bool *reused) {
    Work work = {.facts = facts,
                 .inputs = task->step.inputs,
                 .outputs = task->step.outputs,
                 .for_team = for_team,
                 .movable = task->movable};
    task->is_known = facts.count;
    return work_do(task->arena, &work, run, task, reused);
}

/* For a file that defines no plain external name, nvcc ends the module's id with a time's hash and
 * a process number. That id is in the names of file-local kernels, which would never be the same
 * twice. Relocatable code keeps it, since there it has to be unique. */
static Outcome translate(void *context) {
    const Task *task = context;
    Arena *arena = task->arena;
    StrList words = task->step.words;
    Outcome outcome = run_words(task, words);
    const char *path = word_after(words, MODULE_ID_OPTION);
    char *id = outcome.ok && path ? fs_read(arena, path, NULL) : NULL;
    char *number = id ? strrchr(id, '_') : NULL;
    const char *hash = "_[0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f]";
    if (!number || !number[1] || number[1 + strspn(number + 1, "0123456789")] ||
        strs_has(words, "--device-c") || strs_has(words, "--frandom-seed") ||
        !strs_has(words, "--gen_module_id_file"))
        return outcome;
    *number = '\0';
    if (!str_glob(id, str_fmt(arena, "_*_*%s", hash)))
        return outcome;

    *strrchr(id, '_') = '\0';
    if (!fs_write(path, str_fmt(arena, "%s_%.8s", id, task->context->seed),
                  &(Diagnostics){.arena = arena}))
        return (Outcome){.status = STATUS_FAILED, .output = "error: cannot write a module's id\n"};
    StrList again = {0};
    EACH (word, words)
        if (!str_eq(*word, "--gen_module_id_file"))
            PUSH(arena, again, *word);
    return run_words(task, again);
}

/* Bitcode names the folder in which cicc ran. That matters only to line tables whose paths are not
 * fixed, so otherwise it runs in one that every machine has. */
static Outcome read_cxx(Task task, bool for_team, bool *reused) {
    Arena *arena = task.arena;
    const StepContext *context = task.context;
    StrList facts = facts_of(&task), words = {0};
    bool names_lines = has_line_tables(&context->rules->step_settings, task.step.words);
    if (!names_lines)
        task.movable = &context->tool_headers;

    bool stays = names_lines && !context->paths_are_fixed;
    if (facts.count && stays)
        PUSH(arena, facts, fs_absolute(arena, "."));

    if (facts.count && !stays) {
        EACH (word, task.step.words)
            PUSH(arena, words,
                 word == task.step.words.items      ? fs_absolute(arena, tool_path(&task))
                 : path_below(*word, context->work) ? fs_absolute(arena, *word)
                                                    : *word);
        task.step.words = words;
        task.folder = "/";
    }
    return through_store(&task, facts, run_as_listed, for_team, reused);
}

/* If a half fails, cicc runs whole, since only the real command's verdict counts. No bitcode then
 * tells the back that the PTX is there. */
static Outcome run_front(Task task, bool *reused) {
    Outcome outcome = read_cxx(task, true, reused);
    if (outcome.ok || outcome.status > 128 ||
        !fs_remove(task.step.outputs.items[0], &(Diagnostics){.arena = task.arena}))
        return outcome;
    task.step = *task.step.whole;
    return read_cxx(task, true, reused);
}

/* The same cicc once its front has run. Other steps may be reading what that wrote. */
static StrList for_ptx_alone(Arena *arena, const Step *cicc) {
    const char *stubs = word_after(cicc->words, "--stub_file_name");
    StrList words = {0};
    EACH (word, cicc->words)
        if (!str_eq(*word, "--gen_module_id_file"))
            PUSH(arena, words, str_eq(*word, stubs) ? str_fmt(arena, "%s.2", stubs) : *word);
    return words;
}

static Outcome run_back(Task task, bool *reused) {
    if (!fs_is_file(task.step.inputs.items[0]))
        return (Outcome){.ok = true, .output = ""};
    Outcome outcome = through_store(&task, facts_of(&task), run_as_listed, true, reused);
    if (outcome.ok || outcome.status > 128)
        return outcome;
    task.is_known = false;
    return run_words(&task, for_ptx_alone(task.arena, task.step.whole));
}

/* A part that fails leaves no PTX, and the joining step then compiles the file whole. */
static Outcome run_part(Task task, bool *reused) {
    Outcome outcome = through_store(&task, facts_of(&task), run_as_listed, true, reused);
    if (outcome.ok || outcome.status > 128)
        return outcome;

    unlink(task.step.outputs.items[0]);
    return (Outcome){.ok = true, .output = ""};
}

static Outcome run_join(Task task, bool *reused) {
    if (kernel_parts_join(&task.step)) {
        *reused = true; /* no tool has run */
        return (Outcome){.ok = true, .output = ""};
    }
    task.step = *task.step.whole;
    return run_back(task, reused);
}

static Outcome run_cicc(Task task, bool *reused) {
    Halves halves;
    if (halves_of(task.arena, &task.context->rules->step_settings, &task.step, &halves))
        return read_cxx(task, true, reused);
    return run_as_listed(&task); /* it has an option that we do not know */
}

bool step_is_heavy(const StepContext *context, const Step *step) {
    const StepSettings *settings = &context->rules->step_settings;
    EACH (word, step->words)
        if (str_has(*word, settings->threads_option))
            return false;
    return step->kind == STEP_PTXAS && step->inputs.count == 1 &&
           version_in_range(context->cuda_version, settings->threads_cuda) &&
           fs_size(step->inputs.items[0]) >> 20 >= (uint64_t)settings->heavy_megabytes;
}

/* ptxas notes its options in the cubin, whose bytes must not depend on how busy the build was. */
static void blank_out(const char *path, const char *text) {
    Arena scratch = {0};
    size_t size = 0, length = strlen(text);
    const char *bytes = fs_read(&scratch, path, &size);
    const char *found = bytes ? memmem(bytes, size, text, length) : NULL;
    int file = found ? open(path, O_WRONLY | O_CLOEXEC) : -1;
    if (file >= 0) {
        (void)!pwrite(file, str_fmt(&scratch, "%*s", (int)length, ""), length, found - bytes);
        close(file);
    }
    arena_free(&scratch);
}

static Outcome assemble(void *context) {
    enum { MOST_THREADS = 9 }; /* one digit, so that the note has one length */
    const Task *task = context;
    Arena *arena = task->arena;
    if (!step_is_heavy(task->context, &task->step))
        return run_words(task, task->step.words);

    int threads = task->room.threads < MOST_THREADS ? task->room.threads : MOST_THREADS;
    StrList option = STRS(arena, task->context->rules->step_settings.threads_option,
                          str_fmt(arena, "%d", threads));
    Outcome outcome = run_words(task, strs_concat(arena, task->step.words, option));
    if (outcome.ok)
        blank_out(task->step.outputs.items[0], strs_join(arena, option, " "));
    return outcome;
}

Outcome step_perform(Arena *arena, const StepContext *context, const Step *step, StepRoom room,
                     bool *reused) {
    Task task = {arena, context, *step, room};
    StrList facts;
    *reused = false;
    switch (step->kind) {
    case STEP_PREPROCESS:
        return preprocess(&task);
    case STEP_TRANSLATE:
        facts = facts_of(&task);
        if (facts.count)
            PUSH(arena, facts, context->seed);
        return through_store(&task, facts, translate, false, reused);
    case STEP_CICC:
        return run_cicc(task, reused);
    case STEP_FRONT:
        return run_front(task, reused);
    case STEP_EARLY_FRONT:
        return read_cxx(task, false, reused);
    case STEP_BACK:
        return run_back(task, reused);
    case STEP_PART:
        return run_part(task, reused);
    case STEP_JOIN:
        return run_join(task, reused);
    case STEP_PTXAS:
        return through_store(&task, facts_of(&task), assemble, true, reused);
    case STEP_FATBINARY:
        return through_store(&task, facts_of(&task), run_as_listed, false, reused);
    case STEP_HOST:
    case STEP_HOST_COMPILE:
    case STEP_HOST_ASSEMBLE:
        break;
    }
    return host_step_perform(arena, context, step, reused);
}
