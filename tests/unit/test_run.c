#include "support.h"

#include "run/log.h"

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
