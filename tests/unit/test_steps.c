/* Reading nvcc's list of steps, dividing cicc's command, and sharing cores. */
#include "support.h"

#include "os/budget.h"
#include "steps/depfile.h"
#include "steps/halves.h"

#include <stdlib.h>

#define PREPROCESS(name) "#$ gcc -D__NVCC__ -E -x c++ \"k.cu\" -o \"w/k." name ".ii\"\n"
#define TRANSLATE                                                                                  \
    "#$ cudafe++ --gen_c_file_name \"w/k.cpp\" --stub_file_name \"k.stub.c\" "                     \
    "--gen_module_id_file --module_id_file_name \"w/k.id\" \"w/k.cpp4.ii\"\n"
#define CICC(more)                                                                                 \
    "#$ \"$CICC_PATH/cicc\" --c++17 -arch compute_90 -m64 -prec_div=0 -maxreg 64 " more            \
    " --module_id_file_name \"w/k.id\" --gen_c_file_name \"w/k.c\" --stub_file_name "              \
    "\"w/k.stub.c\" \"w/k.cpp1.ii\" -o \"w/k.ptx\"\n"
#define PTXAS "#$ ptxas -arch=sm_90 \"w/k.ptx\" -o \"w/k.cubin\"\n"
#define FATBINARY                                                                                  \
    "#$ fatbinary --create=\"w/k.fatbin\" \"--image3=kind=elf,sm=90,file=w/k.cubin\" "             \
    "--embedded-fatbin=\"w/k.fatbin.c\"\n"
#define HOST "#$ gcc -c -x c++ \"w/k.cpp\" -o \"k.o\"\n"
#define START "nvcc warning : old\n#$ CICC_PATH=/cuda/nvvm\n" PREPROCESS("cpp1") PREPROCESS("cpp4")

static Listing parsed(const char *text) {
    Listing listing;
    assert_true(listing_parse(test_arena, text, "w", &listing));
    return listing;
}

TEST(each_step_knows_its_files) {
    Listing listing = parsed(START TRANSLATE CICC("") PTXAS FATBINARY HOST);
    StrList lines = {0};
    EACH (step, listing.steps)
        PUSH(test_arena, lines,
             str_fmt(test_arena, "%s: %s > %s;", step->label, JOINED(step->inputs),
                     JOINED(step->outputs)));
    assert_contains(JOINED(lines), "cudafe++: w/k.cpp4.ii > w/k.cpp w/k.id; "
                                   "cicc compute_90: w/k.id w/k.cpp1.ii > w/k.stub.c w/k.ptx; "
                                   "ptxas sm_90: w/k.ptx > w/k.cubin; "
                                   "fatbinary: w/k.cubin > w/k.fatbin.c; host: w/k.cpp ");
    assert_true(strs_has(listing.steps.items[6].inputs, "w/k.stub.c"));
    assert_string_equal(listing.steps.items[3].words.items[0], "/cuda/nvvm/cicc");
}

TEST(a_list_that_is_not_wholly_understood_is_refused) {
    static const char *const texts[] = {
        "",
        START TRANSLATE CICC("") PTXAS FATBINARY,
        START TRANSLATE CICC("") PTXAS FATBINARY HOST PTXAS,
        START TRANSLATE CICC("") "#$ tileiras \"w/k.ptx\" -o \"w/k.cubin\"\n" FATBINARY HOST,
        START TRANSLATE CICC("-olto \"w/k.ltoir\"") PTXAS FATBINARY HOST,
        START TRANSLATE CICC("> /tmp/said") PTXAS FATBINARY HOST,
        START CICC("") PTXAS FATBINARY HOST,
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_false(listing_parse(test_arena, texts[i], "w", &(Listing){0}));
}

TEST(the_question_to_nvcc_has_no_threads) {
    StrList command = LIST("nvcc", "--threads", "4", "-t0", "--threads=2", "-Xptxas", "-v", "k.cu");
    assert_string_equal(JOINED(listing_command(test_arena, test_rules(), command, "w")),
                        "nvcc -Xptxas -v k.cu --dryrun --keep --keep-dir w");
    assert_int_equal(listing_command(test_arena, test_rules(), LIST("nvcc", "-keep"), "w").count,
                     0);
}

TEST(cicc_is_divided_only_if_each_option_is_known) {
    const StepSettings *settings = &test_rules()->step_settings;
    Halves halves;
    Listing listing = parsed(START TRANSLATE CICC("") PTXAS FATBINARY HOST);
    assert_true(halves_of(test_arena, settings, &listing.steps.items[3], &halves));
    assert_contains(JOINED(halves.front.words), "--c++17 --nv_arch compute_90 --m64 --module_id");
    assert_string_equal(JOINED(halves.front.outputs), "w/k.ptx.bc w/k.stub.c");
    assert_contains(JOINED(halves.back.words),
                    "-arch=compute_90 -prec-div=0 -maxreg=64 w/k.ptx.bc -o w/k.ptx");

    listing = parsed(START TRANSLATE CICC("-O0") PTXAS FATBINARY HOST);
    assert_false(halves_of(test_arena, settings, &listing.steps.items[3], &halves));
}

TEST(dependency_files_merge) {
    StrList texts = LIST("k\\ 1.o: k.cu a\\ b.h \\\n c.h\n", "k\\ 1.o: k.cu d$$.h c.h\n");
    assert_string_equal(depfile_merged(test_arena, texts, NULL, true),
                        "k\\ 1.o: \\\n k.cu \\\n a\\ b.h \\\n c.h \\\n d$$.h\n"
                        "a\\ b.h:\nc.h:\nd$$.h:\n");
}

TEST(only_what_is_idle_is_lent) {
    const char *path = budget_create(test_arena, 8000, 3);
    setenv(BUDGET_VARIABLE, path, 1);
    Budget first = budget_join(), second = budget_join();
    unsetenv(BUDGET_VARIABLE);
    budget_take(&first, 1000);
    budget_take(&second, 1000);

    budget_announce(path, 20);
    assert_false(budget_borrow(&first, 1000)); /* Ninja is about to use that core */
    budget_announce(path, 2);
    assert_int_equal(budget_threads(&first), 3);
    assert_false(budget_borrow(&first, 6000));
    assert_true(budget_borrow(&first, 4500));
    assert_false(budget_borrow(&second, 1));
    assert_int_equal(budget_threads(&first), 1);
    budget_give_back(&first, 4500);
    assert_true(budget_borrow(&second, 1000));
}
