#include "verify/early_python.h"

#include "base/path.h"
#include "format/json.h"
#include "os/fs.h"
#include "os/python.h"
#include "wheel/journal.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

enum { OURS, THEIRS };

typedef struct {
    Arena *arena;
    const Facts *facts;
    const char *work, *answer_file;
    int sockets[2];
} Launch;

/* The folder's own time will not do, since a transaction's journal changes it. */
static const char *environment_stamp(Arena *arena, const Facts *facts) {
    const char *site = facts->python.site_packages;
    StrList names = fs_list(arena, site), stamps = {0};
    EACH (name, names)
        if (!str_eq(*name, JOURNAL_FOLDER) && !str_eq(*name, "__pycache__"))
            STRS_ADD(arena, &stamps, *name, fs_stamp(arena, path_join(arena, site, *name)));
    return strs_join(arena, stamps, "\n");
}

static void run_trials(void *context) {
    const Launch *launch = context;
    Arena *arena = launch->arena;
    close(launch->sockets[OURS]);
    fcntl(launch->sockets[THEIRS], F_SETFD, 0);

    ScriptRun run = {.python = launch->facts->python.executable,
                     .script = "trial.py",
                     .request =
                         MAP_OF(arena, {"later", node_number(arena, launch->sockets[THEIRS])}),
                     .folder = launch->work};
    Diagnostics ignored = {.arena = arena};
    Node answer;
    if (python_run(arena, &run, &answer, NULL, &ignored))
        fs_write(launch->answer_file, json_render(arena, &answer), &ignored);
}

EarlyPython early_python_start(Arena *arena, const Facts *facts, const char *work) {
    Launch launch = {.arena = arena,
                     .facts = facts,
                     .work = work,
                     .answer_file = path_join(arena, work, "trials.json")};
    unlink(launch.answer_file);
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, launch.sockets) != 0)
        return (EarlyPython){0};

    EarlyPython early = {.requests = launch.sockets[OURS],
                         .stamp = environment_stamp(arena, facts),
                         .answer_file = launch.answer_file};
    early.pid = process_background(run_trials, &launch);
    close(launch.sockets[THEIRS]);
    return early;
}

bool early_python_ask(Arena *arena, EarlyPython *early, const Facts *facts, const Node *request,
                      Node *answer) {
    if (!early || !early->pid)
        return false;

    bool is_current = str_eq(early->stamp, environment_stamp(arena, facts));
    if (!is_current || !process_send_line(arena, early->requests, json_render(arena, request))) {
        early_python_end(early);
        return false;
    }

    process_await(&early->pid, false);
    close(early->requests);
    const char *text = fs_read(arena, early->answer_file, NULL);
    return text && json_parse(arena, "trial.py", text, answer, &(Diagnostics){.arena = arena});
}

void early_python_end(EarlyPython *early) {
    if (!early->pid)
        return;
    process_await(&early->pid, true);
    close(early->requests);
}
