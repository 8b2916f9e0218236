#include "build/given_wheel.h"

#include "base/path.h"
#include "build/label.h"
#include "build/prebuilt.h"
#include "os/fs.h"
#include "os/http.h"
#include "verify/contents.h"

static bool unpack(const Session *session, const Project *project, const char *work,
                   Artifact *artifact) {
    Arena *arena = session->arena;
    Diagnostics failure = diag_attempt(session->diags);
    if (!stage_from_wheel(arena, project->wheel, path_join(arena, work, "stage"), &artifact->stage,
                          &failure)) {
        const Problem *problem = failure.problems.items;
        return FAIL(session->diags, STATUS_FAILED, problem->code,
                    .what = str_fmt(arena, "%s is not a whole wheel", path_name(project->wheel)),
                    .why = str_or(problem->why, problem->what), .fix = "copy or download it again");
    }

    /* The user's file stays as it is, though installers may need another name for it. */
    const char *folder = path_join(arena, work, "given");
    artifact->wheel = path_join(arena, folder, stage_wheel_name(arena, &artifact->stage));
    return fs_empty_folder(folder, session->diags) &&
           fs_copy(project->wheel, artifact->wheel, session->diags);
}

/* Another maker's wheel may hold modules of which it loads only those that suit the machine. */
static void expect_contents(const Session *session, const Label *label, Artifact *artifact) {
    Arena *arena = session->arena;
    const char *folder = artifact->stage.folder;
    Expected *expected = &artifact->expected;
    StrList files = libraries_in(arena, folder);
    EACH (file, files)
        if (!is_never_loaded(arena, &session->facts->python, path_join(arena, folder, *file)))
            PUSH(arena, expected->modules,
                 (ExpectedModule){.file = *file, .alternative = label->kind != LABEL_OURS});
    expected->nothing = !expected->modules.count;
}

static bool check_label(const Session *session, const Label *label, const Artifact *artifact) {
    Arena *arena = session->arena;
    const Torch *torch = &session->facts->torch;
    const char *name = path_name(artifact->wheel);
    if (!label_binds_to_torch(&artifact->verification))
        return true;

    LabelFit fit = label_fit(arena, label, torch);
    if (fit == FIT_OTHER_RELEASE)
        return FAIL(session->diags, STATUS_FAILED, "other-torch",
                    .what = str_fmt(arena, "%s was built for %s, and this is %s", name,
                                    label_title(arena, label), torch->version),
                    .why = "it uses torch's C++ interface, which changes with each release",
                    .fix = "take its wheel for this torch, or give extbuild its source");

    if (fit == FIT_OTHER_BUILD)
        SAY(session->diags, LEVEL_WARNING, "%s was built for %s, and this is %s", name,
            label_title(arena, label), torch->version);
    else if (!label->torch)
        SAY(session->diags, LEVEL_WARNING,
            "%s does not say which torch it is for, and may crash if that is not %s", name,
            torch->version);
    return true;
}

static bool check_files(const Session *session, const Label *label, Artifact *artifact) {
    Session attempt = session_attempt(session);
    bool passed = artifact_check_files(&attempt, artifact);

    /* Another torch is the cause of any symbol that is lacking. */
    if (!check_label(session, label, artifact))
        return false;

    /* A build's advice is about flags, and there is no build. */
    EACH (problem, attempt.diags->problems)
        problem->fix = "take a wheel that was built for this machine, or give extbuild its source";
    return passed || diag_adopt(session->diags, attempt.diags);
}

bool given_wheel_take(const Session *session, const Request *request, const Prepared *prepared,
                      const char *work, Artifact *out) {
    Arena *arena = session->arena;
    const Project *project = &prepared->project;
    Artifact artifact = {.origin = ARTIFACT_PREBUILT,
                         .entry = {.format = ENTRY_FORMAT,
                                   .prebuilt = url_redact(arena, project->remote.url),
                                   .sha256 = project->remote.sha256},
                         .expected = {.kept = request->kept_modules}};
    if (request->locked && !str_eq(request->locked->wheel_sha256, artifact.entry.sha256))
        return FAIL(session->diags, STATUS_FAILED, "drift", .where = {request->lock_path, 0},
                    .what = str_fmt(arena, "%s does not have the hash in the lock file",
                                    path_name(project->wheel)),
                    .fix = "if that is intended, write the file again with --lock");
    if (!unpack(session, project, work, &artifact))
        return false;

    const Stage *stage = &artifact.stage;
    LabelPlaces places = {.dist_info = path_join(arena, stage->folder, stage->dist_info),
                          .version = stage->version,
                          .wheel = project->remote.url,
                          .requirements = stage->requirements};
    Label label = label_of_package(arena, places);
    prebuilt_expect(session, prepared, &artifact);
    expect_contents(session, &label, &artifact);
    if (!check_files(session, &label, &artifact))
        return false;

    artifact_take_found_modules(session, &artifact);
    *out = artifact;
    return true;
}
