#include "build/prebuilt.h"

#include "base/path.h"
#include "build/label.h"
#include "build/starting.h"
#include "os/fs.h"
#include "os/home.h"
#include "os/http.h"
#include "os/process.h"
#include "source/tree.h"

#include <stdlib.h>
#include <unistd.h>

static const char *release_field(Arena *arena, const Project *project, const char *name) {
    const char *text = fs_read(arena, path_join(arena, project->folder, "PKG-INFO"), NULL);
    StrList values = metadata_values(arena, text, name);
    return values.count ? values.items[0] : NULL;
}

/* Under pip or uv, a release has already been unpacked. */
static bool is_release(Arena *arena, const Project *project) {
    bool unpacked = getenv("EXTBUILD_UNPACKED") && !fs_has(arena, project->folder, ".git");
    return project->derived && (project->remote.index || unpacked) &&
           release_field(arena, project, "Name") && release_field(arena, project, "Version");
}

/* One that is set, and that would change the flags or that setup.py names; or NULL. */
static const char *steering_variable(const Session *session, const Project *project) {
    Arena *arena = session->arena;
    const InputSettings *settings = &session->rules->input_settings;
    const char *text = tree_setup_text(arena, project->folder);
    for (char **each = environ; *each; each++) {
        const char *name = str_until(arena, *each, "=");
        if (str_empty(getenv(name)) || strs_any_glob(settings->incidental_variables, name) ||
            strs_any_glob(settings->prebuilt_variables, *each))
            continue;
        if (strs_has(settings->flag_variables, name) ||
            str_has(text, str_fmt(arena, "\"%s\"", name)) ||
            str_has(text, str_fmt(arena, "'%s'", name)))
            return name;
    }
    return NULL;
}

bool prebuilt_is_welcome(const Session *session, const Request *request, const Prepared *prepared) {
    const Settings *settings = &session->settings;
    if (prepared->project.wheel)
        return true;
    if (request->locked)
        return request->locked->wheel != NULL;
    if (request->no_prebuilt || request->exact || request->editable || request->features.count ||
        request->cpu || settings->cuda || settings->cxx || settings->workers.audit ||
        !is_release(session->arena, &prepared->project))
        return false;

    const char *variable = steering_variable(session, &prepared->project);
    if (variable)
        SAY(session->diags, request->wheels.count ? LEVEL_NOTE : LEVEL_DETAIL,
            "no prebuilt wheel is looked for, since %s is set", variable);
    return !variable;
}

Key prebuilt_key(const Session *session, const Request *request, const Key *of_build) {
    Key key = {session->arena};
    key_add(&key, "what a build would be", key_hash(of_build));
    key_add(&key, "--wheels", strs_join(session->arena, request->wheels, "\n"));
    return key;
}

void prebuilt_expect(const Session *session, const Prepared *prepared, Artifact *artifact) {
    Arena *arena = session->arena;
    const Facts *facts = session->facts;
    const Project *project = &prepared->project;
    ArchList gpus = {0}, named = prepared->search.needs.architectures.list;
    EACH (arch, named)
        arch_list_add(arena, &gpus, *arch);
    EACH (gpu, facts->driver.gpus)
        if (!named.count)
            arch_list_add(arena, &gpus, (Arch){.sm = gpu->sm, .machine_code = true});

    artifact->toolchain = (Toolchain){.architectures = {gpus, gpus}};
    artifact->expected.scope = SCOPE_OWN_BUILD;
    artifact->expected.modules = (ExpectedModules){0};
    artifact->expected.gpus = gpus;
    artifact->expected.kernels =
        facts->torch.cuda && !project->wheel && tree_may_build_kernels(arena, project->folder);
}

static bool download_next(const Session *session, const Request *request, const Project *project,
                          StrList places, const char *address, const char *work, StrList *tried,
                          Node *answer) {
    Arena *arena = session->arena;
    const Facts *facts = session->facts;
    const PackageClient *client = session->client;
    Diagnostics failure = diag_attempt(session->diags);
    const char *folder = path_join(arena, work, "prebuilt");

    Node question =
        MAP_OF(arena, {"name", node_text(release_field(arena, project, "Name"))},
               {"version", node_text(release_field(arena, project, "Version"))},
               {"places", node_texts(arena, places)}, {"address", node_text(address)},
               {"only", node_text(request->locked ? request->locked->wheel : NULL)},
               {"tried", node_texts(arena, *tried)}, {"folder_for_wheel", node_text(folder)},
               {"torch", node_text(facts->torch.version)}, {"cuda", node_text(facts->torch.cuda)},
               {"cxx11_abi", node_bool(facts->torch.cxx11_abi)}, {"uv", node_text(client->uv)},
               {"program", node_text(process_self(arena))}, {"hip", node_text(facts->torch.hip)},
               {"python_version", node_text(facts->python.version)},
               {"offline", node_bool(session->settings.offline)},
               {"downloads", node_text(home_part(arena, HOME_DOWNLOADS))});
    if (!fs_empty_folder(folder, &failure) ||
        !packages_ask(client, "prebuilt.py", question, answer, &failure)) {
        SAY(session->diags, LEVEL_WARNING, "no prebuilt wheel could be looked for: %s",
            failure.problems.items->what);
        return false;
    }
    *tried = node_get_texts(arena, answer, "tried");
    return node_get_text(answer, "path") != NULL;
}

