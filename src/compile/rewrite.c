#include "compile/rewrite.h"

#include "base/path.h"
#include "format/sha256.h"
#include "lean/lean.h"
#include "os/fs.h"

#define REPORT_MARK "extbuild-pass:"

static bool link_if_odd(Arena *arena, Places *places, const char *folder, const char *path,
                        const char *suffix) {
    const char *hidden = places_hide(arena, places, path);
    if (!path_is_odd(hidden))
        return false;
    const char *name = str_fmt(arena, "extbuild-%s%s", short_hash(arena, hidden), suffix);
    PUSH(arena, places->links, (Pair){path, name});
    fs_link(path, path_join(arena, folder, name), &(Diagnostics){.arena = arena});
    return true;
}

StrList link_odd_paths(Arena *arena, Places *places, const char *folder, const char *source,
                       StrList command) {
    const char *parent = path_parent(arena, source);
    link_if_odd(arena, places, folder, parent, "");
    EACH (word, command)
        if (str_starts(*word, "-I/"))
            link_if_odd(arena, places, folder, *word + 2, "");
    if (!str_ends(source, ".cu") || !link_if_odd(arena, places, folder, source, ".cu"))
        return command;
    return strs_concat(arena, STRS(arena, command.items[0], str_fmt(arena, "-I%s", parent)),
                       strs_from(arena, command.items + 1, command.count - 1));
}

static bool includes_torch(Arena *arena, const CompilePolicy *policy, const char *text) {
    EACH (folder, policy->torch_headers)
        if (str_has(text, str_fmt(arena, "%s/c10/", path_name(*folder))) ||
            str_has(text, str_fmt(arena, "%s/torch/", path_name(*folder))))
            return true;
    return false;
}

/* nvcc puts this header before each file, and parses the whole three times. So a kernel file gains
 * even without torch. */
static bool includes_cuda(const char *text) {
    return str_has(text, "/cuda_runtime.h\"");
}

static StrList library_folders(Arena *arena, const CompilePolicy *policy) {
    StrList libraries = strs_concat(arena, policy->library_headers, (StrList){0});
    EACH (folder, policy->library_headers)
        PUSH(arena, libraries, places_hide(arena, &policy->places, *folder));
    return libraries;
}

static const char *pruned(Arena *arena, const Rules *rules, const CompilePolicy *policy,
                          const char *text, size_t size, Pruning *pruning) {
    if (!includes_cuda(text) && !includes_torch(arena, policy, text)) {
        *pruning = (Pruning){.part = PART_ALL, .unpruned = "it does not use torch"};
        return text;
    }

    StrList libraries = library_folders(arena, policy);
    const char *lean =
        lean_part(arena, text, size, libraries, &rules->lean_settings, &pruning->part);
    if (lean)
        return lean;

    *pruning = (Pruning){.part = PART_ALL, .unpruned = "the fast path cannot read its text"};
    return text;
}

const char *rewrite_text(Arena *arena, const Rules *rules, const CompilePolicy *policy,
                         Passes passes, const char *text, size_t size, Pruning *pruning) {
    if (passes & PASS_LEAN)
        text = pruned(arena, rules, policy, text, size, pruning);
    if (passes & PASS_HIDE_PLACES)
        text = places_hide_in_markers(arena, &policy->places, text);
    return text;
}

bool rewrite_file(const Rules *rules, const CompilePolicy *policy, Passes passes, const char *path,
                  Pruning *pruning, Diagnostics *diags) {
    Arena scratch = {0}; /* The text is large, and a compile lasts long. */
    size_t size = 0;
    const char *text = fs_read(&scratch, path, &size);
    if (!text) {
        arena_free(&scratch);
        return fs_fail(diags, "read", path);
    }

    const char *result = rewrite_text(&scratch, rules, policy, passes, text, size, pruning);
    bool ok = result == text || (fs_remove(path, diags) && fs_write(path, result, diags));
    arena_free(&scratch);
    return ok;
}

const char *rewrite_report(Arena *arena, const char *unpruned) {
    return str_fmt(arena, REPORT_MARK "%s\n", str_or(unpruned, ""));
}

const char *rewrite_take_reports(Arena *arena, const char **output) {
    const char *rest = *output, *unpruned = NULL;
    if (!str_has(rest, REPORT_MARK))
        return "its passes did not run through extbuild";

    Buffer kept = {.arena = arena};
    for (const char *mark; (mark = strstr(rest, REPORT_MARK));) {
        buffer_add_bytes(&kept, rest, (size_t)(mark - rest));
        rest = mark + strlen(REPORT_MARK);
        unpruned = str_or(str_until(arena, rest, "\n"), unpruned);
        rest = str_or(str_after(rest, "\n"), "");
    }
    buffer_add(&kept, rest);
    *output = buffer_text(&kept);
    return unpruned;
}
