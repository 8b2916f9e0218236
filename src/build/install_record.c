#include "build/install_record.h"

#include "base/secrets.h"
#include "build/variables.h"
#include "os/variables.h"
#include "source/tree.h"

#include <stdlib.h>

static StrList options_of(Arena *arena, const Request *request) {
    StrList options = {0};
    if (request->exact)
        PUSH(arena, options, "--exact");
    if (request->no_deps)
        PUSH(arena, options, "--no-deps");
    if (request->no_prebuilt)
        PUSH(arena, options, "--no-prebuilt");
    if (request->cpu)
        PUSH(arena, options, str_fmt(arena, "--cpu=%s", request->cpu));
    return options;
}

static void withhold(Arena *arena, const char *name, const char *value, Entry *record) {
    bool is_secret = variable_kind(arena, name, value) == VALUE_SECRET;
    bool was_asked_for = strs_has(record->read_variables, name);

    /* A program that may read any variable hardly builds another module for another password. */
    if (is_secret && !was_asked_for)
        return;

    /* A password may be renewed, and a shell has variables that differ at each login. */
    const char *proof = ANY_VALUE;
    if (was_asked_for && !is_secret)
        proof = private_digest(arena, value);
    PUSH(arena, record->withheld_variables, (Pair){name, proof});
}

/* A stored wheel is taken only while these have the values that it was built with, so the present
 * ones are right for it too. */
static void add_variables(const Session *session, const Project *project, Entry *record) {
    Arena *arena = session->arena;
    const char *script = tree_setup_text(arena, project->folder);
    record->read_variables =
        variables_of_build(arena, session->rules, &project->recipe, record->read_variables);
    record->settings = (PairList){0};
    record->withheld_variables = (PairList){0};

    StrList names = variables_set_now(arena, session->rules, record->read_variables);
    EACH (name, names) {
        const char *value = getenv(*name);
        if (variable_may_be_kept(arena, *name, value, script))
            PUSH(arena, record->settings, (Pair){*name, value});
        else
            withhold(arena, *name, value, record);
    }
}

static void redact_features(Arena *arena, Entry *record) {
    StrList features = {0};
    EACH (feature, record->features) {
        const char *redacted = secrets_hide_by_form(arena, *feature);
        PUSH(arena, features, redacted);
        record->has_redacted_features |= !str_eq(redacted, *feature) || str_has(redacted, REDACTED);
    }
    record->features = features;
}

Entry install_record_of(const Session *session, const Request *request, const Project *project,
                        const Artifact *artifact) {
    Entry record = artifact->entry;
    record.skipped = artifact->verification.skipped;
    record.torch = session->facts->torch.version;
    record.origin = project->origin;
    record.options = options_of(session->arena, request);
    add_variables(session, project, &record);
    redact_features(session->arena, &record);
    return record;
}
