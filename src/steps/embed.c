#include "steps/embed.h"

#include "base/path.h"
#include "os/fs.h"
#include "plan/places.h"

#include <stdio.h>
#include <stdlib.h>

enum { WORTHWHILE_BYTES = 1 << 20 };

static void write_quads(const char *line, FILE *bytes) {
    for (char *at = strstr(line, "0x"); at; at = strstr(at, "0x")) {
        uint64_t quad = strtoull(at, &at, 16);
        fwrite(&quad, 1, sizeof quad, bytes);
    }
}

/* The numbers have to be in one run of lines. */
static bool convert(FILE *from, Buffer *text, FILE *bytes, const char *bytes_path) {
    char *line = NULL;
    size_t capacity = 0;
    int runs = 0;
    for (bool in_run = false; getline(&line, &capacity, from) >= 0;) {
        bool has_numbers = str_starts(line, "\".quad 0x");
        if (has_numbers && !in_run) {
            buffer_fmt(text, "\".incbin \\\"%s\\\"\\n\"\n", bytes_path);
            runs++;
        }
        if (has_numbers)
            write_quads(line, bytes);
        else
            buffer_add(text, line);
        in_run = has_numbers;
    }
    free(line);
    return feof(from) && runs == 1;
}

static bool close_whole(FILE *file) {
    if (!file)
        return false;
    bool whole = !ferror(file);
    return fclose(file) == 0 && whole;
}

static const char *converted(Arena *arena, const char *path, const char *bytes_path) {
    Buffer text = {.arena = arena};
    FILE *from = fopen(path, "r"), *bytes = fopen(bytes_path, "w");
    bool ok = from && bytes && convert(from, &text, bytes, bytes_path);
    ok &= close_whole(from);
    ok &= close_whole(bytes);
    return ok ? text.text : NULL;
}

const char *embed_frame(Arena *arena, const char *path, const char *bytes_path) {
    const char *text = converted(arena, path, bytes_path);
    const char *size = text ? str_after(text, " fatbinData[") : NULL;
    if (!size)
        return NULL;
    return str_fmt(arena, "%.*s%s", (int)(size - text), text, size + strspn(size, "0123456789"));
}

/* The new file's name begins like nvcc's own, so it removes it with those. */
const char *embed_as_bytes(Arena *arena, StrList flags, const char *path) {
    EACH (word, flags)
        if (str_starts(*word, "-flto")) /* the assembler would run when the bytes are gone */
            return NULL;
    if (fs_size(path) <= WORTHWHILE_BYTES)
        return NULL;

    const char *bytes_path = str_fmt(arena, "%s.bin", path);
    const char *text = converted(arena, path, bytes_path);
    if (text && fs_write(path, text, &(Diagnostics){.arena = arena}))
        return bytes_path;
    remove(bytes_path);
    return NULL;
}

void embed_device_code(Arena *arena, StrList arguments) {
    EACH (word, arguments) {
        if (!str_glob(*word, "*/tmpxft_*-*.cudafe1.cpp") || path_is_odd(*word))
            continue;
        StrList found =
            fs_glob(arena, path_parent(arena, *word),
                    str_fmt(arena, "%s-*.fatbin.c", str_until(arena, path_name(*word), "-")));
        if (found.count == 1)
            embed_as_bytes(arena, arguments, found.items[0]);
    }
}
