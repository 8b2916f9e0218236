#include "source/fetch.h"

#include "base/path.h"
#include "format/sha256.h"
#include "os/fs.h"
#include "os/home.h"
#include "os/http.h"
#include "os/process.h"

typedef struct {
    Arena *arena;
    const FetchSettings *settings;
    const char *url;
    const char *shown;  /* the address without credentials, which is all that is stored */
    const char *mirror; /* a bare clone */
    Diagnostics *diags;
} Repository;

static StrList requirement_files(Arena *arena) {
    return STRS(arena, "extbuild.yaml", "requirements.txt", "requirements/requirements.txt",
                "pyproject.toml", "setup.cfg", "setup.py");
}

static Outcome git(Arena *arena, const char *folder, StrList arguments) {
    Command command = {.argv = strs_concat(arena, STRS(arena, "git", "-C", folder), arguments)};
    /* A git hook exports these, and they would outrank -C. */
    PUSH(arena, command.env, (Pair){"GIT_DIR", NULL});
    PUSH(arena, command.env, (Pair){"GIT_WORK_TREE", NULL});
    PUSH(arena, command.env, (Pair){"GIT_INDEX_FILE", NULL});
    PUSH(arena, command.env, (Pair){"GIT_HTTP_LOW_SPEED_LIMIT", "1"});
    PUSH(arena, command.env,
         (Pair){"GIT_HTTP_LOW_SPEED_TIME", str_fmt(arena, "%d", 4 * http_stall_seconds())});
    return process_run(arena, &command);
}

/* What git printed, or NULL when it failed or printed nothing. */
static const char *git_answer(Arena *arena, const char *folder, StrList arguments) {
    Outcome outcome = git(arena, folder, arguments);
    return outcome.ok ? str_or(str_trim(arena, outcome.output), NULL) : NULL;
}

static bool git_must(const Repository *repository, const char *folder, StrList arguments) {
    Arena *arena = repository->arena;
    Outcome outcome = git(arena, folder, arguments);
    return outcome.ok ||
           FAIL(repository->diags, STATUS_FAILED, "git",
                .what = str_fmt(arena, "cannot get %s with git", repository->shown),
                .why = url_redact(arena, outcome_reason(arena, &outcome)),
                .fix = fs_which(arena, "git") ? "check the address and the network; or clone it "
                                                "yourself and give the folder"
                                              : "install git");
}

static const char *commit_of(Arena *arena, const char *folder, const char *ref) {
    return *ref == '-' ? NULL
                       : git_answer(arena, folder,
                                    STRS(arena, "rev-parse", "--verify", "--quiet",
                                         str_fmt(arena, "%s^{commit}", ref)));
}

bool git_has_ref(Arena *arena, const char *clone, const char *ref) {
    return fs_has(arena, clone, ".git") && commit_of(arena, clone, ref);
}

const char *git_origin(Arena *arena, const char *clone) {
    return fs_has(arena, clone, ".git")
               ? git_answer(arena, clone, STRS(arena, "config", "remote.origin.url"))
               : NULL;
}

/* We hold the mirror, so any lock of git's own is from a run that was killed. */
static bool remove_stale_locks(const Repository *repository) {
    StrList files = fs_walk(repository->arena, repository->mirror);
    EACH (file, files)
        if (str_ends(*file, ".lock") &&
            !fs_remove(path_join(repository->arena, repository->mirror, *file), repository->diags))
            return false;
    return true;
}

static bool update_mirror(const Repository *repository) {
    Arena *arena = repository->arena;
    bool cloned = fs_is_folder(repository->mirror);
    if (repository->settings->offline && *repository->url != '/')
        return cloned ||
               FAIL(repository->diags, STATUS_FAILED, "offline",
                    .what = str_fmt(arena, "%s has not been cloned yet", repository->shown),
                    .fix = "drop --offline, or give the folder of a clone");
    if (cloned)
        return remove_stale_locks(repository) &&
               git_must(repository, repository->mirror,
                        STRS(arena, "fetch", "--quiet", "--prune", "--", repository->url,
                             "+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"));
    SAY(repository->diags, LEVEL_NOTE, "cloning %s", repository->shown);
    const char *partial = fs_temporary_name(arena, repository->mirror);
    return fs_remove(partial, repository->diags) &&
           git_must(repository, "/",
                    STRS(arena, "clone", "--quiet", "--bare", "--", repository->url, partial)) &&
           git_must(repository, partial,
                    STRS(arena, "remote", "set-url", "origin", repository->shown)) &&
           fs_rename(partial, repository->mirror, repository->diags);
}

static const char *file_at(const Repository *repository, const char *commit, const char *file) {
    Arena *arena = repository->arena;
    return git_answer(arena, repository->mirror,
                      STRS(arena, "cat-file", "blob", str_fmt(arena, "%s:%s", commit, file)));
}

/* The answer has the `range` of torch that the commit states, and whether it `admits` ours. */
static bool read_torch_range(const Repository *repository, const char *commit, Node *answer) {
    Arena *arena = repository->arena;
    Node request = node_map();
    node_set(arena, &request, "repository", node_text(repository->mirror));
    node_set(arena, &request, "commit", node_text(commit));
    node_set(arena, &request, "files", node_texts(arena, requirement_files(arena)));
    node_set(arena, &request, "torch", node_text(repository->settings->torch_version));
    return packages_ask(repository->settings->client, "torch_range.py", request, answer,
                        repository->diags);
}

