/* Importing torch takes seconds, so what an interpreter said of itself is kept in the memo,
 * for as long as the files and variables behind it stay as they are. */
#include "probe/probe.h"

#include "base/embedded.h"
#include "base/path.h"
#include "format/sha256.h"
#include "os/fs.h"
#include "os/memo.h"

#include <stdlib.h>

typedef struct {
    const char *stamps;
    Facts facts;
} KeptFacts;

static const Field kept_fields[] = {
    REQUIRED_FIELDS(KeptFacts, stamps),
    FIELD(KeptFacts, facts, FIELD_RECORD, &facts_schema, .required = true),
};
static const Schema kept_schema = SCHEMA(KeptFacts, kept_fields);

static Question question_of(Arena *arena, const char *python) {
    StrList key = STRS(arena, program_identity, python);
    StrList variables = STRS(arena, "HOME", "LD_LIBRARY_PATH", "LD_PRELOAD", "PYTHONHOME",
                             "PYTHONNOUSERSITE", "PYTHONPATH", "PYTHONUSERBASE");
    EACH (name, variables)
        PUSH(arena, key, str_or(getenv(*name), ""));
    return (Question){.topic = "python", .subject = strs_join(arena, key, "\n")};
}

/* Those that hold the answer, and those whose coming would change it. */
static const char *stamps_of(Arena *arena, const Facts *facts) {
    const Python *python = &facts->python;
    StrList paths = STRS(arena, python->executable, "/etc/ld.so.cache", python->bundled_pip,
                         path_join(arena, python->prefix, "pyvenv.cfg"),
                         path_join(arena, python->prefix, "conda-meta"));

    /* The folders in which Python looks for packages, as far as they can be told from outside. */
    const char *user =
        str_or(getenv("PYTHONUSERBASE"), path_join(arena, str_or(getenv("HOME"), "/"), ".local"));
    StrList folders = STRS(arena, python->site_packages, path_parent(arena, facts->torch.folder));
    strs_extend(arena, &folders, str_split(arena, getenv("PYTHONPATH"), ":"));
    strs_extend(arena, &folders, fs_glob(arena, user, "lib/python*/site-packages"));
    StrList patterns = STRS(arena, "*.pth", "*customize.py", "pip", "pybind11", "torch",
                            "torch/version.py", "nvidia/*/lib", "nvidia/*/include");
    EACH (folder, folders)
        EACH (pattern, patterns)
            strs_extend(arena, &paths, fs_glob(arena, *folder, *pattern));
    strs_extend(arena, &paths, strs_concat(arena, python->include_dirs, facts->runtime.libraries));
    strs_extend(arena, &paths, str_split(arena, getenv("LD_LIBRARY_PATH"), ":"));
    Buffer text = {.arena = arena};
    EACH (path, paths)
        buffer_fmt(&text, "%s %s\n", *path, fs_stamp(arena, *path));
    return text_hash(arena, text.text);
}

/* One that lacks something is asked again each time, since the user is about to mend it. */
static bool is_complete(const Facts *facts) {
    return facts->python.include_dirs.count && facts->python.prefix && facts->torch.folder;
}

bool recall_python(Arena *arena, const char *python, Facts *facts) {
    KeptFacts kept;
    if (!memo_recall_record(arena, question_of(arena, python), &kept_schema, &kept) ||
        !is_complete(&kept.facts) || !str_eq(kept.stamps, stamps_of(arena, &kept.facts)))
        return false;
    facts->python = kept.facts.python;
    facts->torch = kept.facts.torch;
    facts->runtime = kept.facts.runtime;
    return true;
}

void remember_python(Arena *arena, const char *python, const Facts *facts) {
    if (is_complete(facts))
        memo_keep_record(arena, question_of(arena, python), &kept_schema,
                         &(KeptFacts){stamps_of(arena, facts), *facts});
}
