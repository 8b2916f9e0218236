#include "diagnose/remedy.h"

#include "base/path.h"
#include "base/shell.h"
#include "base/version.h"
#include "os/fs.h"
#include "os/http.h"
#include "wheel/stage.h"

static const char *project_above(Arena *arena, const char *folder) {
    for (; !str_eq(folder, "/"); folder = path_parent(arena, folder))
        if (fs_has(arena, folder, "setup.py") || fs_has(arena, folder, "extbuild.yaml"))
            return folder;
    return NULL;
}

static const char *origin_of(Arena *arena, const Distribution *distribution,
                             const AddressTable *addresses) {
    const char *url = distribution->url;
    if (distribution->commit)
        return str_fmt(arena, "git+%s@%s%s%s", url, distribution->commit,
                       distribution->subdirectory ? "#subdirectory=" : "",
                       str_or(distribution->subdirectory, ""));
    if (url && !str_ends(url, ".whl"))
        return str_starts(url, "file://") ? url_decode(arena, str_after(url, "://")) : url;
    if (distribution->editable)
        return project_above(arena, distribution->root);
    if (address_find(arena, addresses, distribution->name))
        return distribution->name;
    return str_fmt(arena, "%s==%s", distribution->name,
                   str_until(arena, distribution->version, "+"));
}

/* Each release of such a package is for one torch, so it is another release that is needed. */
static bool pins_another_torch(const Clinic *clinic, const Distribution *distribution) {
    EACH (requirement, distribution->requirements) {
        const char *pin = str_after(*requirement, "==");
        if (pin && !str_has(*requirement, ";") &&
            str_eq(requirement_name(clinic->arena, *requirement), "torch") &&
            !version_in_range(clinic->facts->torch.version, str_until(clinic->arena, pin, "+) ")))
            return true;
    }
    return false;
}

static const char *other_way(const Clinic *clinic, const Chart *chart) {
    Arena *arena = clinic->arena;
    const Distribution *distribution = chart->distribution;
    if (!distribution->version)
        return "build it again from its source: extbuild FOLDER";
    if (chart->newer_record)
        return "upgrade extbuild, and run: extbuild doctor --fix";
    if (str_eq(distribution->installer, "conda"))
        return str_fmt(arena, "conda install %s pytorch=%s", distribution->name,
                       str_until(arena, clinic->facts->torch.version, "+"));
    if (!chart->record && pins_another_torch(clinic, distribution))
        return shell_join(arena, STRS(arena, clinic->facts->python.executable, "-m", "pip",
                                      "install", "--upgrade", distribution->name,
                                      str_fmt(arena, "torch==%s", clinic->facts->torch.version)));
    return NULL;
}

Remedy remedy_for(const Clinic *clinic, const Chart *chart, const AddressTable *addresses) {
    Arena *arena = clinic->arena;
    const Distribution *distribution = chart->distribution;
    const Entry *record = chart->record;
    Remedy remedy = {.editable = distribution->editable};
    if (chart->check) {
        bool is_the_project = chart->check->without_modules;
        remedy.target = is_the_project ? origin_of(arena, distribution, addresses) : NULL;
        if (!remedy.target || (*remedy.target == '/' && !fs_exists(remedy.target)))
            remedy = (Remedy){distribution->name};
        remedy.knows_features = true;
        remedy.features = chart->check->features;
        return remedy;
    }
    remedy.instead = other_way(clinic, chart);
    if (remedy.instead)
        return remedy;
    remedy.target =
        record && record->origin ? record->origin : origin_of(arena, distribution, addresses);
    if (!remedy.target || (*remedy.target == '/' && !fs_exists(remedy.target)))
        return (Remedy){.instead = str_fmt(arena,
                                           "its source%s%s is gone; get it again, and run: "
                                           "extbuild FOLDER",
                                           remedy.target ? " at " : "", str_or(remedy.target, ""))};
    if (!record)
        return remedy;
    remedy.knows_features = true;
    remedy.features = record->features;
    remedy.options = record->options;
    remedy.settings = record->settings;
    return remedy;
}
