#include "steps/embed.h"

#include "base/path.h"
#include "os/fs.h"
#include "plan/places.h"

#include <stdio.h>
#include <stdlib.h>

enum { WORTHWHILE_BYTES = 1 << 20 };

static long write_quads(const char *line, FILE *bytes) {
    long size = 0;
    for (char *at = strstr(line, "0x"); at; at = strstr(at, "0x")) {
        uint64_t quad = strtoull(at, &at, 16);
        size += (long)fwrite(&quad, 1, sizeof quad, bytes);
    }
    return size;
}

static bool convert(FILE *from, FILE *text, FILE *bytes, const char *bytes_path) {
    char *line = NULL;
    size_t capacity = 0;
    long included = 0, written = 0;
    while (getline(&line, &capacity, from) >= 0) {
        if (str_starts(line, "\".quad 0x")) {
            written += write_quads(line, bytes);
            continue;
        }
        if (written > included)
            fprintf(text, "\".incbin \\\"%s\\\",%ld,%ld\\n\"\n", bytes_path, included,
                    written - included);
        included = written;
        fputs(line, text);
    }
    free(line);
    return feof(from) && included == written;
}

static bool close_whole(FILE *file) {
    if (!file)
        return false;
    bool whole = !ferror(file);
    return fclose(file) == 0 && whole;
}

/* The new files' names begin like nvcc's own, so it removes them with those. */
const char *embed_as_bytes(Arena *arena, StrList flags, const char *path) {
    EACH (word, flags)
        if (str_starts(*word, "-flto")) /* the assembler would run when the bytes are gone */
            return NULL;
    if (fs_size(path) <= WORTHWHILE_BYTES)
        return NULL;

    const char *text_path = str_fmt(arena, "%s.new", path),
               *bytes_path = str_fmt(arena, "%s.bin", path);
    FILE *from = fopen(path, "r"), *text = fopen(text_path, "w"), *bytes = fopen(bytes_path, "w");
    bool ok = from && text && bytes && convert(from, text, bytes, bytes_path);
    ok &= close_whole(from);
    ok &= close_whole(text);
    ok &= close_whole(bytes);
    if (ok && rename(text_path, path) == 0)
        return bytes_path;
    remove(text_path);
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
