#include "steps/kernel_parts.h"

#include "os/fs.h"
#include "steps/bitcode.h"
#include "steps/ptx_join.h"

#include <stdio.h>
#include <sys/param.h>

static bool write_bytes(const char *path, Buffer bytes) {
    FILE *file = fopen(path, "wbe");
    if (!file)
        return false;
    bool is_written = fwrite(bytes.text, 1, bytes.length, file) == bytes.length;
    return fclose(file) == 0 && is_written;
}

/* 1 for a file that stays whole. */
static size_t part_count(const StepSettings *settings, const Bitcode *bitcode) {
    bool is_heavy = bitcode->code_size / 1024 >= (size_t)settings->divided_kilobytes;
    if (!is_heavy || bitcode->has_hidden_state)
        return 1;

    size_t count = bitcode->kernels.count / (size_t)MAX(settings->least_kernels_in_part, 1);
    return MAX(MIN(count, (size_t)settings->most_parts), 1);
}

static Step step_for_part(Arena *arena, const Step *back, size_t number) {
    const char *whole_bitcode = back->inputs.items[0], *whole_ptx = back->outputs.items[0];
    const char *bitcode = str_fmt(arena, "%s.%zu.bc", whole_ptx, number);
    const char *ptx = str_fmt(arena, "%s.%zu.ptx", whole_ptx, number);
    Step part = {.kind = STEP_PART,
                 .label = back->label,
                 .inputs = STRS(arena, bitcode),
                 .outputs = STRS(arena, ptx),
                 .whole = back};
    EACH (word, back->words) {
        if (str_eq(*word, whole_bitcode))
            PUSH(arena, part.words, bitcode);
        else
            PUSH(arena, part.words, str_eq(*word, whole_ptx) ? ptx : *word);
    }
    return part;
}

static StepList write_parts(Arena *arena, const Step *back, const Bitcode *bitcode, size_t count) {
    size_t kernels = bitcode->kernels.count;
    Step join = {.kind = STEP_JOIN,
                 .label = back->label,
                 .outputs = back->outputs,
                 .whole = back,
                 .kernel_count = kernels};
    StepList steps = {0};
    for (size_t i = 0; i < count; i++) {
        Step part = step_for_part(arena, back, i);
        Arena scratch = {0};
        Buffer bytes =
            bitcode_with_kernels(&scratch, bitcode, kernels * i / count, kernels * (i + 1) / count);
        bool is_written = write_bytes(part.inputs.items[0], bytes);
        arena_free(&scratch);
        if (!is_written)
            return (StepList){0};

        PUSH(arena, steps, part);
        PUSH(arena, join.inputs, part.outputs.items[0]);
    }
    PUSH(arena, steps, join);
    return steps;
}

StepList kernel_parts_of(Arena *arena, const StepContext *context, const Step *back) {
    const StepSettings *settings = &context->rules->step_settings;
    const char *path = back->inputs.items[0];
    if (!context->may_divide || fs_size(path) / 1024 < (uint64_t)settings->divided_kilobytes)
        return (StepList){0};

    Arena scratch = {0};
    size_t size = 0;
    const char *bytes = fs_read(&scratch, path, &size);
    Bitcode bitcode;
    StepList steps = {0};
    if (bytes && bitcode_read(&scratch, bytes, size, &bitcode) &&
        part_count(settings, &bitcode) > 1)
        steps = write_parts(arena, back, &bitcode, part_count(settings, &bitcode));
    arena_free(&scratch);
    return steps;
}

bool kernel_parts_join(const Step *join) {
    Arena scratch = {0};
    StrList parts = {0};
    EACH (path, join->inputs)
        STRS_ADD(&scratch, &parts, fs_read(&scratch, *path, NULL));

    const char *ptx = NULL;
    if (parts.count && parts.count == join->inputs.count)
        ptx = ptx_join(&scratch, parts, join->kernel_count);
    bool is_written =
        ptx && fs_write(join->outputs.items[0], ptx, &(Diagnostics){.arena = &scratch});
    arena_free(&scratch);
    return is_written;
}
