#include "steps/divide.h"

#include "base/path.h"
#include "base/version.h"
#include "steps/halves.h"
#include "steps/object.h"

static const Step *only_step(const Listing *listing, StepKind kind) {
    const Step *found = NULL;
    EACH (step, listing->steps) {
        if (step->kind == kind && found)
            return NULL;
        if (step->kind == kind)
            found = step;
    }
    return found;
}

/* The stubs that the host's text includes, or NULL if no step makes them. */
static const char *stubs_of(Arena *arena, const StepContext *context, const Listing *listing,
                            const Step *host) {
    const Step *translate = only_step(listing, STEP_TRANSLATE);
    const char *name = translate ? word_after(translate->words, "--stub_file_name") : NULL;
    const char *stubs = name ? path_join(arena, context->work, name) : NULL;
    return stubs && strs_has(host->inputs, stubs) ? stubs : NULL;
}

Listing listing_divided(Arena *arena, const StepContext *context, const Listing *listing) {
    const StepSettings *settings = &context->rules->step_settings;
    const Step *fatbinary = only_step(listing, STEP_FATBINARY);
    const Step *host = only_step(listing, STEP_HOST);
    const char *stubs = host ? stubs_of(arena, context, listing, host) : NULL;
    HostSteps parts;
    bool host_divides =
        fatbinary && stubs && host_steps_of(arena, context, fatbinary, host, stubs, &parts);

    Listing divided = {listing->env};
    EACH (step, listing->steps) {
        Halves halves;
        if (step->kind == STEP_CICC &&
            version_in_range(context->cuda_version, settings->halves_cuda) &&
            halves_of(arena, settings, step, &halves)) {
            PUSH(arena, divided.steps, halves.front);
            PUSH(arena, divided.steps, halves.back);
        } else if (step == fatbinary && host_divides) {
            PUSH(arena, divided.steps, parts.fatbinary);
        } else if (step == host && host_divides) {
            PUSH(arena, divided.steps, parts.compile);
            PUSH(arena, divided.steps, parts.assemble);
        } else {
            PUSH(arena, divided.steps, *step);
        }
    }
    return divided;
}
