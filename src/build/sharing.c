#include "build/sharing.h"

#include "base/version.h"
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

    /* An installer tells the wheels of one index apart by what they require. It prefers the one
     * for the latest torch, whose stable ABI may have functions that an earlier torch lacks. */
    bool needs_pin = label_binds_to_torch(&artifact->verification) || request->for_one_cuda;
    if (!needs_pin && request->for_index) {
        const char *release = version_major_minor(arena, torch->version);
        return stage_add_requirement(stage, str_fmt(arena, "torch>=%s", release), session->diags);
    }
    if (!needs_pin)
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
