#include "support.h"

#include "base/map.h"
#include "base/path.h"
#include "base/shell.h"
#include "base/suggest.h"
#include "base/version.h"
#include "os/http.h"

TEST(versions_compare_by_number) {
    assert_true(version_compare("12.10", "12.9") > 0);
    assert_int_equal(version_compare("2.6.0a0+git1", "2.6"), 0);
}

TEST(ranges_follow_pip_and_a_bare_version_is_a_prefix) {
    static const struct {
        const char *version, *range;
        bool inside;
    } cases[] = {
        {"2.4.0+cu118", ">=2.1, <3", true},
        {"2.10.0", "<2.9", false},
        {"12.1.105", "12.1", true},
        {"12.10.1", "12.1", false},
        {"2.4.1", "==2.4", false},
        {"2.4.1", "==2.4.*", true},
        {"2.4.1", "!=2.4.*", false},
        {"2.5", "~=2.4", true},
        {"2.5", "~=2.4.0", false},
        {"2.4", ">2.4", false},
        {"2.4", "<=2.4", true},
        {"1", "", true},
        {NULL, ">=1", false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        if (version_in_range(cases[i].version, cases[i].range) != cases[i].inside)
            fail_msg("%s in '%s'", cases[i].version, cases[i].range);
    assert_false(version_range_valid("newest") || version_range_valid(">=2 <3"));
}

TEST(quoted_words_read_back_the_same) {
    StrList words = LIST("-DX=\"a b\"", "", "it's", "$HOME", "back\\slash", "/pl\xC3\xA4in");
    StrList again = shell_split(test_arena, shell_join(test_arena, words));
    assert_int_equal(again.count, words.count);
    assert_string_equal(strs_join(test_arena, again, "|"), strs_join(test_arena, words, "|"));
    assert_string_equal(strs_join(test_arena, shell_split(test_arena, " -I\"a b\" c\\ d "), "|"),
                        "-Ia b|c d");
}

TEST(paths_are_handled_as_text) {
    assert_string_equal(path_normal(test_arena, "/a//b/../c/./"), "/a/c");
    assert_string_equal(path_relative(test_arena, "/env/site/pkg/ops", "/env/site/torch/lib"),
                        "../../torch/lib");
    assert_string_equal(path_relative(test_arena, "/env/site", "/env"), "..");
    assert_null(path_below("/usr/local-other", "/usr/local"));
    assert_false(path_stays_inside(test_arena, "a/../../b") || path_stays_inside(test_arena, "/a"));
    assert_true(path_stays_inside(test_arena, "..a/b"));
}

TEST(the_nearest_name_is_suggested) {
    assert_string_equal(suggest_name(test_arena, "soruces", LIST("defines", "sources", "source")),
                        "did you mean 'sources'?");
}

TEST(a_map_keeps_its_keys_while_it_grows) {
    StrMap map = {.arena = test_arena};
    for (int i = 0; i < 1000; i++)
        map_add(&map, str_fmt(test_arena, "%d", i % 500));
    assert_int_equal(map.count, 500);
    assert_true(map_has(&map, "499") && !map_has(&map, "500"));
}

TEST(credentials_are_left_out_of_addresses) {
    assert_string_equal(url_redact(test_arena, "see https://me:p@ss@host/a@b and ftp://host"),
                        "see https://host/a@b and ftp://host");
}

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>

TEST(the_sanitizer_sees_where_each_piece_of_an_arena_ends) {
    static const size_t sizes[] = {1, 16, 100, 20000, 100000};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        char *piece = arena_alloc(test_arena, sizes[i]);
        arena_alloc(test_arena, 1);
        assert_null(__asan_region_is_poisoned(piece, sizes[i]));
        assert_true(__asan_address_is_poisoned(piece + sizes[i]));
    }
}
#endif
