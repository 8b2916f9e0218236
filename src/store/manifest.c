/* In the text, each input is a line "KIND STATE STAMP NAME", and the last line is "end". */
#include "store/manifest.h"

#include "base/path.h"
#include "format/sha256.h"
#include "os/assets.h"
#include "os/fs.h"
#include "os/process.h"
#include "os/python.h"
#include "store/variables.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define NO_STAMP "-"
#define SUPPLIED "supplied:"

Surroundings surroundings_of_files(Arena *arena, const InputSettings *settings) {
    return (Surroundings){.arena = arena,
                          .settings = settings,
                          .states.arena = arena,
                          .installed.files.arena = arena};
}

Surroundings surroundings_of(const Key *key, const Facts *facts, const Rules *rules,
                             const char *source) {
    Arena *arena = key->arena;
    Surroundings here = surroundings_of_files(arena, &rules->input_settings);
    here.facts = facts;
    here.key = key;

    const struct {
        const char *label, *title, *path;
    } roots[] = {{"source:", "the source", source},
                 {"site:", "site-packages", facts->python.site_packages},
                 {"torch-site:", "torch", path_parent(arena, facts->torch.folder)},
                 {"prefix:", "the environment", facts->python.prefix},
                 {"python:", "Python", facts->python.base_prefix},
                 {NULL, "the home folder", getenv("HOME")}};
    for (size_t i = 0; i < COUNT_OF(roots); i++) {
        const char *given = roots[i].path, *title = roots[i].title;
        const char *real = fs_real(arena, str_or(given, "/"));
        if (roots[i].label)
            PUSH(arena, here.roots, (Pair){roots[i].label, real});
        PUSH(arena, here.places, (Pair){title, real});
        PUSH(arena, here.places,
             (Pair){str_fmt(arena, "%s, as given", title), fs_absolute(arena, str_or(given, "/"))});
    }
    return here;
}

const char *surroundings_path(const Surroundings *here, const char *name) {
    EACH (root, here->roots)
        if (str_starts(name, root->key))
            return path_join(here->arena, root->value, name + strlen(root->key));
    return name;
}

void surroundings_learn_modules(Surroundings *here, StrList names, StrList helpers) {
    Arena *arena = here->arena;
    if (!names.count)
        return;

    ScriptRun run = {.python = here->facts->python.executable,
                     .script = "imports.py",
                     .request = MAP_OF(arena, {"names", node_texts(arena, names)},
                                       {"helpers", node_texts(arena, helpers)})};
    Node answer = node_map();
    python_run(arena, &run, &answer, NULL, &(Diagnostics){.arena = arena});
    EACH (module, answer.children)
        map_put(&here->states, str_fmt(arena, "%c%s", INPUT_MODULE, module->key), module->text);
}

/* A hash of git's answers to each question, whose words have spaces between them. */
static const char *git_state(Arena *arena, const char *folder, StrList questions) {
    if (!fs_has(arena, folder, ".git"))
        return ABSENT;

    Buffer answers = {.arena = arena};
    EACH (question, questions) {
        const char *line = str_fmt(arena, "git --no-optional-locks %s", *question);
        Command git = {.argv = str_split(arena, line, " "), .folder = folder};
        buffer_fmt(&answers, "%s\n", process_run(arena, &git).output);
    }
    return short_hash(arena, answers.text);
}

/* These are what projects take their version from, and are the same in each clone. */
static const char *commit_state(Arena *arena, const char *folder) {
    return git_state(arena, folder,
                     STRS(arena, "describe --tags --always --long --abbrev=40",
                          "symbolic-ref --quiet HEAD", "show-ref --tags",
                          "status --porcelain -uno"));
}

StrList pattern_matches(const Surroundings *here, const char *name) {
    EACH (root, here->roots)
        if (str_starts(name, root->key))
            return fs_glob(here->arena, root->value, name + strlen(root->key));
    return fs_glob(here->arena, "", name);
}

static const char *pattern_state(const Surroundings *here, const char *name) {
    StrList matches = pattern_matches(here, name);
    EACH (path, matches)
        *path = str_or(path_below(*path, pairs_get(here->roots, "source:")), *path);
    return short_hash(here->arena, strs_join(here->arena, matches, "\n"));
}