/* Symbols that resolve do not show that a class has the same layout. */
static const char *doubt_about(Arena *arena, const Request *request, const Artifact *artifact,
                               const Node *found) {
    if (request->locked && !str_eq(request->locked->wheel_sha256, node_get_text(found, "sha256")))
        return "it does not have the hash in the lock file";

    bool names_torch =
        node_get_bool(found, "names_torch") || label_of_wheel_name(arena, artifact->wheel).torch;
    if (label_binds_to_torch(&artifact->verification) && !names_torch)
        return "it uses torch's C++ interface, and does not say for which release";
    return NULL;
}

static const char *problem_in_a_line(Arena *arena, const Problem *problem) {
    return strs_join(
        arena,
        STRS(arena, problem->what, str_or(str_until(arena, str_or(problem->why, ""), "\n"), NULL)),
        "; ");
}

static bool check(const Session *session, const Request *request, const Prepared *prepared,
                  const char *work, const Node *found, Artifact *out) {
    Arena *arena = session->arena;
    Artifact artifact = {ARTIFACT_PREBUILT, .wheel = node_get_text(found, "path"),
                         .entry = {ENTRY_FORMAT,
                                   .prebuilt = url_redact(arena, node_get_text(found, "address")),
                                   .sha256 = node_get_text(found, "sha256")},
                         .expected = {.cpu = prepared->cpu.level, .kept = request->kept_modules}};
    prebuilt_expect(session, prepared, &artifact);

    Session attempt = session_attempt(session);
    const char *reason = NULL;
    if (!stage_from_wheel(arena, artifact.wheel, path_join(arena, work, "stage"), &artifact.stage,
                          attempt.diags) ||
        !artifact_check_files(&attempt, &artifact))
        reason = problem_in_a_line(arena, attempt.diags->problems.items);
    else if (!str_same_name(arena, artifact.stage.name, prepared->project.recipe.name) &&
             !str_same_name(arena, artifact.stage.name,
                            release_field(arena, &prepared->project, "Name")))
        reason = str_fmt(arena, "it holds %s", artifact.stage.name);
    else
        reason = doubt_about(arena, request, &artifact, found);
    if (reason) {
        SAY(session->diags, LEVEL_NOTE, "passed over %s: %s", path_name(artifact.wheel), reason);
        return false;
    }

    const char *path = path_join(arena, path_parent(arena, artifact.wheel),
                                 stage_wheel_name(arena, &artifact.stage));
    if (fs_rename(artifact.wheel, path, attempt.diags))
        artifact.wheel = path;
    artifact_take_found_modules(session, &artifact);
    *out = artifact;
    return true;
}

/* Runs setup.py only as far as its download. */
static const char *makers_address(const Session *session, const Request *request,
                                  const Prepared *prepared, const char *work) {
    const char *text = tree_setup_text(session->arena, prepared->project.folder);
    if (session->settings.offline || !str_has(text, ".whl"))
        return NULL;

    Configured configured = {.work = work,
                             .search = prepared->search,
                             .toolchain = prepared->provisional,
                             .selection = prepared->selection,
                             .purpose = PURPOSE_FIND_WHEEL};
    Session attempt = session_attempt(session);
    attempt.settings.only_plans = true;
    start_backend(&attempt, request, prepared, &configured);
    backend_end(configured.backend);
    return configured.derived.wheel_address;
}

bool prebuilt_find(const Session *session, const Request *request, const Prepared *prepared,
                   const char *work, StrList *tried, Artifact *out) {
    Arena *arena = session->arena;
    const Project *project = &prepared->project;
    /* An installer that chose the source has already passed over the index's wheels. */
    StrList places =
        strs_concat(arena, request->wheels, STRS(arena, request->for_installer ? NULL : "index"));
    Node found;
    session_stage(session, "look for a prebuilt wheel");
    while (places.count &&
           download_next(session, request, project, places, NULL, work, tried, &found))
        if (check(session, request, prepared, work, &found, out))
            return true;

    const char *address = makers_address(session, request, prepared, work);
    return address &&
           download_next(session, request, project, STRS(arena, "address"), address, work, tried,
                         &found) &&
           check(session, request, prepared, work, &found, out);
}
