/* Each test runs a shell script under the observer, in a folder of its own. */
#include "support.h"

#include "base/path.h"
#include "os/fs.h"
#include "os/process.h"
#include "os/undo.h"

#include <stdlib.h>

typedef struct {
    const char *top, *tree, *undo;
} Scene;

static const char *shell(const Scene *scene, const char *script, const Observation *observation) {
    Command command = {.argv = LIST("sh", "-ec", script),
                       .folder = scene->tree,
                       .merge_errors = true,
                       .observation = observation};
    Outcome outcome = process_run(test_arena, &command);
    if (!outcome.ok)
        fail_msg("%s: %s", script, outcome.output);
    return outcome.output;
}

/* The log lies beside the tree, unless `log_parent` names another place. */
static Scene scene_with(const char *script, const char *log_parent) {
    if (!observe_possible())
        skip();
    const char *top = fs_real(test_arena, mkdtemp(str_copy(test_arena, "/tmp/undo-XXXXXX")));
    const char *undo = str_fmt(test_arena, "%s/%s.log", str_or(log_parent, top), path_name(top));
    Scene scene = {.top = top, .tree = path_join(test_arena, top, "tree"), .undo = undo};
    assert_true(fs_make_folders(scene.tree, &test_diags));
    shell(&scene, script, NULL);
    return scene;
}

static void run_guarded(const Scene *scene, const char *script) {
    Observation observation = {
        .log = "/dev/null", .undo = scene->undo, .unguarded = LIST("*/cache", "*/cache/*")};
    shell(scene, script, &observation);
}

static const char *snapshot(const Scene *scene) {
    return shell(scene,
                 "find . -printf '%p %y %m %T@ %l\\n' | sort; find . -type f | sort | xargs cksum",
                 NULL);
}

static const char *changed(const Scene *scene) {
    const char *paths = JOINED(undo_changed_paths(test_arena, scene->undo));
    return str_replace(test_arena, paths, str_fmt(test_arena, "%s/", scene->tree), "");
}

static void roll_back(const Scene *scene) {
    assert_true(undo_roll_back(scene->undo, &test_diags));
    assert_int_equal(fs_list(test_arena, scene->undo).count, 0);
}

static void remove_scene(const Scene *scene) {
    assert_true(fs_remove(scene->undo, &test_diags));
    assert_true(fs_remove(scene->top, &test_diags));
}

static const char *const FILES = "echo 1 >a; echo 2 >b; chmod 640 b; ln -s a link; ln -s new loose;"
                                 "mkdir -p d/e empty other; echo 3 >d/e/f; echo 4 >other/f;"
                                 "ln a twin; touch -d 2001-01-01 a d d/e .";

static void check_each_change(const char *log_parent) {
    static const Pair cases[] = {
        {"echo more >>a", "a"},
        {"echo other >link", "a"},
        {"echo made >loose", "new"},
        {"truncate -s 0 b", "b"},
        {"rm a link", "a link"},
        {"mv a b", "a b"},
        {"mv a c; echo more >>c", "a c"},
        {"ln b c; echo more >>c", "b c"},
        {"mv d stash; rm -r stash", "d d/e d/e/f"},
        {"mv d moved; echo more >>moved/e/f", "d d/e d/e/f moved moved/e moved/e/f"},
        {"rm -r d/e; ln -s ../other d/e", "d/e d/e/f"},
        {"rm a; mkdir a; touch a/inner", "a a/inner"},
        {"rmdir empty/; mkdir -p d/x/cache; touch d/x/cache/y", "d/x d/x/cache d/x/cache/y empty"},
        {"ln -sf b link; mkfifo pipe", "link pipe"},
        {"chmod 755 b; chmod 500 d", "b d"},
        {"touch a; touch -c d; cp b c; mv c b; mkdir -p d/e", ""},
        {"touch 'new\nline'", "new\nline"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Scene scene = scene_with(FILES, log_parent);
        const char *before = snapshot(&scene);
        run_guarded(&scene, cases[i].key);
        assert_string_equal(changed(&scene), cases[i].value);
        roll_back(&scene);
        assert_string_equal(snapshot(&scene), before);
        remove_scene(&scene);
    }
}

TEST(each_kind_of_change_is_listed_and_undone) {
    check_each_change(NULL);
}

TEST(changes_are_undone_from_a_log_on_another_file_system) {
    check_each_change("/dev/shm");
}

TEST(a_second_command_adds_to_the_undo_log) {
    Scene scene = scene_with(FILES, NULL);
    const char *before = snapshot(&scene);
    run_guarded(&scene, "mv b c; echo first >a");
    run_guarded(&scene, "echo more >>c; echo second >a");
    roll_back(&scene);
    assert_string_equal(snapshot(&scene), before);
    remove_scene(&scene);
}

TEST(a_roll_back_leaves_caches_and_the_files_of_others) {
    Scene scene = scene_with("mkdir cache", NULL);
    roll_back(&scene);
    run_guarded(&scene, "mkdir made; touch made/ours cache/entry lock; rm lock");
    shell(&scene, "touch made/theirs lock", NULL);
    roll_back(&scene);
    assert_string_equal(JOINED(fs_walk(test_arena, scene.tree)), "cache/entry lock made/theirs");
    remove_scene(&scene);
}

TEST(a_file_that_is_only_moved_or_removed_is_not_copied) {
    Scene scene = scene_with("mkdir d; echo 1 >d/moved; echo 2 >removed", NULL);
    const char *inodes = shell(&scene, "ls -i d/moved removed", NULL);
    run_guarded(&scene, "mv d e; rm removed");
    assert_int_equal(fs_glob(test_arena, scene.undo, "*.copy").count, 0);
    roll_back(&scene);
    assert_string_equal(shell(&scene, "ls -i d/moved removed", NULL), inodes);
    remove_scene(&scene);
}
