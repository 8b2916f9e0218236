#include "build/recording.h"

#include "base/path.h"
#include "build/reuse.h"
#include "os/fs.h"
#include "os/process.h"

#include <unistd.h>

/* A file that starts with this has the flaw on its first line, and then the inputs. */
#define FLAW_MARK "flaw: "

typedef struct {
    const Session *session;
    const Serving *serving;
    const Key *key;
    struct timespec started;
} Recording;

static Manifest record_all(const Recording *recording) {
    const Session *session = recording->session;
    const Serving *serving = recording->serving;
    const Planned *build = serving->planned;
    Recorder recorder = record_configuring(session, &build->prepared->project, recording->key,
                                           build->configured, recording->started);
    recorder_pin_places(&recorder, build->artifact->stage.folder);
    EACH (plan, serving->plans)
        planned_record(plan, &recorder);
    if (build->artifact->entry.own_build)
        recorder_add_variables(&recorder, session->rules->input_settings.tool_variables);

    /* What a failed compile read is not on record, and the next one may succeed. */
    if (serving->passed_on.problems.count)
        recorder.manifest.flaw = "a compile failed";
    return recorder.manifest;
}

static void write_manifest(void *context) {
    const Recording *recording = context;
    Arena *arena = recording->session->arena;
    Manifest manifest = record_all(recording);
    const char *text = manifest_render(arena, &manifest, true);
    if (manifest.flaw)
        text =
            str_fmt(arena, FLAW_MARK "%s\n%s", str_replace(arena, manifest.flaw, "\n", " "), text);
    fs_write(recording->serving->planned->artifact->manifest_file, text,
             &(Diagnostics){.arena = arena});
}

void recording_start(const Session *session, const Serving *serving, const Key *key,
                     struct timespec started) {
    Artifact *artifact = serving->planned->artifact;
    Recording recording = {.session = session, .serving = serving, .key = key, .started = started};
    artifact->manifest_file =
        path_join(session->arena, serving->planned->configured->work, MANIFEST_FILE);
    unlink(artifact->manifest_file);
    artifact->recorder = process_background(write_manifest, &recording);
}

void recording_finish(Arena *arena, Artifact *artifact) {
    if (!artifact->manifest_file)
        return;

    process_await(&artifact->recorder, false);
    const char *text = fs_read(arena, artifact->manifest_file, NULL);
    const char *flaw = NULL;
    if (str_starts(text, FLAW_MARK)) {
        flaw = str_until(arena, text + strlen(FLAW_MARK), "\n");
        text = str_after(text, "\n");
    }

    /* A build that cannot be reused is still to be repeated with its variables. */
    Entry *entry = &artifact->entry;
    entry->manifest = manifest_parse(arena, text);
    EACH (input, entry->manifest.inputs)
        if (input->kind == INPUT_VARIABLE)
            strs_add_new(arena, &entry->read_variables, input->name);
    if (flaw)
        entry->manifest = (Manifest){.flaw = flaw};
    artifact->manifest_file = NULL;
}
