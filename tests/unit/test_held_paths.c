#include "support.h"

#include "os/fs.h"
#include "os/process.h"
#include "store/held_paths.h"

#include <stdlib.h>

static const char *folder_with(const char *script) {
    const char *folder = mkdtemp(str_copy(test_arena, "/tmp/held-XXXXXX"));
    Command command = {.argv = LIST("sh", "-ec", script), .folder = folder};
    assert_true(process_run(test_arena, &command).ok);
    return folder;
}

TEST(a_path_is_held_whole_or_as_a_prefix) {
    const char *folder = folder_with(
        "printf /opt/venv >whole; echo '\"/opt/venv/bin\"' >prefix; echo -I/opt/venv/include >flag;"
        "echo file:///opt/venv >url; echo 'See /opt/venv.' >sentence; touch empty;"
        "echo /opt/venv2 /opt/venv.old /old/opt/venv >others;"
        "mkdir a.dist-info; echo /opt/venv >a.dist-info/RECORD");
    assert_string_equal(JOINED(files_holding_path(test_arena, folder, "/opt/venv")),
                        "flag prefix sentence url whole");
    assert_string_equal(JOINED(paths_held_in(test_arena, folder, LIST("/srv", "/opt/venv2"))),
                        "/opt/venv2");
    assert_true(fs_remove(folder, &test_diags));
}

TEST(only_what_is_loaded_of_a_library_holds_a_path) {
    const char *folder = folder_with(
        "build() { name=$1; code=$2; shift 2; echo \"$code\" | cc -shared -xc - -o $name \"$@\"; };"
        "build text 'char p[] = \"/opt/venv/bin\";';"
        "build run-path 'int n;' -Wl,-rpath,/opt/venv/lib;"
        "build debug 'int n;' -g -fdebug-prefix-map=$PWD=/opt/venv; grep -q /opt/venv debug;"
        "build kernels '__attribute__((section(\".nv_fatbin\"))) char p[] = \"/opt/venv\";'");
    assert_string_equal(JOINED(files_holding_path(test_arena, folder, "/opt/venv")),
                        "run-path text");
    assert_true(fs_remove(folder, &test_diags));
}
