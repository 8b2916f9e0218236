/* Manifests of builds that run in the user's own tree. A shell script stands for the build. */
#include "support.h"

#include "base/path.h"
#include "os/fs.h"
#include "os/process.h"
#include "store/recorder.h"

#include <stdlib.h>

typedef struct {
    const char *top, *tree;
    Facts facts;
    Key key;
    struct timespec started;
} Project;

static void run_in(const Project *project, const char *script, const char *log) {
    Observation observation = {.log = path_join(test_arena, project->top, str_or(log, "")),
                               .undo = path_join(test_arena, project->top, "undo")};
    Command command = {.argv = LIST("sh", "-ec", script), .folder = project->tree};
    if (log)
        command.observation = &observation;
    assert_true(process_run(test_arena, &command).ok);
}

static Project project_with(const char *script) {
    if (!observe_possible())
        skip();
    const char *top = fs_real(test_arena, mkdtemp(str_copy(test_arena, "/tmp/recorder-XXXXXX")));
    Project project = {.top = top,
                       .tree = path_join(test_arena, top, "tree"),
                       .facts = test_facts(),
                       .key.arena = test_arena};
    assert_true(fs_make_folders(project.tree, &test_diags));
    run_in(&project, str_fmt(test_arena, "%s; find . | xargs touch -d 2001-01-01", script), NULL);
    clock_gettime(CLOCK_REALTIME_COARSE, &project.started);
    return project;
}

static Surroundings surroundings(const Project *project) {
    return surroundings_of(&project->key, &project->facts, test_rules(), project->tree);
}

static Manifest manifest_of(const Project *project, StrList logs) {
    Recorder recorder = recorder_start(surroundings(project), project->tree, 0, project->started);
    EACH (log, logs)
        recorder_add_log(&recorder, path_join(test_arena, project->top, *log));
    return recorder.manifest;
}

static const char *objection_after(const Project *project, Manifest manifest, const char *script) {
    run_in(project, script, NULL);
    Surroundings here = surroundings(project);
    return str_or(manifest_objection(&manifest, &here), "none");
}

TEST(what_a_build_wrote_in_its_tree_counts_as_it_was_left) {
    static const Pair cases[] = {
        {"true", "none"},
        {"echo 2 >build/object; rm build/old", "none"},
        {"echo 2 >input", "/input has changed"},
        {"echo 2 >made.h", "/made.h has changed"},
        {"echo 2 >pkg/never-read", "/never-read has changed"},
        {"rm pkg/module", "/pkg has gained or lost a file"},
        {"echo 2 >build/tool", "/tool has changed"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Project project =
            project_with("mkdir pkg build; echo 1 >input; touch build/old build/tool");
        run_in(&project,
               "test ! -e made.h; cat input build/tool >made.h; echo 1 >pkg/never-read;"
               "chmod +x input; echo 1 >build/old; cp input pkg/new; mv pkg/new pkg/module",
               "backend");
        run_in(&project, "cat made.h >build/object; ls pkg", "compile");
        run_in(&project, "cat build/object >>made.h", "afterwards");

        Manifest manifest = manifest_of(&project, LIST("compile", "backend", "afterwards"));
        assert_contains(objection_after(&project, manifest, cases[i].key), cases[i].value);
        assert_true(fs_remove(project.top, &test_diags));
    }
}

TEST(an_edit_by_somebody_else_during_a_build_in_the_tree_is_a_flaw) {
    static const Pair cases[] = {{"echo 2 >input", "/input changed during the build"},
                                 {"touch pkg/new.cpp", "/new.cpp changed during the build"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Project project = project_with("mkdir pkg; echo 1 >input");
        run_in(&project, "cat input pkg/*.cpp >made || true", "backend");
        run_in(&project, cases[i].key, NULL);
        assert_contains(manifest_of(&project, LIST("backend")).flaw, cases[i].value);
        assert_true(fs_remove(project.top, &test_diags));
    }
}
