#include "foreign/derive.h"

#include "base/path.h"
#include "foreign/capture.h"
#include "foreign/cuda_view.h"
#include "foreign/stand_in.h"
#include "format/log.h"
#include "os/fs.h"
#include "rules/causes.h"
#include "source/tree.h"

#include <stdlib.h>

static bool check_answer(const Capture *capture, const Node *answer, size_t wheels,
                         Diagnostics *diags) {
    Arena *arena = capture->arena;
    Location where = {path_join(arena, capture->derivation->original, "setup.py"),
                      str_int(node_get_text(answer, "line"))};
    const char *missing = node_get_text(answer, "missing_module");
    if (node_get(answer, "own_build") || (!node_get(answer, "error") && wheels == 1))
        return true;

    const Derivation *derivation = capture->derivation;
    const char *log = str_or(fs_read(arena, capture_log(capture), NULL), "");
    const char *error = str_or(node_get_text(answer, "error"), "it ended without making a package");
    Complaints complaints =
        complaints_in(arena, derivation->rules, derivation->own_setting.count ? log : error);
    Explanation known =
        explain_complaints(arena, derivation->rules, &complaints,
                           toolchain_versions(arena, derivation->facts, derivation->toolchain));
    if (derivation->own_setting.count)
        return FAIL(diags, STATUS_FAILED, "own-build", .what = "the project's own build failed",
                    .why = str_fmt(arena, "%s\n%s\nfull log: %s", log_first_error(arena, log),
                                   str_or(known.cause, ""), capture_log(capture)),
                    .fix = str_or(known.fix, "correct that and run again"));

    const char *fix = str_fmt(arena, "its whole output is in %s", capture_log(capture));
    if (known.fix)
        fix = known.fix;
    else if (missing)
        fix = str_fmt(arena, "install the package that provides '%s'", missing);
    EACH (feature, derivation->selection->features)
        if ((*feature)->hint && strs_has((*feature)->imports, missing))
            fix = str_fmt(arena, "leave out --%s, or see to this: %s", (*feature)->name,
                          (*feature)->hint);
    return FAIL(diags, STATUS_FAILED, "setup-py", .where = where, .fix = fix,
                .what = "the project's setup.py failed",
                .why = str_fmt(arena, "%s\n%s", str_trim(arena, error), str_or(known.cause, "")));
}

/* What extbuild sets itself follows from the recipe and the toolchain. */
static StrList users_variables(const Capture *capture, const Node *answer) {
    StrList read = node_get_texts(capture->arena, answer, "variables"), names = {0};
    PairList ours = capture_environment(capture);
    EACH (name, read)
        if (!pairs_get(ours, *name))
            PUSH(capture->arena, names, *name);
    return names;
}

static bool capture_modules(Capture *capture, Derived *out, Diagnostics *diags) {
    Arena *arena = capture->arena;
    Node answer;
    *out = (Derived){0};
    if (!capture_run(capture, &answer, diags))
        return false;

    const char *error = str_or(node_get_text(&answer, "error"), ""),
               *cuda = capture->derivation->facts->torch.cuda;
    bool names_cuda = cuda && str_has(error, cuda);
    out->trouble = (SetupTrouble){
        names_cuda || strcasestr(error, "cuda") || strcasestr(error, "nvcc"), names_cuda,
        str_has(error, "FileNotFoundError") || str_glob(error, "*[!A-Za-z]git[!A-Za-z]*")};
    capture->asked_for_gpu = node_get_bool(&answer, "asked_for_gpu");
    StrList wheels = fs_glob(arena, capture_wheel_folder(capture), "*.whl");
    if (!check_answer(capture, &answer, wheels.count, diags))
        return false;
    *out = (Derived){.wheel = wheels.count ? wheels.items[0] : NULL,
                     .own_build = node_get_text(&answer, "own_build"),
                     .notes = node_get_texts(arena, &answer, "notes"),
                     .declared = node_get_texts(arena, &answer, "declared"),
                     .sourceless = node_get_texts(arena, &answer, "sourceless"),
                     .setup_py = capture->setup_py,
                     .variables = users_variables(capture, &answer),
                     .imports = node_get_texts(arena, &answer, "imports"),
                     .helpers = capture->helpers,
                     .reads = path_join(arena, capture_records(capture), READS_FILE),
                     .package_root = node_get_text(&answer, "package_root")};
    EACH (repair, capture->repairs)
        PUSH(arena, out->repairs, (*repair)->says);
    EACH (item, node_get(&answer, "modules")->children) {
        Module module = {0};
        if (!schema_read(arena, &module_schema, item, &module, diags))
            return false;
        module.where = (Location){path_join(arena, capture->derivation->original, "setup.py"), 0};
        module.derived = true;
        module.changes = node_get_texts(arena, &answer, "changes");
        PUSH(arena, out->modules, module);
    }
    return true;
}

/* Some projects drop their kernels, or refuse to run, when they see no GPU. What an own build would
 * drop cannot be known beforehand. */
