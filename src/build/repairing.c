#include "build/repairing.h"

#include "base/path.h"
#include "os/demangle.h"
#include "os/document.h"
#include "os/fs.h"
#include "resolve/limits.h"

#define REPAIRS_FILE "repairs.json"

static const Field use_fields[] = {REQUIRED_FIELDS(RepairUse, repair),
                                   FIELDS(RepairUse, cause, only, caller, spared)};
static const char *const kind_names[] = {[FALLBACK_NO_REPAIRS] = "no repairs",
                                         [FALLBACK_STANDARD] = "standard",
                                         [FALLBACK_TARGETS] = "targets",
                                         [FALLBACK_OLDEST_GPU] = "oldest GPU",
                                         [FALLBACK_NO_GUARDS] = "no guards"};
static const Field fallback_fields[] = {FIELD(Fallback, kind, ENUM_OF(kind_names)),
                                        REQUIRED_FIELDS(Fallback, object, says, command),
                                        FIELDS(Fallback, module, number, guards)};
static const Field fields[] = {LIST_FIELD(Amendments, repairs, use_fields),
                               LIST_FIELD(Amendments, fallbacks, fallback_fields)};
static const Schema schema = SCHEMA(Amendments, fields);

Amendments amendments_read(Arena *arena, const char *build_folder) {
    Amendments saved;
    document_recall(arena, path_join(arena, build_folder, REPAIRS_FILE), &schema, &saved);
    return saved;
}

bool amendments_save(const Amendments *amendments, const char *build_folder, Diagnostics *diags) {
    return document_save(path_join(diags->arena, build_folder, REPAIRS_FILE), &schema, amendments,
                         diags);
}

static bool is_in_use(RepairUses uses, const char *repair, const char *only) {
    EACH (use, uses)
        if (str_eq(use->repair, repair) && str_eq(str_or(use->only, ""), str_or(only, "")))
            return true;
    return false;
}

static bool add_if_new(Arena *arena, RepairUses *uses, RepairUse use) {
    if (is_in_use(*uses, use.repair, use.only))
        return false;
    PUSH(arena, *uses, use);
    return true;
}

bool repair_unit(const Session *session, const Plan *plan, const Unit *failed, const char *output,
                 RepairUses *uses) {
    Arena *arena = session->arena;
    StrList built = {0};
    EACH (module, plan->modules)
        EACH (unit, module->units)
            if (unit != failed && fs_exists(unit->object))
                PUSH(arena, built, unit->object);

    const char *label = plan_label(plan, failed);
    Complaints complaints = complaints_in(arena, session->rules, output);
    RepairList repairs = repairs_called_for(arena, session->rules, &complaints, failed->command,
                                            unit_language(failed));
    bool added = false;
    EACH (repair, repairs) {
        const char *shown = symptom_shown(arena, &(*repair)->symptom, &complaints);
        RepairUse use = {.repair = (*repair)->name, .cause = label, .caller = failed->object};
        if (!str_has(shown, " "))
            use.cause = str_fmt(arena, "%s in %s", shown, label);

        /* The files still to come would mostly fail the same way, so they get the repair at once.
         */
        if ((*repair)->scope == SCOPE_FILE || is_in_use(*uses, use.repair, NULL))
            use.only = failed->object;
        else
            use.spared = built;
        added |= add_if_new(arena, uses, use);
    }
    return added;
}

bool repair_module(const Session *session, const Toolchain *toolchain, const char *module,
                   const char *output, RepairUses *uses) {
    Arena *arena = session->arena;
    Complaints complaints = complaints_in(arena, session->rules, output);
    bool added = false;
    EACH (repair, session->rules->repairs)
        if (repair->scope == SCOPE_MODULE && symptom_shown(arena, &repair->symptom, &complaints) &&
            tools_in_ranges(arena, &repair->when, session->facts, toolchain->compiler,
                            toolchain->toolkit))
            added |= add_if_new(arena, uses, (RepairUse){repair->name, module, module});
    return added;
}

/* The rules see the symbols that it lacks, and "needs VERSION", each as a line. */
bool repair_finding(const Session *session, const Toolchain *toolchain, const Finding *fault,
                    RepairUses *uses) {
    Arena *arena = session->arena;
    StrList lines = STRS(arena, fault->version ? str_fmt(arena, "needs %s", fault->version) : NULL);
    EACH (symbol, fault->undefined)
        PUSH(arena, lines, demangle(arena, *symbol));
    return fault->module &&
           repair_module(session, toolchain, fault->module, strs_join(arena, lines, "\n"), uses);
}
