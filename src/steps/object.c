#include "steps/object.h"

#include "os/fs.h"
#include "steps/embed.h"
#include "steps/host.h"
#include "steps/stored.h"

#define EMBEDDED_OPTION "--embedded-fatbin="

typedef struct {
    Arena *arena;
    const StepContext *context;
    StrList words;
} Call;

/* The files of a host compile. */
typedef struct {
    const char *source, *object, *text, *assembly;
    const char *included;     /* by the stubs, for the device code */
    const char *made, *bytes; /* that code, as fatbinary writes it and for the assembler */
} Files;

static Outcome run_call(void *context) {
    const Call *call = context;
    Observation observation = {call->context->log};
    return process_run(call->arena,
                       &(Command){call->words, call->context->env, .merge_errors = true,
                                  .observation = observation.log ? &observation : NULL});
}

static Files files_of(Arena *arena, const Step *host) {
    Files files = {host->inputs.items[0], word_after(host->words, "-o"), .included = ""};
    EACH (input, host->inputs)
        if (str_ends(*input, ".fatbin.c"))
            files.included = *input;
    files.text = str_fmt(arena, "%s.ii", files.source);
    files.assembly = str_fmt(arena, "%s.s", files.source);
    files.made = str_fmt(arena, "%s.made", files.included);
    files.bytes = str_fmt(arena, "%s.bin", files.included);
    return files;
}

/* The command without its files. */
static StrList compiler_with_flags(Arena *arena, const StepContext *context, const Step *host) {
    StrList words = host->words, flags = STRS(arena, context->compiler);
    for (size_t i = 1; i < words.count; i++) {
        const char *word = words.items[i];
        if (str_eq(word, "-o") || str_eq(word, "-x"))
            i++;
        else if (!str_eq(word, "-c") && !str_eq(word, host->inputs.items[0]))
            PUSH(arena, flags, word);
    }
    return flags;
}

bool host_steps_of(Arena *arena, const StepContext *context, const Step *fatbinary,
                   const Step *host, const char *stubs, HostSteps *out) {
    Files files = files_of(arena, host);
    const char *option = str_fmt(arena, EMBEDDED_OPTION "%s", files.included);
    if (!context->has_assembler || !strs_has(fatbinary->words, option) ||
        fatbinary->outputs.count != 1 ||
        !host_goes_through_assembly(arena, context->rules,
                                    compiler_with_flags(arena, context, host)))
        return false;

    *out = (HostSteps){*fatbinary,
                       {STEP_HOST_COMPILE, "host", .whole = host},
                       {STEP_HOST_ASSEMBLE, "assembler", .whole = host}};
    out->fatbinary.words = (StrList){0};
    out->fatbinary.outputs = STRS(arena, files.made);
    EACH (word, fatbinary->words) {
        PUSH(arena, out->fatbinary.words,
             str_eq(*word, option) ? str_fmt(arena, EMBEDDED_OPTION "%s", files.made) : *word);
        /* Given no code, it still writes the text that goes round it. */
        if (!str_starts(*word, "--image") && !str_starts(*word, "--create"))
            PUSH(arena, out->compile.words, *word);
    }
    out->compile.inputs = STRS(arena, files.source, stubs);
    out->compile.outputs = STRS(arena, files.assembly);
    out->assemble.inputs = STRS(arena, files.assembly, files.made);
    return true;
}

static Outcome run_stored(Call call, StrList arguments, const Work *work, bool *reused) {
    call.words = strs_concat(call.arena, call.words, arguments);
    return work_do(call.arena, work, run_call, &call, reused);
}

/* The text holds the stubs and nvcc's own headers too, and no kernel's body. It serves only as a
 * key: unoptimised, gcc would make other nops of it than of the source. */
static bool preprocess(Call call, Files files) {
    call.words =
        strs_concat(call.arena, call.words, STRS(call.arena, "-E", files.source, "-o", files.text));
    return run_call(&call).ok;
}

static Outcome compile_whole(Call call, Files files, bool *reused) {
    Arena *arena = call.arena;
    const char *embedded = embed_as_bytes(arena, call.words, files.included);
    Work work = {host_facts(arena, call.context->rules, call.words, files.source),
                 STRS(arena, files.source, files.text, embedded), STRS(arena, files.object)};
    if (work.facts.count && !preprocess(call, files))
        work.facts = (StrList){0};
    return run_stored(call, STRS(arena, "-c", files.source, "-o", files.object), &work, reused);
}

/* A failure only leaves no assembly, since the verdict of nvcc's own command counts. */
static Outcome compile_to_assembly(Call call, StrList frame_command, Files files, bool *reused) {
    Arena *arena = call.arena;
    Diagnostics ignored = {.arena = arena};
    Outcome outcome = run_call(&(Call){arena, call.context, frame_command});
    const char *frame = outcome.ok ? embed_frame(arena, files.included, files.bytes) : NULL;
    if (frame && fs_write(files.included, frame, &ignored) && preprocess(call, files)) {
        Work work = {host_facts(arena, call.context->rules, call.words, files.source),
                     STRS(arena, files.text), STRS(arena, files.assembly)};
        if (work.facts.count) /* a .cpp file's object has the same other facts */
            PUSH(arena, work.facts, "-S");
        outcome =
            run_stored(call, STRS(arena, "-S", files.source, "-o", files.assembly), &work, reused);
        if (outcome.ok || outcome.status > 128)
            return outcome;
    }

    bool removed = fs_remove(files.assembly, &ignored);
    return (Outcome){.ok = removed, .status = removed ? 0 : STATUS_FAILED, .output = ""};
}

static Outcome assemble(Call call, Files files, bool *reused) {
    Arena *arena = call.arena;
    if (!fs_is_file(files.assembly) ||
        !str_eq(embed_frame(arena, files.made, files.bytes),
                str_or(fs_read(arena, files.included, NULL), "unread"))) {
        if (!fs_rename(files.made, files.included, &(Diagnostics){.arena = arena}))
            return (Outcome){.status = STATUS_FAILED, .output = "error: the device code is gone\n"};
        return compile_whole(call, files, reused);
    }

    Work work = {host_facts(arena, call.context->rules, call.words, files.source),
                 STRS(arena, files.assembly, files.bytes), STRS(arena, files.object)};
    return run_stored(call, STRS(arena, "-c", files.assembly, "-o", files.object), &work, reused);
}

Outcome host_step_perform(Arena *arena, const StepContext *context, const Step *step,
                          bool *reused) {
    const Step *host = step->whole ? step->whole : step;
    Call call = {arena, context, compiler_with_flags(arena, context, host)};
    Files files = files_of(arena, host);
    if (step->kind == STEP_HOST_COMPILE)
        return compile_to_assembly(call, step->words, files, reused);
    if (step->kind == STEP_HOST_ASSEMBLE)
        return assemble(call, files, reused);
    return compile_whole(call, files, reused);
}