/* A folder that holds nothing else is one too, as --wheel-dir's is. */
static bool is_run_output(const Surroundings *here, const char *path) {
    if (!fs_is_folder(path) || *fs_link_target(here->arena, path))
        return strs_any_glob(here->settings->run_outputs, path_name(path));

    StrList names = fs_list(here->arena, path);
    EACH (name, names)
        if (!is_run_output(here, path_join(here->arena, path, *name)))
            return false;
    return true;
}

StrList listed_names(const Surroundings *here, const char *name) {
    Arena *arena = here->arena;
    const char *folder = surroundings_path(here, name);
    StrList all = fs_list(arena, folder), counted = {0};
    bool is_top = str_eq(name, "source:");
    EACH (entry, all) {
        const char *path = path_join(arena, folder, *entry);
        if (str_eq(*entry, "__pycache__") || str_eq(*entry, ".git"))
            continue;
        if (!is_top || !(mirror_leaves_out(arena, *entry, path) || is_run_output(here, path)))
            PUSH(arena, counted, *entry);
    }
    return counted;
}

static const char *path_state(Surroundings *here, InputKind kind, const char *name) {
    Arena *arena = here->arena;
    const char *path = surroundings_path(here, name);
    struct stat status;
    if (lstat(path, &status) != 0)
        return ABSENT;
    if (S_ISLNK(status.st_mode))
        return short_hash(arena, fs_link_target(arena, path));
    if (kind == INPUT_FOLDER)
        return short_hash(arena, strs_join(arena, listed_names(here, name), "/"));
    if (!S_ISREG(status.st_mode))
        return "folder";
    if (kind == INPUT_PRESENCE)
        return "file";

    const char *content = NULL;
    if (kind == INPUT_FILE)
        content = content_hash_of(&here->installed, path, pairs_get(here->roots, "prefix:"));
    if (!content)
        return str_fmt(arena, "%lld", (long long)status.st_size);
    return str_fmt(arena, "%.32s%s", content, status.st_mode & S_IXUSR ? "x" : "");
}

static const char *state_of(Surroundings *here, InputKind kind, const char *name) {
    switch (kind) {
    case INPUT_FIELD:
        return str_or(pairs_get(here->key->fields, name), ABSENT);
    case INPUT_VARIABLE:
        return variables_state(here->arena, here->settings, name);
    case INPUT_PROGRAM:
        name = fs_real(here->arena, str_or(fs_which(here->arena, name), "/dev/null"));
        return path_state(here, INPUT_FILE, name);
    case INPUT_COMMIT:
        return commit_state(here->arena, surroundings_path(here, name));
    case INPUT_INDEX:
        return git_state(here->arena, surroundings_path(here, name),
                         STRS(here->arena, "ls-files --stage"));
    case INPUT_PATTERN:
        return pattern_state(here, name);
    case INPUT_PLACE:
        return short_hash(here->arena, str_or(pairs_get(here->places, name), ABSENT));
    case INPUT_PRESENCE:
    case INPUT_PATH:
    case INPUT_FOLDER:
    case INPUT_FILE:
        return path_state(here, kind, name);
    default: /* a module that Python could not be asked about */
        return NULL;
    }
}

Input input_now(Surroundings *here, InputKind kind, const char *name) {
    const char *known = str_fmt(here->arena, "%c%s", kind, name);
    Input input = {kind, name, map_get(&here->states, known), NO_STAMP};

    const char *path = surroundings_path(here, name);
    if (kind == INPUT_FILE && !input.state && reads_stamp_lasts(path))
        input.stamp = reads_stamp(here->arena, path);

    if (!input.state && (input.state = state_of(here, kind, name)))
        map_put(&here->states, known, input.state);
    return input;
}

/* One that holds takes its local state, since the other form is only for a team cache. */
static bool team_variables_hold(Input *input, Surroundings *here) {
    const char *known = str_fmt(here->arena, "team %s", input->name);
    if (!map_has(&here->states, known))
        map_put(
            &here->states, known,
            variables_team_state(here->arena, here->settings, input->name, key_hash(here->key)));
    if (!str_eq(map_get(&here->states, known), input->state))
        return false;

    *input = input_now(here, INPUT_VARIABLE, input->name);
    return true;
}

