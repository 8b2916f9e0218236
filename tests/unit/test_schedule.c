/* Running cicc's halves, and starting its front early, with scripts for nvcc's tools. */
#include "support.h"

#include "base/path.h"
#include "os/fs.h"
#include "steps/schedule.h"

#include <stdlib.h>

/* An @ is the test's folder. The source's first line is the module's id, and its last is the one
 * that cicc would make. With `overlaps`, cudafe++ ends only once a front has run. A front whose own
 * id is "endless" never ends. */
static const Pair tools[] = {
    {"cudafe++", "for try in $(seq 600); do\n"
                 "    if [ -s @/fronts ] || [ ! -e @/overlaps ]; then\n"
                 "        exec head -n 1 @/k.cu > @/w/id\n"
                 "    fi\n"
                 "    sleep 0.1\n"
                 "done\n"
                 "exit 1\n"},
    {"cicc", "[ $1 != -libnvvm ] || exec grep -v no-back @/w/ptx.bc > @/w/ptx\n"
             "half=$1\n"
             "while [ $1 != --module_id_file_name ]; do shift; done\n"
             "[ $2 = @/w/id ] || tail -n 1 @/k.cu > $2\n"
             "cat $2 >> @/fronts\n"
             "[ $half != -lgenfe ] || cp $2 @/w/ptx.bc\n"
             "[ $2 = @/w/id ] || ! grep -q endless $2 || exec sleep 1000\n"
             "[ $half = -lgenfe ] && exec grep -qv -e refused -e no-front $2\n"
             "echo whole > @/w/ptx\n"
             "! grep -q refused $2\n"},
};
#define STEPS                                                                                      \
    "#$ sh -c 'cp @/k.cu $3' x -E -o @/w/k.ii\n"                                                   \
    "#$ @/cudafe++ --gen_module_id_file --module_id_file_name @/w/id @/w/k.ii\n"                   \
    "#$ @/cicc -arch compute_90 --module_id_file_name @/w/id @/w/k.ii -o @/w/ptx\n"                \
    "#$ gcc -c @/w/ptx -o k.o\n"

static const char *at(const char *folder, const char *text) {
    return str_replace(test_arena, text, "@", folder);
}

static bool always(void *context) {
    (void)context;
    return true;
}

/* Returns the ids with which a front ran, and then the one that reached the PTX. */
static const char *compiled(const char *folder, const char *source, int cores, bool overlaps) {
    const char *work = at(folder, "@/w");
    assert_true(fs_empty_folder(work, &test_diags) &&
                fs_write(at(folder, "@/k.cu"), source, &test_diags) &&
                fs_write(at(folder, "@/fronts"), "", &test_diags) &&
                (overlaps ? fs_write(at(folder, "@/overlaps"), "", &test_diags)
                          : fs_remove(at(folder, "@/overlaps"), &test_diags)));
    Listing listing;
    assert_true(listing_parse(test_arena, at(folder, STEPS), work, &listing));
    listing.steps.count--; /* no host compile */

    setenv(BUDGET_VARIABLE, budget_create(test_arena, 8000, cores), 1);
    Budget budget = budget_join();
    unsetenv(BUDGET_VARIABLE);
    budget_take(&budget, 1000);
    StepContext context = {test_rules(), work, "13.0.88", .seed = "seed"};
    Outcome outcome = steps_run(test_arena, &context, &listing,
                                &(Cores){&budget, 1000, .may_go_on = always}, &(StepTally){0});
    budget_release(&budget);
    return str_fmt(test_arena, "%s> %s", fs_read(test_arena, at(folder, "@/fronts"), NULL),
                   outcome.ok ? fs_read(test_arena, at(folder, "@/w/ptx"), NULL) : "nothing");
}

TEST(the_front_starts_early_on_an_idle_core_and_counts_only_with_the_real_id) {
    char folder[] = "/tmp/extbuild-test-XXXXXX";
    assert_non_null(mkdtemp(folder));
    setenv("EXTBUILD_HOME", at(folder, "@/home"), 1);
    for (size_t i = 0; i < COUNT_OF(tools); i++)
        assert_true(fs_write_script(
            path_join(test_arena, folder, tools[i].key),
            str_fmt(test_arena, "#!/bin/sh\n%s", at(folder, tools[i].value)), &test_diags));

    assert_string_equal(compiled(folder, "a\n", 2, true), "a\n> a\n");
    assert_string_equal(compiled(folder, "b\nother\n", 2, true), "other\nb\n> b\n");
    assert_string_equal(compiled(folder, "c\nother\n", 1, false), "c\n> c\n");
    assert_string_equal(compiled(folder, "d\nendless\n", 2, true), "endless\nd\n> d\n");

    /* Only the real step's failure counts. */
    assert_contains(compiled(folder, "refused\n", 1, false), "> nothing");
    assert_string_equal(compiled(folder, "e\nrefused\n", 2, true), "refused\ne\n> e\n");

    /* If either half fails, cicc runs whole. */
    assert_string_equal(compiled(folder, "no-front\n", 1, false), "no-front\nno-front\n> whole\n");
    assert_string_equal(compiled(folder, "no-back\n", 1, false), "no-back\nno-back\n> whole\n");

    unsetenv("EXTBUILD_HOME");
    assert_true(fs_remove(folder, &test_diags));
}
