#include "compile/bundle.h"

#include "base/embedded.h"
#include "base/map.h"
#include "base/path.h"
#include "format/sha256.h"
#include "os/fs.h"
#include "os/home.h"
#include "os/reads.h"
#include "os/saved_log.h"

#include <stdio.h>

#define OPERATORS "ATen/ops/"
#define SOURCES_FILE "sources.reads" /* the log of the headers whose text a bundle holds */

typedef struct {
    Arena *arena;
    const char *headers, *folder;
    StrMap texts;    /* of the operator headers read so far; "" for one that stays apart */
    StrMap included; /* by the file being written */
    Buffer out;
    Buffer code; /* lines that are yet to go there, as one */
    Diagnostics *diags;
} Bundler;

static StrList umbrella_headers(Arena *arena) {
    return STRS(arena, "ATen/Functions.h", "ATen/NativeFunctions.h", "ATen/Operators.h",
                "ATen/MethodOperators.h");
}

/* An edit in place changes nothing but the file's own stamp, so each header has to be looked at. */
static const char *state_of_headers(Arena *arena, const char *torch_headers) {
    Arena scratch = {0};
    StrList headers = umbrella_headers(&scratch);
    strs_add_prefixed(&scratch, &headers, OPERATORS,
                      fs_list(&scratch, path_join(&scratch, torch_headers, OPERATORS)));

    Buffer stamps = {.arena = &scratch};
    EACH (header, headers)
        buffer_add(&stamps, reads_stamp(&scratch, path_join(&scratch, torch_headers, *header)));
    const char *state = short_hash(arena, buffer_text(&stamps));
    arena_free(&scratch);
    return state;
}

/* Its name is PLACE-STATE, so that a newer state can find the bundles that it replaces. */
const char *bundle_folder(Arena *arena, const char *torch_headers) {
    const char *operators = path_join(arena, torch_headers, OPERATORS);
    if (!fs_is_folder(operators))
        return NULL;
    const char *place = str_fmt(arena, "%s %s", program_identity, fs_real(arena, operators));
    return home_in(
        arena, HOME_BUNDLES,
        str_fmt(arena, "%s-%s", short_hash(arena, place), state_of_headers(arena, torch_headers)));
}

static void note_source(Bundler *bundler, const char *header) {
    Arena *arena = bundler->arena;
    const char *log = path_join(arena, bundler->folder, SOURCES_FILE);
    Read read = {.access = ACCESS_READ,
                 .path = fs_real(arena, path_join(arena, bundler->headers, header))};
    if (!reads_add(arena, log, read))
        fs_fail(bundler->diags, "write", log);
}

static const char *guard_start(Arena *arena, const char *header) {
    const char *name = str_until(arena, header + strlen(OPERATORS), ".");
    return str_fmt(arena, "#ifndef EXTBUILD_HAS_%s\n#define EXTBUILD_HAS_%s\n", name, name);
}

/* Its includes must be certain to happen, for a repeated one to be left out. */
static bool is_plain(const char *text) {
    return str_has(text, "@generated") && !str_has(text, "\n#if") && !str_has(text, "__FILE__") &&
           !str_has(text, "#include \"");
}

/* A header in the bundle may still be included by its own name, so that name gets the same guard.
 */
static const char *operator_text(Bundler *bundler, const char *header) {
    Arena *arena = bundler->arena;
    if (!str_glob(header, OPERATORS "*.h") ||
        str_glob(header + strlen(OPERATORS), "*[!A-Za-z0-9_]*.h"))
        return "";
    const char *text = map_get(&bundler->texts, header);
    if (text)
        return text;
    text = fs_read(arena, path_join(arena, bundler->headers, header), NULL);
    bool bundled = is_plain(text) && fs_write(path_join(arena, bundler->folder, header),
                                              str_fmt(arena, "%s#include_next <%s>\n#endif\n",
                                                      guard_start(arena, header), header),
                                              bundler->diags);
    if (bundled)
        note_source(bundler, header);
    map_put(&bundler->texts, header, bundled ? text : "");
    return bundled ? text : "";
}

/* Some way into a large file, gcc starts to enter each token's columns in a hash table, which is a
 * third of its preprocessing time. It counts no columns beyond 4096, so the code is put there. */
