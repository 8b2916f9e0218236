#include "support.h"

#include "compile/slurm.h"
#include "format/log.h"
#include "plan/places.h"
#include "steps/depfile.h"

TEST(the_first_real_error_is_picked_from_ninjas_output) {
    FailedEdge edge = log_first_failure(
        test_arena,
        STATUS_MARK "1 4 ok.cpp\nok.cpp:1:1: warning: unused\n" STATUS_MARK "2 4 my file.cu\n"
                    "FAILED: objects/a.o\nnvcc -Werror: error\nIn file included from a.cu:1:\n"
                    "   3 | // note: error handling\n"
                    "a.h(7): error: identifier \"FLT_MAX\" is undefined\n    x = FLT_MAX;\n"
                    "a.h(9): error: a follow-up\nninja: build stopped: subcommand failed.\n");
    assert_string_equal(edge.label, "my file.cu");
    assert_string_equal(edge.error,
                        "a.h:7: error: identifier \"FLT_MAX\" is undefined\n    x = FLT_MAX;");
}

TEST(slots_alternate_between_nodes_within_each_nodes_limit) {
    assert_string_equal(strs_join(test_arena, slurm_slots(test_arena, "2(x2),4", 3), " "),
                        "0 1 2 0 1 2 2");
    assert_int_equal(slurm_slots(test_arena, NULL, 3).count, 0);
}

TEST(odd_names_survive_a_dependency_file) {
    StrList paths = depfile_paths(test_arena, depfile_text(test_arena, LIST("a b/$c#.h", "d.h")));
    assert_string_equal(strs_join(test_arena, paths, "|"), "a b/$c#.h|d.h");
}

TEST(places_are_hidden_from_compilers_and_shown_in_their_errors) {
    Pair links[] = {{"/my tree", "extbuild-source"}, {"/my tree/.cache/b", ""}};
    Places places = {{links, 2, 2}};
    StrList command =
        LIST("/my tree/cc", "-I/my tree/x", "-I/my tree/.cache/b/repairs", "-I/my trees");
    assert_string_equal(
        strs_join(test_arena, places_hide_in_command(test_arena, &places, command), " "),
        "/my tree/cc -Iextbuild-source/x -Irepairs -I/my trees");
    assert_string_equal(
        places_hide_in_markers(test_arena, &places,
                               "# 1 \"<built-in>\"\n# 2 \"extbuild-source/a.cu\" 1\nx"),
        "# 1 \"<built-in>\"\n# 2 \"/extbuild-source/a.cu\" 1\nx");
    assert_string_equal(
        places_reveal(test_arena, &places,
                      "/extbuild-source/a.cu(1): extbuild-source/b /x/extbuild-source"),
        "/my tree/a.cu(1): /my tree/b /x/extbuild-source");
}
