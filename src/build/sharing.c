#include "build/sharing.h"

#include "build/label.h"

static const char *local_version(Arena *arena, const Torch *torch) {
    const char *cuda = "cpu";
    if (torch->cuda)
        cuda = str_fmt(arena, "cu%s", str_replace(arena, torch->cuda, ".", ""));
    return str_fmt(arena, "torch%s.%s", str_until(arena, torch->version, "+"), cuda);
}

bool sharing_label(const Session *session, const Request *request, const Artifact *artifact,
                   Stage *stage) {
    Arena *arena = session->arena;
    const Torch *torch = &session->facts->torch;
    if (!stage_add_local_version(stage, local_version(arena, torch), session->diags))
        return false;

    /* An installer tells the wheels of one index apart by their pins, so there each has one. */
    if (!request->for_index && !label_binds_to_torch(&artifact->verification))
        return true;

    /* Installers go by torch's metadata, whose version need not be torch.__version__. */
    PairList installed;
    if (!packages_installed(session->client, &installed, session->diags))
        return false;
    const char *version = str_or(pairs_get(installed, "torch"), torch->version);

    /* One build of torch is 2.14.1 on one index, and 2.14.1+cu130 on another. */
    if (!request->for_index)
        version = str_until(arena, version, "+");
    return stage_add_requirement(stage, str_fmt(arena, "torch==%s", version), session->diags);
}
