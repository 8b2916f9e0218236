#include "environment/matrix.h"

#include "base/path.h"
#include "format/sha256.h"
#include "os/fs.h"
#include "os/home.h"
#include "os/process.h"

typedef struct {
    StrList torches, pythons, cudas;
} Axes;

static bool read_axes(const Session *session, StrList texts, Axes *out) {
    Arena *arena = session->arena;
    StrList words = str_split(arena, strs_join(arena, texts, " "), " ");
    *out = (Axes){0};
    EACH (word, words) {
        StrList *axis = str_starts(*word, "torch=")    ? &out->torches
                        : str_starts(*word, "python=") ? &out->pythons
                        : str_starts(*word, "cuda=")   ? &out->cudas
                                                       : NULL;
        StrList values = str_split(arena, str_after(*word, "="), ",=");
        if (!axis || !values.count)
            return FAIL(session->diags, STATUS_USAGE, "usage",
                        .what = str_fmt(arena, "--matrix cannot take '%s'", *word),
                        .fix = "write --matrix 'torch=2.11.0,2.14.1 python=3.11,3.12 cuda=13.0'");
        strs_extend(arena, axis, values);
    }

    if (!out->torches.count)
        return FAIL(session->diags, STATUS_USAGE, "usage", .what = "--matrix names no torch",
                    .fix = "add torch=VERSION,VERSION");
    if (!out->pythons.count)
        PUSH(arena, out->pythons, session->facts->python.executable);
    if (!out->cudas.count)
        PUSH(arena, out->cudas, ""); /* the build that the index has */
    return true;
}

static const char *find_uv(const Session *session) {
    const char *uv = packages_find_uv(session->arena, session->facts->python.executable);
    if (uv)
        return uv;

    const char *folder = packages_private(session->client, "uv", session->diags);
    return folder ? path_join(session->arena, folder, "bin/uv") : NULL;
}

/* The environment is ours, so the user's constraints on torch do not bind it. */
static bool fill_environment(const Session *session, const char *python, const char *folder,
                             StrList requirements, const char *title) {
    Arena *arena = session->arena;
    PackageClient client = {.python = path_join(arena, folder, "bin/python"),
                            .uv = find_uv(session),
                            .found = true,
                            .offline = session->settings.offline};
    if (!client.uv)
        return false;

    Outcome made = {.ok = true};
    if (!fs_exists(client.python)) {
        StrList words = STRS(arena, client.uv, "venv", "--clear", "--no-project", "--python",
                             python, folder, client.offline ? "--offline" : NULL);
        made = process_run(arena, &(Command){.argv = words});
    }
    Diagnostics failure = diag_attempt(session->diags);
    if (made.ok && packages_install_private(&client, NULL, requirements, title, &failure))
        return true;

    return FAIL(session->diags, STATUS_NO_TOOLCHAIN, "matrix",
                .what = str_fmt(arena, "uv could not make an environment with %s", title),
                .why = made.ok ? failure.problems.items->why : outcome_reason(arena, &made),
                .fix = "take that pair out of --matrix, or correct what uv reports");
}

/* Its Python, or NULL. It is kept for the next time. */
static const char *environment_for(const Session *session, const char *python, const char *torch,
                                   const char *cuda) {
    Arena *arena = session->arena;
    const char *title = str_fmt(arena, "Python %s and torch %s%s%s", python, torch,
                                *cuda ? " for CUDA " : "", cuda);
    const char *folder = home_in(arena, HOME_MATRIX, short_hash(arena, title));
    const char *program = path_join(arena, folder, "bin/python");
    const char *backend =
        str_eq(cuda, "cpu") ? cuda : str_fmt(arena, "cu%s", str_replace(arena, cuda, ".", ""));
    StrList install = STRS(arena, "numpy", "setuptools",
                           str_fmt(arena, "torch==%s%s", torch,
                                   str_glob(torch, "*.*.*") || str_has(torch, "+") ? "" : ".*"),
                           *cuda ? str_fmt(arena, "--torch-backend=%s", backend) : NULL);

    SAY(session->diags, LEVEL_NOTE, "for %s", title);
    int lock = fs_lock(str_fmt(arena, "%s.lock", folder), session->diags);
    bool ready = lock >= 0 && fill_environment(session, python, folder, install, title);
    fs_unlock(lock);
    return ready ? program : NULL;
}

static const char *page_of(Arena *arena, PairList links) {
    Buffer page = {.arena = arena};
    buffer_add(&page, "<!DOCTYPE html>\n<html><body>\n");
    EACH (link, links)
        buffer_fmt(&page, "<a href=\"%s\">%s</a><br>\n", str_replace(arena, link->key, "+", "%2B"),
                   link->value);
    buffer_add(&page, "</body></html>\n");
    return page.text;
}

/* As PEP 503 lays it out, with all wheels that the folder holds by now. */
static bool write_index(const char *root, Diagnostics *diags) {
    Arena *arena = diags->arena;
    StrList names = fs_list(arena, root);
    PairList projects = {0};
    EACH (name, names) {
        StrList wheels = fs_glob(arena, path_join(arena, root, *name), "*.whl");
        PairList links = {0};
        EACH (wheel, wheels) {
            const char *file = path_name(*wheel);
            Digest digest;
            if (!sha256_file(*wheel, &digest))
                return fs_fail(diags, "read", *wheel);
            if (!str_glob(file, "*[!A-Za-z0-9._+!-]*"))
                PUSH(
                    arena, links,
                    (Pair){str_fmt(arena, "%s#sha256=%s", file, digest_hex(arena, &digest)), file});
        }
        if (!links.count || str_glob(*name, "*[!a-z0-9-]*"))
            continue;
        PUSH(arena, projects, (Pair){str_fmt(arena, "%s/", *name), *name});
        if (!fs_write(str_fmt(arena, "%s/%s/index.html", root, *name), page_of(arena, links),
                      diags))
            return false;
    }
    return fs_write(path_join(arena, root, "index.html"), page_of(arena, projects), diags);
}

static bool build_cell(const Session *session, const char *python, RequestList requests,
                       MatrixCells *out) {
    Settings settings = session->settings;
    settings.python = python;
    MatrixCell cell;
    if (!python || !session_open(settings, &cell.session, session->diags) ||
        !build_all(&cell.session, requests, GOAL_DELIVER, &cell.builds))
        return false;
    PUSH(session->arena, *out, cell);
    return write_index(requests.items[0].wheel_dir, session->diags);
}

bool matrix_build(const Session *session, StrList texts, RequestList requests, MatrixCells *out) {
    Axes axes;
    *out = (MatrixCells){0};
    if (!session_probe(session) || !read_axes(session, texts, &axes))
        return false;
    EACH (request, requests) {
        request->for_index = request->no_prebuilt = true;
        request->for_one_cuda = !str_empty(axes.cudas.items[0]);
    }

    EACH (cuda, axes.cudas)
        EACH (torch, axes.torches)
            EACH (python, axes.pythons)
                if (!build_cell(session, environment_for(session, *python, *torch, *cuda), requests,
                                out))
                    return false;
    return true;
}
