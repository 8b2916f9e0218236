#include "support.h"

#include "base/embedded.h"
#include "os/assets.h"
#include "os/fs.h"

static Arena shared_arena;
Arena *const test_arena = &shared_arena;
Diagnostics test_diags = {.arena = &shared_arena};
static VEC(struct CMUnitTest) tests;

void add_test(const char *name, CMUnitTestFunction function) {
    PUSH(test_arena, tests, (struct CMUnitTest){.name = name, .test_func = function});
}

void check_contains(const char *text, const char *part, bool wanted, const char *file, int line) {
    if (str_has(text, part) == wanted)
        return;
    print_error("expected %s'%s' in:\n%s\n", wanted ? "" : "no ", part, str_or(text, "(nothing)"));
    _fail(file, line);
}

const char *first_problem(void) {
    const char *text =
        test_diags.problems.count ? problem_render(test_arena, test_diags.problems.items) : "";
    test_diags.problems.count = 0;
    return text;
}

const Rules *test_rules(void) {
    static Rules *rules;
    if (rules)
        return rules;
    PairList files = {0};
    for (const EmbeddedFile *file = embedded_files; file->name; file++)
        if (str_glob(file->name, "toolchains/*.yaml") && !str_glob(file->name, "*/*/*"))
            PUSH(test_arena, files, (Pair){file->name, (const char *)file->text});
    rules = NEW(test_arena, Rules);
    assert_true(rules_parse(test_arena, files, rules, &test_diags));
    rules->history_files = asset_texts(test_arena, "toolchains/history", ".yaml");
    return rules;
}

Facts test_facts(void) {
    const char *path = TEST_DATA "/facts-1.json";
    Facts facts;
    assert_true(
        facts_parse(test_arena, path, fs_read(test_arena, path, NULL), &facts, &test_diags));
    return facts;
}

int main(void) {
    int failures = _cmocka_run_group_tests("unit", tests.items, tests.count, NULL, NULL);
    arena_free(test_arena);
    return failures != 0;
}
