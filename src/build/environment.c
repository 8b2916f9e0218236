#include "build/environment.h"

#include "base/path.h"
#include "os/fs.h"
#include "probe/probe.h"
#include "wheel/transaction.h"

bool settle_environment(const Session *session) {
    Arena *arena = session->arena;
    Session look = session_attempt(session);
    if (!session_probe(&look))
        return true;

    Python python = session->facts->python;
    if (!transaction_is_pending(arena, &python))
        return true;

    if (!transaction_settle(&python, session->diags))
        return false;
    session_probe_again(&look);
    return true;
}

Snapshot snapshot_take(const Session *session) {
    const char *site = session->facts->python.site_packages;
    if (!site)
        return (Snapshot){0};

    Layout layout = layout_of(session->arena, site);
    return snapshot_of(session->arena, &layout);
}

const char *torch_stamp(const Session *session) {
    const char *folder = session->facts->torch.folder;
    if (!folder)
        return "none";
    return fs_stamp(session->arena, path_join(session->arena, folder, "version.py"));
}