static bool may_need_to_see_gpu(const Capture *capture, bool captured, const Derived *derived) {
    const Derivation *derivation = capture->derivation;
    if (!capture->asked_for_gpu || !derivation->toolchain->toolkit ||
        str_eq(getenv("FORCE_CUDA"), "0"))
        return false;
    if (!captured)
        return true;
    if (derived->own_build && derivation->facts->driver.gpus.count)
        return false;
    return !modules_need_cuda(derived->modules) &&
           tree_offers_cuda(capture->arena, derivation->original);
}

static void report_shown_gpus(const Capture *capture, Derived *derived, Diagnostics *diags) {
    Arena *arena = capture->arena;
    const char *change = str_fmt(arena, "setup.py asks for a GPU, so it was shown an sm_%s",
                                 strs_join(arena, capture_shown_gpus(capture), " and an sm_"));
    derived->shown_gpu = true;
    EACH (module, derived->modules)
        PUSH(arena, module->changes, change);
    if (derived->own_build)
        diag_say(diags, LEVEL_NOTE, change);
}

static bool choose_cuda_home(Capture *capture, Diagnostics *diags) {
    const Derivation *derivation = capture->derivation;
    const Toolkit *toolkit = derivation->toolchain->toolkit;
    capture->cuda_home = toolkit ? toolkit->root : NULL;
    if (!toolkit ||
        (!toolkit->to_fetch && fs_is_program(toolkit->nvcc) && !derivation->claimed_cuda))
        return true;
    capture->cuda_home = path_join(capture->arena, derivation->work, "cuda-view");
    return cuda_view_write(toolkit, str_or(derivation->claimed_cuda, toolkit->version),
                           capture->cuda_home, diags);
}

/* What the other run asked about helped to decide which run counts. */
static void add_inputs_of(Arena *arena, const Derived *other, Derived *derived) {
    EACH (name, other->variables)
        strs_add_new(arena, &derived->variables, *name);
    EACH (name, other->imports)
        strs_add_new(arena, &derived->imports, *name);
}

bool derive_modules(Arena *arena, const Derivation *derivation, Derived *out, Diagnostics *diags) {
    Capture capture = {arena, derivation,
                       .setup_py = capture_inputs(arena, derivation, (StrList){0})};
    if (!choose_cuda_home(&capture, diags) || !fs_empty_folder(capture_records(&capture), diags))
        return false;
    Diagnostics plain = diag_attempt(diags), shown = diag_attempt(diags);
    bool captured = capture_modules(&capture, out, &plain);
    if (!may_need_to_see_gpu(&capture, captured, out))
        return captured || diag_adopt(diags, &plain);
    Derived with_gpu;
    capture.show_gpu = true;
    if (capture_modules(&capture, &with_gpu, &shown) &&
        (!captured || with_gpu.own_build || modules_need_cuda(with_gpu.modules))) {
        add_inputs_of(arena, out, &with_gpu);
        *out = with_gpu;
        report_shown_gpus(&capture, out, diags);
        return true;
    }
    capture.show_gpu = false; /* the copy has to hold what the first run generated */
    if (!captured)
        return diag_adopt(diags, &plain);
    captured = capture_modules(&capture, out, diags);
    add_inputs_of(arena, &with_gpu, out);
    return captured;
}

const char *derive_wheel_address(Arena *arena, const Derivation *derivation, Diagnostics *diags) {
    Capture capture = {arena, derivation, .only_wheel_address = true,
                       .setup_py = capture_inputs(arena, derivation, (StrList){0})};
    Node answer;
    bool ran = choose_cuda_home(&capture, diags) &&
               fs_empty_folder(capture_records(&capture), diags) &&
               capture_run(&capture, &answer, diags);
    return ran ? node_get_text(&answer, "wheel_address") : NULL;
}

static Capture own_capture(Arena *arena, const Derivation *derivation) {
    return (Capture){arena, derivation, .setup_py = capture_inputs(arena, derivation, (StrList){0}),
                     .cuda_home = pairs_get(derivation->own_setting, "CUDA_HOME")};
}

bool derive_own_helpers(Arena *arena, const Derivation *derivation, StrList *dependencies,
                        Diagnostics *diags) {
    Capture capture = own_capture(arena, derivation);
    capture.only_helpers = true;
    Node answer;
    if (!fs_empty_folder(capture_records(&capture), diags) ||
        !capture_run(&capture, &answer, diags))
        return false;
    *dependencies = node_get_texts(arena, &answer, "dependencies");
    return check_answer(&capture, &answer, 1, diags);
}

bool derive_by_own_build(Arena *arena, const Derivation *derivation, Derived *out,
                         Diagnostics *diags) {
    Capture capture = own_capture(arena, derivation);
    Derived captured = *out;
    capture.show_gpu = captured.shown_gpu;
    if (!fs_empty_folder(capture_records(&capture), diags) ||
        !capture_modules(&capture, out, diags))
        return false;
    out->own_build = captured.own_build;
    EACH (note, out->notes)
        if (!strs_has(captured.notes, *note))
            diag_say(diags, LEVEL_NOTE, *note);
    return true;
}
