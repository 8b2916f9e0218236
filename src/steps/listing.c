#include "steps/listing.h"

#include "base/path.h"
#include "base/shell.h"

#define LINE_MARK "#$ "

bool step_is_cicc(const Step *step) {
    bool is_half =
        step->kind == STEP_FRONT || step->kind == STEP_EARLY_FRONT || step->kind == STEP_BACK;
    return step->kind == STEP_CICC || is_half || step->kind == STEP_PART;
}

const char *word_after(StrList words, const char *option) {
    for (size_t i = 1; i < words.count; i++)
        if (str_eq(words.items[i - 1], option))
            return words.items[i];
    return NULL;
}

/* Whether the word is one of these options with its value attached. */
static bool has_value(Arena *arena, StrList options, const char *word) {
    EACH (option, options)
        if (str_glob(word, str_fmt(arena, "%s[=0-9]*", *option)))
            return true;
    return false;
}

StrList listing_command(Arena *arena, const Rules *rules, StrList command, const char *work) {
    const StepSettings *settings = &rules->step_settings;
    StrList listing = {0};
    for (size_t i = 0; i < command.count; i++) {
        const char *word = command.items[i];
        bool is_passed_on =
            i && str_glob(command.items[i - 1], "-X*[a-z]") && !strchr(command.items[i - 1], '=');
        if (*word == '-' && !is_passed_on && strs_any_glob(settings->whole_with, word))
            return (StrList){0};
        if (strs_has(settings->thread_options, word))
            i++;
        else if (!has_value(arena, settings->thread_options, word))
            PUSH(arena, listing, word);
    }
    STRS_ADD(arena, &listing, "--dryrun", "--keep", "--keep-dir", work);
    return listing;
}

static bool find_kind(Arena *arena, Step *step) {
    StrList words = step->words;
    const char *tool = path_name(words.items[0]), *target = word_after(words, "-arch");
    EACH (word, words)
        if (str_starts(*word, "-arch="))
            target = str_after(*word, "=");

    if (str_eq(tool, "cudafe++"))
        step->kind = STEP_TRANSLATE;
    else if (str_eq(tool, "cicc") && target)
        step->kind = STEP_CICC;
    else if (str_eq(tool, "ptxas") && target)
        step->kind = STEP_PTXAS;
    else if (str_eq(tool, "fatbinary"))
        step->kind = STEP_FATBINARY;
    else if (strs_has(words, "-E") && str_ends(word_after(words, "-o"), ".ii"))
        step->kind = STEP_PREPROCESS;
    else if (strs_has(words, "-c") && word_after(words, "-o"))
        step->kind = STEP_HOST;
    else
        return false;

    bool has_target = step->kind == STEP_CICC || step->kind == STEP_PTXAS;
    step->label = has_target                      ? str_fmt(arena, "%s %s", tool, target)
                  : step->kind == STEP_HOST       ? "host"
                  : step->kind == STEP_PREPROCESS ? "preprocess"
                                                  : tool;
    return true;
}

typedef enum { USE_READS, USE_MAKES, USE_SCRATCH } FileUse;

static FileUse use_of(const Step *step, const char *option) {
    if (str_eq(option, MODULE_ID_OPTION))
        return strs_has(step->words, "--gen_module_id_file") ? USE_MAKES : USE_READS;
    if (str_eq(option, "--gen_c_file_name"))
        return step->kind == STEP_TRANSLATE ? USE_MAKES : USE_SCRATCH;
    if (str_eq(option, "--gen_device_file_name") || str_eq(option, "--create="))
        return USE_SCRATCH;
    bool makes = str_eq(option, "-o") || str_eq(option, "--stub_file_name") ||
                 str_eq(option, "--embedded-fatbin=");
    return makes ? USE_MAKES : USE_READS;
}

/* `made` holds the outputs of the steps before. */
static bool find_files(Arena *arena, Step *step, const char *work, StrList *made) {
    const char *prefix = str_fmt(arena, "%s/", work);
    for (size_t i = 1; i < step->words.count; i++) {
        const char *word = step->words.items[i], *path = strstr(word, prefix);
        if (!path)
            continue;
        const char *option =
            path == word ? step->words.items[i - 1] : str_slice(arena, word, (size_t)(path - word));
        FileUse use = use_of(step, option);
        if (use == USE_READS && !strs_has(*made, path))
            return false;
        if (use != USE_SCRATCH)
            strs_add_new(arena, use == USE_READS ? &step->inputs : &step->outputs, path);
    }
    if (step->kind == STEP_HOST) /* it includes the rest by their bare names */
        step->inputs = strs_concat(arena, step->inputs, *made);
    strs_extend(arena, made, step->outputs);
    return step->kind == STEP_HOST || step->outputs.count;
}

/* The tools but the host compiler are run without a shell, so their lines must not need one. */
static bool needs_shell(const Step *step) {
    return step->kind != STEP_PREPROCESS &&
           strpbrk(str_or(str_after(step->line, "$CICC_PATH"), step->line), "$`<>|;&*?~");
}

bool listing_parse(Arena *arena, const char *text, const char *work, Listing *out) {
    *out = (Listing){0};
    StrList lines = str_split(arena, text, "\n"), made = {0};
    bool ended = false;
    EACH (each, lines) {
        if (!str_starts(*each, LINE_MARK)) /* a warning */
            continue;
        const char *line = *each + strlen(LINE_MARK), *name = str_until(arena, line, "= \"/");
        if (line[strlen(name)] == '=') {
            PUSH(arena, out->env, (Pair){name, line + strlen(name) + 1});
            continue;
        }

        Step step = {.line = line, .words = shell_split(arena, line)};
        if (ended || !step.words.count)
            return false;
        step.words.items[0] = str_replace(arena, step.words.items[0], "$CICC_PATH",
                                          str_or(pairs_get(out->env, "CICC_PATH"), "."));
        if (!find_kind(arena, &step) || needs_shell(&step) ||
            !find_files(arena, &step, work, &made))
            return false;
        PUSH(arena, out->steps, step);
        ended = step.kind == STEP_HOST;
    }
    return ended;
}
