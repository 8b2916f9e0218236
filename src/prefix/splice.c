/* gcc writes `# LINE "FILE" FLAGS` wherever the file changes. Flag 1 enters a file, and 2 returns
 * to one. Its output starts with the source's name, then has what the command line brings in, from
 * "<built-in>" on, and then names the source again. */
#include "prefix/splice.h"

#include "base/map.h"
#include "base/path.h"
#include "os/fs.h"
#include "prefix/make.h"

#define ENTERING "# 1 \""

static const char *command_line_part(const char *text) {
    const char *at = strstr(text, " \"<built-in>\"\n");
    while (at && at > text && at[-1] != '\n')
        at--;
    return at;
}

static const char *source_part(Arena *arena, const char *text) {
    const char *name = str_until(arena, str_or(str_after(text, "\""), ""), "\n");
    const char *marker = strstr(text, str_fmt(arena, "\n" ENTERING "%s\n", name));
    return marker ? marker + 1 : NULL;
}

/* The file that this line enters, or NULL. */
static const char *entered_file(Arena *arena, const char *line) {
    if (!str_starts(line, ENTERING))
        return NULL;

    char *name = str_until(arena, line + strlen(ENTERING), "\n");
    char *end = strrchr(name, '"');
    if (!end || !str_starts(end, "\" 1"))
        return NULL;
    *end = '\0';
    return str_replace(arena, name, "\\\"", "\"");
}

/* A shadow leaves no trace, since its path differs from home to home. `line` is the marker that
 * returns from it, and only sets the line's number once its flag is gone. */
static bool add_without_returning(Buffer *out, const char *line) {
    const char *marker = str_until(out->arena, str_or(line, ""), "\n");
    const char *end = strrchr(marker, '"');
    if (!end || !str_starts(end, "\" 2"))
        return false;

    buffer_fmt(out, "%.*s\"%s\n", (int)(end - marker), marker, end + strlen("\" 2"));
    return true;
}

static bool add_source_part(Buffer *out, const char *folder, const char *part) {
    Arena *arena = out->arena;
    StrList paths =
        str_split(arena, fs_read(arena, path_join(arena, folder, PREFIX_ONCE), NULL), "\n");
    StrMap once = {.arena = arena};
    EACH (path, paths)
        map_add(&once, *path);

    for (const char *line = part; !str_empty(line); line = str_after(line, "\n")) {
        const char *file = entered_file(arena, line);
        if (file && path_below(file, folder)) {
            line = str_after(line, "\n");
            if (!add_without_returning(out, line))
                return false;
        } else if (file && map_has(&once, fs_real(arena, file))) {
            return false;
        } else {
            buffer_add_bytes(out, line, strcspn(line, "\n"));
            buffer_add(out, "\n");
        }
    }
    return paths.count > 0; /* Without the list, nothing has been checked. */
}

const char *prefix_splice(Arena *arena, const char *folder, const char *rest) {
    const char *saved = fs_read(arena, path_join(arena, folder, PREFIX_TEXT), NULL);
    const char *prefix = saved ? command_line_part(saved) : NULL;
    const char *head_end = command_line_part(rest);
    const char *source = source_part(arena, rest);
    if (!prefix || !head_end || !source)
        return NULL;

    Buffer out = {.arena = arena};
    buffer_add_bytes(&out, rest, (size_t)(head_end - rest));
    buffer_add(&out, prefix);
    return add_source_part(&out, folder, source) ? buffer_text(&out) : NULL;
}
