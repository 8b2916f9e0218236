#include "build/announce.h"

#include "base/path.h"
#include "verify/contents.h"
#include "verify/linking.h"

const char *package_title(Arena *arena, const Stage *stage) {
    return strs_join(arena, STRS(arena, stage->name, stage->version), " ");
}

void announce_toolchain(const Toolchain *toolchain, Diagnostics *diags) {
    EACH (warning, toolchain->warnings)
        diag_say(diags, LEVEL_WARNING, *warning);
    if (toolchain->architectures.note)
        diag_say(diags, LEVEL_NOTE, toolchain->architectures.note);
}

void warn_of_prebuilt(const Session *session, const Artifact *artifact) {
    Arena *arena = session->arena;
    StrList files = libraries_in(arena, artifact->stage.folder), built = {0};
    EACH (module, artifact->entry.modules)
        PUSH(arena, built, module->file);

    EACH (file, files) {
        ElfFile elf;
        if (!strs_has(built, *file) &&
            elf_read(arena, path_join(arena, artifact->stage.folder, *file), &elf) &&
            (links_to_torch(session->rules, &elf) || elf_init_function(&elf)))
            SAY(session->diags, LEVEL_WARNING,
                "%s comes prebuilt and is not verified; check it with 'extbuild doctor'", *file);
    }
}

void announce_changes(StrList changes, StrList told, Diagnostics *diags) {
    EACH (change, changes)
        if (!strs_has(told, *change))
            diag_say(diags, str_starts(*change, ROUTINE_CHANGE) ? LEVEL_DETAIL : LEVEL_NOTE,
                     *change);
}

static void announce_route(const Request *request, const Recipe *recipe, const Entry *entry,
                           StrList notes, Diagnostics *diags) {
    if (entry->own_build)
        SAY(diags, LEVEL_NOTE,
            "route: the project's own build, with extbuild's toolchain, because %s",
            entry->own_build);
    else if (recipe_runs_setup_py(recipe))
        SAY(diags, LEVEL_NOTE, "route: its setup.py, with all modules compiled in one graph");
    EACH (note, notes)
        diag_say(diags, LEVEL_NOTE, *note);

    StrList unbuilt = {0};
    EACH (feature, recipe->features)
        if (!feature->on_by_default && !feature->takes_value)
            PUSH(diags->arena, unbuilt, str_fmt(diags->arena, "--%s", feature->name));
    if (unbuilt.count && !request->features.count)
        SAY(diags, LEVEL_NOTE, "left out unless you ask: %s",
            strs_join(diags->arena, unbuilt, " "));
}

void announce_choices(const Session *session, const Request *request, const Prepared *prepared,
                      const Artifact *artifact, StrList notes) {
    Arena *arena = session->arena;
    Diagnostics *diags = session->diags;
    const Torch *torch = &session->facts->torch;
    const Toolchain *toolchain = &artifact->toolchain;
    const Entry *entry = &artifact->entry;
    EACH (feature, entry->left_out)
        SAY(diags, LEVEL_NOTE, "left out %s", *feature);
    if (artifact->origin == ARTIFACT_INSTALLED) {
        SAY(diags, LEVEL_NOTE, "nothing to do: it is already installed from the same inputs");
        return;
    }

    if (entry->prebuilt) {
        SAY(diags, LEVEL_NOTE, "nothing to compile: %s for torch %s comes prebuilt from %s",
            package_title(arena, &artifact->stage), torch->version, entry->prebuilt);
        if (torch->cuda && !artifact->expected.gpus.count)
            SAY(diags, LEVEL_NOTE,
                "no GPU is visible, so name yours with --arch to have it checked");
        return;
    }

    announce_toolchain(toolchain, diags);
    if (entry->claimed_cuda && toolchain->toolkit)
        SAY(diags, LEVEL_WARNING,
            "setup.py insists on CUDA %s, which is not at hand, so it was told that %s is that "
            "version",
            entry->claimed_cuda, toolkit_title(arena, toolchain->toolkit));
    if (!torch->cuda)
        SAY(diags, LEVEL_NOTE, "torch %s is a %s build, so only CPU ops are built", torch->version,
            torch->hip ? "ROCm" : "CPU-only");
    if (prepared->cpu.note && entry->uses_cpu_level)
        diag_say(diags, LEVEL_NOTE, prepared->cpu.note);
    announce_route(request, &prepared->project.recipe, entry, notes, diags);
    if (session->settings.dry_run && artifact->stage.folder && !entry->own_build)
        warn_of_prebuilt(session, artifact);
    if (session->settings.dry_run)
        return;

    SAY(diags, LEVEL_NOTE, "%s for torch %s, with %s", package_title(arena, &artifact->stage),
        torch->version, toolchain_title(arena, toolchain));
    announce_changes(entry->changed_flags, (StrList){0}, diags);
    EACH (note, entry->repairs)
        SAY(diags, LEVEL_NOTE, "repair: %s", *note);
    if (artifact_is_reused(artifact))
        SAY(diags, LEVEL_NOTE, "nothing to compile: a wheel from the same inputs is in the %scache",
            artifact->origin == ARTIFACT_TEAM ? "team " : "");
}
