/* release.py has the user's installer choose and download, so that all its settings apply. */
#include "source/fetch.h"

#include "os/home.h"
#include "source/repository.h"

const char *fetch_release(const FetchSettings *settings, const char *requirement,
                          const char **pinned, Diagnostics *diags) {
    Arena *arena = diags->arena;
    const PackageClient *client = settings->client;
    PairList installed;
    if (!packages_available(client, diags) || !packages_installed(client, &installed, diags))
        return NULL;

    Node request = node_map(), answer = node_map();
    node_set(arena, &request, "requirement", node_text(requirement));
    node_set(arena, &request, "installed", node_pairs(arena, installed));
    node_set(arena, &request, "python_version", node_text(settings->python_version));
    node_set(arena, &request, "upgrade", node_bool(settings->upgrade));
    node_set(arena, &request, "uv", node_text(client->uv));
    node_set(arena, &request, "offline", node_bool(settings->offline));
    node_set(arena, &request, "downloads", node_text(home_part(arena, HOME_DOWNLOADS)));
    if (!packages_ask(client, "release.py", request, &answer, diags)) {
        const char *metadata = node_get_text(node_get(&answer, "refusal"), "metadata");
        const char *command = repository_command(arena, metadata);
        if (command)
            diags->problems.items[diags->problems.count - 1].fix =
                str_fmt(arena, "build it from the repository that its wheel names: %s", command);
        return NULL;
    }

    *pinned = node_get_text(&answer, "release");
    return fetch_archive_file(node_get_text(&answer, "archive"), NULL, diags);
}