static bool input_holds(Input *input, Surroundings *here) {
    if (input->kind == INPUT_VARIABLE && is_team_state(input->state))
        return team_variables_hold(input, here);
    if (input->kind == INPUT_FILE &&
        str_eq(input->stamp, reads_stamp(here->arena, surroundings_path(here, input->name))))
        return true;

    Input now = input_now(here, input->kind, input->name);
    input->stamp = now.stamp;
    if (str_starts(input->state, SUPPLIED)) /* we would supply it again */
        return str_eq(now.state, ABSENT) || str_starts(now.state, input->state + strlen(SUPPLIED));
    return str_eq(now.state, input->state);
}

static const char *difference(const Surroundings *here, const Input *input) {
    Arena *arena = here->arena;
    const char *path = surroundings_path(here, input->name);
    switch (input->kind) {
    case INPUT_FIELD:
        return str_fmt(arena, "the key differs in %s", input->name);
    case INPUT_VARIABLE:
        return str_fmt(arena, "the variable %s has changed", input->name);
    case INPUT_MODULE:
        return str_fmt(arena, "the Python package %s has changed", input->name);
    case INPUT_PROGRAM:
        return str_fmt(arena, "PATH leads to another %s", input->name);
    case INPUT_COMMIT:
    case INPUT_INDEX:
        return str_fmt(arena, "git shows %s in another state", path);
    case INPUT_PLACE:
        return str_fmt(arena, "it holds the path of %s, which is now elsewhere",
                       str_until(arena, input->name, ","));
    case INPUT_PATTERN:
    case INPUT_FOLDER:
        return str_fmt(arena, "%s has gained or lost a file", path);
    default:
        return str_fmt(arena, "%s has %s", path,
                       str_eq(input->state, ABSENT) ? "appeared" : "changed");
    }
}

const char *manifest_objection(Manifest *manifest, Surroundings *here) {
    if (manifest->flaw)
        return manifest->flaw;

    StrList unasked = {0};
    EACH (input, manifest->inputs) {
        if (input->kind != INPUT_MODULE && !input_holds(input, here))
            return difference(here, input);
        if (input->kind == INPUT_MODULE && !input_now(here, INPUT_MODULE, input->name).state)
            PUSH(here->arena, unasked, input->name);
    }

    surroundings_learn_modules(here, unasked, (StrList){0});
    EACH (input, manifest->inputs)
        if (input->kind == INPUT_MODULE && !input_holds(input, here))
            return difference(here, input);
    return NULL;
}

void manifest_add_installed(Arena *arena, Manifest *manifest, const char *site, const char *file) {
    const char *path = path_join(arena, site, file);
    Surroundings here = surroundings_of_files(arena, NULL);
    const char *state = path_state(&here, INPUT_FILE, path);
    PUSH(arena, manifest->inputs,
         (Input){INPUT_FILE, str_fmt(arena, "site:%s", file), state, reads_stamp(arena, path)});
}

const char *manifest_render(Arena *arena, const Manifest *manifest, bool with_stamps) {
    Buffer text = {.arena = arena};
    EACH (input, manifest->inputs)
        buffer_fmt(&text, "%c %s %s %s\n", input->kind, input->state,
                   with_stamps ? input->stamp : NO_STAMP, input->name);
    buffer_add(&text, "end\n");
    return text.text;
}

Manifest manifest_parse(Arena *arena, const char *text) {
    Manifest manifest = {.flaw = "what it was built from is not on record"};
    StrList lines = str_split(arena, text, "\n");
    EACH (line, lines) {
        const char *state = str_after(*line, " ");
        const char *stamp = str_after(state, " ");
        const char *name = str_after(stamp, " ");
        if (str_eq(*line, "end"))
            manifest.flaw = NULL;
        if (!name)
            break;
        PUSH(arena, manifest.inputs,
             (Input){(InputKind)(*line)[0], name, str_until(arena, state, " "),
                     str_until(arena, stamp, " ")});
    }
    return manifest;
}
