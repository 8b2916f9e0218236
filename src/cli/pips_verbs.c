#include "cli/pips_verbs.h"

/* From `pip --help`, `uv --help`, `uv pip --help` and `setup.py --help-commands`, and the words
 * that people expect of any package manager. */
static const struct {
    const char *words;
    const char *instead;
} verbs[] = {
    {"download", "to get all that a build needs, write: extbuild fetch TARGET"},
    {"wheel bdist-wheel bdist", "to make a wheel, write: extbuild TARGET --wheel-dir DIR"},
    {"uninstall remove", "pip or uv removes what extbuild has installed: pip uninstall NAME"},
    {"upgrade update", "for the newest release, write: extbuild --upgrade NAME"},
    {"reinstall rebuild", "write: extbuild TARGET --force-reinstall"},
    {"check debug verify", "to check the compiled packages, write: extbuild doctor"},
    {"lock", "to pin a build, write: extbuild TARGET --lock"},
    {"develop", "to build in place, write: extbuild -e FOLDER"},
    {"install build build-ext", "write the folder alone, as in: extbuild ."},
    {"clean purge", "to free the space that extbuild takes, write: extbuild cache clear"},
    {"version", "write: extbuild --version"},
    {"pip pip3 uv python python3", "to put extbuild behind it, write: extbuild run -- COMMAND ..."},
    {"freeze inspect show config search index hash completion sdist egg-info add tree export "
     "compile venv init tool publish self auth audit format workspace info",
     "run pip or uv for that"},
};

bool pips_verb_check(const char *word, Diagnostics *diags) {
    Arena *arena = diags->arena;
    const char *verb = str_canonical_name(arena, word);
    bool is_bare = !strpbrk(word, "./");
    for (size_t i = 0; is_bare && i < COUNT_OF(verbs); i++) {
        if (!strs_has(str_split(arena, verbs[i].words, " "), verb))
            continue;
        return FAIL(diags, STATUS_USAGE, "usage", .fix = verbs[i].instead,
                    .what = str_fmt(arena, "extbuild has no '%s' command here", word),
                    .why = str_fmt(arena,
                                   "nothing was fetched; a package of that name is built by "
                                   "'extbuild build %s', and a folder by 'extbuild ./%s'",
                                   word, word));
    }
    return true;
}
