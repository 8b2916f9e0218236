#include "steps/stored.h"

#include "format/sha256.h"
#include "os/fs.h"
#include "store/content.h"
#include "store/steps.h"

#include <stdlib.h>

/* Changes with anything that we do to a step's outputs. */
#define KEY_FORMAT "step 1"

static const char *content_hash(Arena *arena, const char *path) {
    Digest digest;
    return sha256_file(path, &digest) ? digest_hex(arena, &digest) : NULL;
}

static const char *hash_without_places(Arena *arena, const char *path, const Places *movable) {
    Arena scratch = {0}; /* The text is large, and a step lasts long. */
    size_t size = 0;
    const char *text = fs_read(&scratch, path, &size);
    const char *hash = NULL;
    if (text && strlen(text) == size)
        hash = text_hash(arena, places_hide_in_markers(&scratch, movable, text));
    arena_free(&scratch);
    return hash;
}

static const char *input_hash(Arena *arena, const Work *work, const char *path) {
    if (work->movable && work->movable->links.count && str_ends(path, ".ii"))
        return hash_without_places(arena, path, work->movable);
    return content_hash(arena, path);
}

const char *tool_hash(Arena *arena, const char *path) {
    return str_or(content_remembered(arena, fs_real(arena, path)), "absent");
}

StrList variable_facts(Arena *arena, StrList names) {
    StrList facts = {0};
    EACH (name, names)
        if (getenv(*name))
            PUSH(arena, facts, str_fmt(arena, "%s=%s", *name, getenv(*name)));
    return facts;
}

static const char *key_of(Arena *arena, const Work *work) {
    Buffer text = {.arena = arena};
    buffer_fmt(&text, KEY_FORMAT " %zu %zu\n", work->inputs.count, work->outputs.count);
    EACH (fact, work->facts)
        buffer_fmt(&text, "%zu %s\n", strlen(*fact), *fact);
    EACH (input, work->inputs) {
        const char *hash = input_hash(arena, work, *input);
        if (!hash)
            return NULL;
        buffer_add(&text, hash);
    }
    return work->facts.count ? text_hash(arena, text.text) : NULL;
}

Outcome work_do(Arena *arena, const Work *work, Outcome (*run)(void *context), void *context,
                bool *reused) {
    StoredStep step = {work->facts.count ? key_of(arena, work) : NULL, work->outputs,
                       work->for_team};
    *reused = false;
    if (!step.key)
        return run(context);

    int claim = step_claim(arena, step.key);
    Outcome outcome = {.ok = true, .output = step_take(arena, &step)};
    *reused = outcome.output != NULL;
    if (!*reused) {
        outcome = run(context);
        /* A file that was edited meanwhile may have been read in either state. */
        if (outcome.ok && str_eq(step.key, key_of(arena, work)))
            step_keep(arena, &step, outcome.output);
    }
    step_release(arena, step.key, claim);
    return outcome;
}