static void flush_code(Bundler *bundler) {
    enum { UNCOUNTED_COLUMN = 4100, WORTH_MOVING = 200 };
    Buffer *code = &bundler->code;
    if (code->length)
        buffer_fmt(&bundler->out, "%*s%.*s\n", code->length > WORTH_MOVING ? UNCOUNTED_COLUMN : 0,
                   "", (int)code->length, code->text);
    code->length = 0;
}

static void join_line(Bundler *bundler, const char *line, size_t length) {
    if (!length || str_starts(line, "//"))
        return;
    buffer_fmt(&bundler->code, "%.*s ", (int)length, line);
    if (memmem(line, length, "//", 2))
        flush_code(bundler);
}

static bool can_join_lines(const char *text) {
    return !str_has(text, "/*") && !str_has(text, "\\\n") && !str_has(text, "R\"");
}

static void add_text(Bundler *bundler, const char *text, bool is_operator) {
    Arena *arena = bundler->arena;
    bool joins = is_operator && can_join_lines(text);
    for (const char *line = text; !str_empty(line); line = str_after(line, "\n")) {
        const char *start = line + strspn(line, " \t");
        if (joins && *start != '#') {
            join_line(bundler, start, strcspn(start, "\r\n"));
            continue;
        }
        flush_code(bundler);
        const char *header =
            str_starts(line, "#include <") ? str_until(arena, strchr(line, '<') + 1, ">\n") : NULL;
        const char *inner = header ? operator_text(bundler, header) : "";
        if (is_operator &&
            (str_starts(line, "#pragma once") || (header && map_has(&bundler->included, header))))
            continue;
        if (header && is_operator)
            map_add(&bundler->included, header);
        if (*inner) {
            buffer_add(&bundler->out, guard_start(arena, header));
            add_text(bundler, inner, true);
            buffer_add(&bundler->out, "#endif");
        } else {
            buffer_add_bytes(&bundler->out, line, strcspn(line, "\n"));
        }
        buffer_add(&bundler->out, "\n");
    }
    flush_code(bundler);
}

static bool write_bundle(Bundler *bundler) {
    Arena *arena = bundler->arena;
    if (!fs_make_folders(bundler->folder, bundler->diags))
        return false;

    StrList umbrellas = umbrella_headers(arena);
    EACH (umbrella, umbrellas) {
        note_source(bundler, *umbrella);
        const char *text = fs_read(arena, path_join(arena, bundler->headers, *umbrella), NULL);
        bundler->included = (StrMap){.arena = arena};
        bundler->out = (Buffer){.arena = arena};
        add_text(bundler, text, false);
        if (text && !fs_write(path_join(arena, bundler->folder, *umbrella),
                              buffer_text(&bundler->out), bundler->diags))
            return false;
    }
    return bundler->diags->problems.count == 0;
}

/* A JIT build knows only that it read the older bundle, and compiles again once that is gone. */
static void remove_older_states(const char *folder, Diagnostics *diags) {
    Arena *arena = diags->arena;
    const char *pattern = str_fmt(arena, "%s-*", str_until(arena, path_name(folder), "-"));
    StrList bundles = fs_glob(arena, path_parent(arena, folder), pattern);
    EACH (bundle, bundles)
        if (!str_starts(*bundle, folder)) /* nor one that another build is still writing */
            fs_remove(*bundle, diags);
}

void bundle_make(Arena *arena, StrList torch_headers) {
    const char *folder = torch_headers.count ? bundle_folder(arena, torch_headers.items[0]) : NULL;
    if (!folder || fs_exists(folder))
        return;

    Arena scratch = {0};
    Diagnostics attempt = {.arena = &scratch};
    Bundler bundler = {&scratch,
                       torch_headers.items[0],
                       fs_temporary_name(arena, folder),
                       .texts.arena = &scratch,
                       .code.arena = &scratch,
                       .diags = &attempt};
    /* Another build may have finished the same folder first. */
    if (!write_bundle(&bundler) || rename(bundler.folder, folder) != 0)
        fs_remove(bundler.folder, &attempt);
    remove_older_states(folder, &attempt);
    arena_free(&scratch);
}

bool bundle_log_sources(Arena *arena, const char *folder, const char *log) {
    return saved_log_add(log, path_join(arena, folder, SOURCES_FILE));
}
