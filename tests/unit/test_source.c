#include "support.h"

#include "source/listing.h"
#include "source/requirement.h"
#include "source/target.h"

static const char *parts_of(const char *text) {
    Target target;
    if (!target_parse(test_arena, text, &target, &test_diags))
        return first_problem();
    const SourceSpec *place = &target.place;
    const char *kind = place->git ? "git" : place->url ? "url" : place->path ? "path" : "name";
    return JOINED(LIST(kind, place->git, place->url, place->path, target.name, place->ref,
                       place->sha256, target.version, target.ref));
}

TEST(targets_are_told_apart) {
    static const Pair cases[] = {
        {"deepspeed==0.15.4", "name deepspeed 0.15.4"},
        {"ops@release/1.0", "name ops release/1.0"},
        {".", "path ."},
        {"my ops", "path my ops"},
        {"a/b@c", "path a/b@c"},
        {"ops-1.0.tar.gz", "path ops-1.0.tar.gz"},
        {"https://h/a.zip#sha256=ff", "url https://h/a.zip ff"},
        {"git+ssh://git@h/a.git@v1", "git ssh://git@h/a.git v1"},
        {"git@h:me/a.git@v1", "git git@h:me/a.git v1"},
        {"https://me:pw@h/me/a", "git https://me:pw@h/me/a"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(parts_of(cases[i].key), cases[i].value);
    assert_contains(parts_of("ops>=1"), "NAME==VERSION");
}

TEST(a_torch_requirement_is_found_in_each_kind_of_file) {
    static const Pair cases[] = {
        {"numpy\r\ntorch>=2.6.0\r\n", ">=2.6.0"},
        {"dependencies = [\"numpy\", \"torch >= 2.1, <3\"]", ">= 2.1, <3"},
        {"install_requires=['torch==2.4.*'],", "==2.4.*"},
        {"requires:\n  torch: \">=1.10\"\n", ">=1.10"},
        {"torch>=2.0  # why", ">=2.0"},
        {"# torch>=9\ntorchvision>=9\npytorch>=9\ntorch\n", "none"},
        {"raise Error(\"torch>=9 is needed for this\")", "none"},
        {"torch>=9; python_version<'3'", "none"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(str_or(stated_torch_range(test_arena, cases[i].key), "none"),
                            cases[i].value);
}

static const char *choice(const char *page, const char *version) {
    const ListedFile *file =
        listing_choose(test_arena, listing_parse(test_arena, page), "my-ops", version, "3.10.1");
    return file ? JOINED(LIST(file->link, file->sha256)) : "none";
}

TEST(the_newest_usable_source_release_is_chosen) {
    const char *page =
        "<a href=\"../my_ops-0.9.tar.gz#sha256=aa\">x</a>\n"
        "<a href='my_ops-0.10.tar.gz'>x</a><a href=\"My.Ops-0.10.post1.zip\">x</a>"
        "<a href=\"my_ops-0.11.tar.gz\" data-yanked=\"\">x</a>"
        "<a href=\"my_ops-0.12.tar.gz\" data-requires-python=\"&gt;=3.12\">x</a>"
        "<a href=\"my_ops-0.13rc1.tar.gz\">x</a><a href=\"my_ops-1.0-py3-none-any.whl\">x</a>";
    assert_string_equal(choice(page, NULL), "My.Ops-0.10.post1.zip");
    assert_string_equal(choice(page, "0.9.0"), "../my_ops-0.9.tar.gz aa");
    assert_string_equal(choice(page, "0.9.*"), "../my_ops-0.9.tar.gz aa");
    assert_string_equal(choice(page, "0.11"), "my_ops-0.11.tar.gz");
    assert_string_equal(choice(page, "1.0"), "none");
}

TEST(the_json_form_of_the_index_reads_the_same) {
    const char *page = "{\"files\": [{\"filename\": \"my_ops-1.tar.gz\", \"url\": \"one\", "
                       "\"hashes\": {\"sha256\": \"aa\"}, \"yanked\": false},"
                       "{\"filename\": \"my_ops-2.tar.gz\", \"url\": \"two\", \"hashes\": {}, "
                       "\"yanked\": \"broken\"}]}";
    assert_string_equal(choice(page, NULL), "one aa");
}
