#include "build/environment.h"

#include "base/path.h"
#include "os/fs.h"
#include "probe/probe.h"
#include "wheel/transaction.h"

/* A library of torch that was cut short kills the probe, so this imports nothing. */
static bool ask_for_folders(const Session *session, Python *out) {
    Arena *arena = session->arena;
    const char *python =
        probe_find_python(arena, session->settings.python, &(Diagnostics){.arena = arena});
    if (!python)
        return false;

    const char *code = "import sys, sysconfig; site = sysconfig.get_path('platlib'); "
                       "print(sys.prefix, sys.base_prefix, site, sep='\\n')";
    Command command = probe_command(STRS(arena, python, "-c", code));
    command.folder = "/";
    StrList lines = str_split(arena, process_run(arena, &command).output, "\n");
    if (lines.count != 3)
        return false;

    *out = (Python){
        .prefix = lines.items[0], .base_prefix = lines.items[1], .site_packages = lines.items[2]};
    return true;
}

bool settle_environment(const Session *session) {
    Arena *arena = session->arena;
    Session look = session_attempt(session);
    Python python;
    if (session_probe(&look))
        python = session->facts->python;
    else if (!ask_for_folders(session, &python))
        return true;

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
