#include "toolchain/fetched.h"

#include "base/path.h"
#include "base/version.h"
#include "format/yaml.h"
#include "os/fs.h"
#include "os/http.h"
#include "os/python.h"

#include <stdlib.h>

#define CHANNEL "conda-forge"

static const char *below_alias(Arena *arena, const char *alias) {
    return str_empty(alias) ? NULL : path_join(arena, alias, CHANNEL);
}

static const char *channel_in(Arena *arena, const char *file) {
    const char *text = fs_read(arena, file, NULL);
    Node settings;
    if (!text || !yaml_parse(arena, file, text, &settings, &(Diagnostics){.arena = arena}))
        return NULL;
    StrList mirrors = node_get_texts(arena, node_get(&settings, "mirrored_channels"), CHANNEL);
    if (mirrors.count)
        return mirrors.items[0];
    return below_alias(arena, str_or(node_get_text(node_get(&settings, "custom_channels"), CHANNEL),
                                     node_get_text(&settings, "channel_alias")));
}

/* The mirror that the user's conda or mamba would use, or else the channel's plain name. */
static const char *channel(Arena *arena) {
    const char *home = str_or(getenv("HOME"), "/");
    const char *found =
        str_or(getenv("EXTBUILD_CONDA_CHANNEL"), below_alias(arena, getenv("CONDA_CHANNEL_ALIAS")));
    StrList files = STRS(arena, getenv("CONDARC"),
                         path_join(arena, str_or(getenv("CONDA_PREFIX"), home), ".condarc"),
                         path_join(arena, home, ".mambarc"), path_join(arena, home, ".condarc"),
                         path_join(arena, home, ".config/conda/.condarc"), "/etc/conda/.condarc");
    EACH (file, files)
        found = found ? found : channel_in(arena, *file);
    return str_or(found, CHANNEL);
}

/* The target Python, or another one when that is too old for the conda client. */
static bool find_client(const Fetcher *fetcher, PackageClient *out, Diagnostics *diags) {
    Arena *arena = diags->arena;
    const char *range = fetcher->settings->conda_client_python;
    *out = *fetcher->client;
    if (version_in_range(fetcher->python_version, range))
        return true;
    StrList folders = str_split(arena, getenv("PATH"), ":");
    EACH (folder, folders) {
        const char *python = path_join(arena, *folder, "python3");
        Outcome outcome =
            process_run(arena, &(Command){.argv = STRS(arena, python, "-m", "pip", "--version")});
        if (outcome.ok && version_in_range(str_after(outcome.output, "(python "), range)) {
            *out = packages_client(arena, python, true, NULL, false);
            return true;
        }
    }
    return FAIL(diags, STATUS_NO_TOOLCHAIN, "download",
                .what =
                    str_fmt(arena, "fetching from " CHANNEL " needs a Python %s with pip", range),
                .fix = "put one on PATH as python3; the target Python can stay as it is");
}

/* conda's gcc gives everything it links a run path into its own folder, which may be deleted. */
static bool drop_run_path(const char *folder, Diagnostics *diags) {
    Arena *arena = diags->arena;
    StrList files = fs_glob(arena, folder, "lib/gcc/*/*/specs");
    EACH (file, files) {
        const char *text = str_or(fs_read(arena, *file, NULL), "");
        if (!fs_write(*file, str_replace(arena, text, str_fmt(arena, "-rpath %s/lib", folder), ""),
                      diags))
            return false;
    }
    return true;
}

/* conda takes /t/TOKEN/ for a token wherever it stands in a channel's path. */
static void learn_secrets(Arena *arena, const char *channel) {
    const char *token = str_after(channel, "/t/");
    if (token)
        secrets_learn(str_fmt(arena, "TOKEN=%s", str_until(arena, token, "/")));
    secrets_learn(channel);
}

bool fetch_from_conda(const Fetcher *fetcher, const Offer *offer, const char *folder,
                      Diagnostics *diags) {
    Arena *arena = diags->arena;
    PackageClient client;
    if (!find_client(fetcher, &client, diags))
        return false;
    const char *library = packages_private(&client, fetcher->settings->conda_client, diags);
    if (!library)
        return false;

    const char *cache = path_join(arena, folder, ".cache"), *from = channel(arena);
    learn_secrets(arena, from);
    Node request = MAP_OF(arena, {"client", node_text(library)}, {"channel", node_text(from)},
                          {"packages", node_texts(arena, offer->packages)},
                          {"only_named", node_bool(offer->row->headers.count > 0)},
                          {"folder", node_text(folder)}, {"cache", node_text(cache)});
    Node answer;
    if (!python_run(arena, &(ScriptRun){client.python, "conda.py", request}, &answer, NULL, diags))
        return false;

    const char *error = node_get_text(&answer, "error");
    if (!error)
        return fs_remove(cache, diags) && drop_run_path(folder, diags);
    return FAIL(diags, STATUS_NO_TOOLCHAIN, "download",
                .what = str_fmt(arena, "cannot fetch %s from %s", offer->name, from),
                .why = str_until(arena, error, "\n"),
                .fix = "check the network, or name a mirror in EXTBUILD_CONDA_CHANNEL");
}