/* The last commit before the requirements of `commit` were last touched, or NULL. */
static const char *before_these_requirements(const Repository *repository, const char *commit) {
    Arena *arena = repository->arena;
    const char *changed =
        git_answer(arena, repository->mirror,
                   strs_concat(arena, STRS(arena, "rev-list", "--first-parent", "-1", commit, "--"),
                               requirement_files(arena)));
    const char *before =
        changed ? commit_of(arena, repository->mirror, str_fmt(arena, "%s^", changed)) : NULL;
    return before && (file_at(repository, before, "setup.py") ||
                      file_at(repository, before, "extbuild.yaml"))
               ? before
               : NULL;
}

static const char *newest_admitting(const Repository *repository, const char *head) {
    Arena *arena = repository->arena;
    const char *torch = repository->settings->torch_version, *newest_range = NULL;
    for (const char *commit = head; commit;
         commit = before_these_requirements(repository, commit)) {
        Node stated;
        if (!read_torch_range(repository, commit, &stated))
            return NULL;
        const char *range = node_get_text(&stated, "range");
        if (commit == head)
            newest_range = range;
        if (!node_get_bool(&stated, "admits"))
            continue;

        if (commit == head)
            SAY(repository->diags, LEVEL_NOTE, "taking the newest revision, %.10s", commit);
        else
            SAY(repository->diags, LEVEL_NOTE,
                "taking revision %.10s, the newest that admits torch %s: it %s %s, and the newest "
                "of all needs %s",
                commit, torch, *range ? "needs torch" : "names no", str_or(range, "version"),
                newest_range);
        return commit;
    }
    FAIL(repository->diags, STATUS_NO_TOOLCHAIN, "revision",
         .what = str_fmt(arena, "no revision of %s admits torch %s", repository->shown, torch),
         .why = str_fmt(arena, "the newest needs torch %s", newest_range),
         .fix = "add @REF to build a revision all the same, or change torch");
    return NULL;
}

static const char *choose_commit(const Repository *repository, const char *ref) {
    Arena *arena = repository->arena;
    const char *commit = commit_of(arena, repository->mirror, str_or(ref, "HEAD"));
    if (!commit && str_glob(ref, "[0-9]*.*")) /* how most projects tag a version */
        commit = commit_of(arena, repository->mirror, str_fmt(arena, "v%s", ref));
    if (!commit)
        FAIL(repository->diags, STATUS_USAGE, "revision",
             .what =
                 str_fmt(arena, "%s has no revision '%s'", repository->shown, str_or(ref, "HEAD")),
             .fix = "put a branch, a tag or a commit after the @");
    return commit && !ref ? newest_admitting(repository, commit) : commit;
}

static bool check_out(const Repository *repository, const char *commit, const char *folder) {
    Arena *arena = repository->arena;
    if (fs_is_folder(folder))
        return true;
    const char *partial = fs_temporary_name(arena, folder);
    bool ok =
        fs_remove(partial, repository->diags) &&
        git_must(
            repository, "/",
            STRS(arena, "clone", "--quiet", "--no-checkout", "--", repository->mirror, partial)) &&
        git_must(repository, partial, STRS(arena, "checkout", "--quiet", "--detach", commit)) &&
        git_must(repository, partial,
                 STRS(arena, "remote", "set-url", "origin", repository->shown));
    if (ok && fs_has(arena, partial, ".gitmodules"))
        ok = repository->settings->offline
                 ? FAIL(repository->diags, STATUS_FAILED, "offline",
                        .what = str_fmt(arena, "the submodules of %s have not been cloned yet",
                                        repository->shown),
                        .fix = "drop --offline")
                 : git_must(repository, partial,
                            STRS(arena, "submodule", "update", "--quiet", "--init", "--recursive"));
    if (!ok)
        fs_remove(partial, repository->diags);
    return ok && fs_rename(partial, folder, repository->diags);
}

const char *fetch_git(const FetchSettings *settings, const char *url, const char *ref,
                      const char **commit, Diagnostics *diags) {
    Arena *arena = diags->arena;
    const char *shown = str_starts(url, "http") ? url_redact(arena, url) : url;
    Repository repository = {
        arena, settings, url, shown, home_in(arena, HOME_GIT, short_hash(arena, shown)), diags};
    int lock = fs_lock(str_fmt(arena, "%s.lock", repository.mirror), diags);
    *commit = lock >= 0 && update_mirror(&repository) ? choose_commit(&repository, ref) : NULL;
    const char *name = str_replace(arena, path_name(path_normal(arena, shown)), ".git", "");
    const char *folder = *commit
                             ? home_in(arena, HOME_SOURCES,
                                       str_fmt(arena, "%.16s/%s", *commit, str_or(name, "source")))
                             : NULL;
    bool ready = folder && check_out(&repository, *commit, folder);
    fs_unlock(lock);
    return ready ? folder : NULL;
}
