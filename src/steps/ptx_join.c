/* Each part has its own copy of the variables and helper functions that its kernels use. Equal
 * copies become one. cicc may have fitted a helper to the callers in its part, and such a copy
 * gets another name. Source files and the names of inlined functions are numbered afresh. */
#include "steps/ptx_join.h"

#include "base/map.h"
#include "steps/ptx.h"

#include <ctype.h>

#define NAME_LABEL "$L__info_string"
#define NAMES_SECTION ".debug_str"

typedef struct {
    Arena *arena;
    Buffer header, declarations, bodies, files, names;
    StrMap taken;        /* the text of each statement so far, by its key */
    StrMap file_numbers; /* by the rest of a .file statement */
    StrMap name_labels;  /* by the bytes of a name */
    size_t kernel_count;
} Joined;

typedef struct {
    size_t number;
    PtxStatements statements;
    StrMap renamed;       /* the new word for each of these */
    StrMap file_numbers;  /* the joined module's for each of the part's */
    StrMap other_kernels; /* those of the other parts */
} Part;

static const char *key_of(Arena *arena, PtxKind kind, const char *name) {
    return str_fmt(arena, "%d %s", kind, name);
}

static void take_file(Joined *joined, Part *part, const char *text) {
    Arena *arena = joined->arena;
    const char *number = text + strcspn(text, "0123456789");
    const char *rest = number + ptx_word_length(number);
    if (!map_has(&joined->file_numbers, rest)) {
        const char *next = str_fmt(arena, "%zu", joined->file_numbers.count + 1);
        map_put(&joined->file_numbers, rest, next);
        buffer_fmt(&joined->files, "\t.file\t%s%s\n", next, rest);
    }
    map_put(&part->file_numbers, str_slice(arena, number, (size_t)(rest - number)),
            map_get(&joined->file_numbers, rest));
}

/* The section is a list of labels, each with the bytes of one name. */
static void take_names(Joined *joined, Part *part, const char *section) {
    Arena *arena = joined->arena;
    for (const char *label = section; (label = strstr(label, NAME_LABEL));) {
        const char *start = label + ptx_word_length(label);
        const char *bytes = str_trim(arena, str_until(arena, start, "$}"));
        if (!map_has(&joined->name_labels, bytes)) {
            const char *next = str_fmt(arena, NAME_LABEL "%zu", joined->name_labels.count);
            map_put(&joined->name_labels, bytes, next);
            buffer_fmt(&joined->names, "%s%s\n", next, bytes);
        }
        map_put(&part->renamed, str_slice(arena, label, (size_t)(start - label)),
                map_get(&joined->name_labels, bytes));
        label = start;
    }
}

/* A file's number comes first in a .loc statement, and again after `inlined_at`. */
static bool precedes_file_number(const char *text, const char *word, size_t length) {
    if (length == strlen("inlined_at"))
        return memcmp(word, "inlined_at", length) == 0;
    return length == strlen("loc") && word > text && memcmp(word - 1, ".loc", length + 1) == 0;
}

/* The statement as it reads in the joined module. NULL if it names a kernel of another part. */
static const char *translated(Arena *arena, const Part *part, const char *text) {
    Buffer out = {.arena = arena};
    const char *copied = text;
    bool is_file_number = false;
    for (const char *at = text; *at;) {
        size_t length = ptx_word_length(at);
        if (!length) {
            at++;
            continue;
        }
        if (map_get_slice(&part->other_kernels, at, length))
            return NULL;

        const StrMap *words = is_file_number ? &part->file_numbers : &part->renamed;
        const char *other = map_get_slice(words, at, length);
        if (other) {
            buffer_add_bytes(&out, copied, (size_t)(at - copied));
            buffer_add(&out, other);
            copied = at + length;
        }
        is_file_number = precedes_file_number(text, at, length);
        at += length;
    }
    buffer_add(&out, copied);
    return buffer_text(&out);
}

/* Labels and the like have the function's place in its module in their names. */
static const char *without_places(Arena *arena, const char *text) {
    StrList prefixes = STRS(arena, "$L__BB", "__local_depot", "callseq ");
    Buffer out = {.arena = arena};
    for (const char *at = text; *at;) {
        size_t length = 1;
        EACH (prefix, prefixes)
            if (str_starts(at, *prefix))
                length = strlen(*prefix);
        buffer_add_bytes(&out, at, length);
        at += length;
        while (length > 1 && isdigit((unsigned char)*at))
            at++;
    }
    return buffer_text(&out);
}

/* Whether kernels could not tell two copies of it from one. */
static bool may_have_copies(const PtxStatement *statement) {
    if (statement->kind == PTX_VARIABLE) {
        bool is_literal =
            str_starts(statement->name, "$str") || str_starts(statement->name, "__unnamed_");
        return is_literal || str_starts(statement->text, ".shared");
    }
    return str_starts(statement->text, ".func");
}

static bool is_shareable(const Part *part, const PtxStatement *statement) {
    if (statement->kind == PTX_PROTOTYPE)
        return !map_has(&part->other_kernels, statement->name);
    return statement->kind == PTX_VARIABLE || statement->kind == PTX_FUNCTION;
}

/* Renames each statement that differs from an earlier part's of its name. Its users then differ
 * too, so this goes on until nothing changes. False if one of them has to stay one. */
static bool rename_differing(const Joined *joined, Part *part) {
    Arena *arena = joined->arena;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        EACH (statement, part->statements) {
            if (!is_shareable(part, statement) || map_has(&part->renamed, statement->name))
                continue;

            const char *earlier =
                map_get(&joined->taken, key_of(arena, statement->kind, statement->name));
            const char *text = translated(arena, part, statement->text);
            if (!text)
                return false;
            if (!earlier || str_eq(without_places(arena, earlier), without_places(arena, text)))
                continue;
            if (!may_have_copies(statement))
                return false;

            map_put(&part->renamed, statement->name,
                    str_fmt(arena, "%s$part%zu", statement->name, part->number));
            has_changed = true;
        }
    }
    return true;
}

static bool can_be_joined(const PtxStatement *statement) {
    const char *text = statement->text;
    if (statement->kind == PTX_SECTION) {
        bool is_empty = !str_has(text, ".b");
        return is_empty || str_eq(statement->name, NAMES_SECTION);
    }

    /* A call through a pointer may lead to a function that only another part knows of. */
    return !str_has(text, ".callprototype") && !str_has(text, ".calltargets");
}

/* Takes what the part's code refers to. */
static bool take_tables(Joined *joined, Part *part) {
    EACH (statement, part->statements) {
        const char *text = statement->text;
        if (!can_be_joined(statement))
            return false;

        if (statement->kind == PTX_HEADER && part->number == 0)
            buffer_fmt(&joined->header, "%s\n", text);
        if (statement->kind == PTX_HEADER && !str_has(joined->header.text, text))
            return false;

        if (statement->kind == PTX_FILE)
            take_file(joined, part, text);
        else if (statement->kind == PTX_SECTION)
            take_names(joined, part, text);
        else if (str_starts(text, ".extern .entry"))
            map_add(&part->other_kernels, statement->name);
    }
    return true;
}

static bool take_code(Joined *joined, const Part *part) {
    Arena *arena = joined->arena;
    EACH (statement, part->statements) {
        if (statement->kind != PTX_KERNEL && !is_shareable(part, statement))
            continue;

        const char *name = str_or(map_get(&part->renamed, statement->name), statement->name);
        const char *key = key_of(arena, statement->kind, name);
        if (map_has(&joined->taken, key))
            continue;

        const char *text = translated(arena, part, statement->text);
        if (!text)
            return false;
        map_put(&joined->taken, key, text);

        bool has_body = statement->kind == PTX_KERNEL || statement->kind == PTX_FUNCTION;
        Buffer *place = has_body ? &joined->bodies : &joined->declarations;
        buffer_add(place, text);
        buffer_add(place, "\n");
        joined->kernel_count += statement->kind == PTX_KERNEL;
    }
    return true;
}

const char *ptx_join(Arena *arena, StrList parts, size_t kernel_count) {
    const Buffer empty = {.arena = arena};
    const StrMap none = {.arena = arena};
    Joined joined = {.arena = arena,
                     .header = empty,
                     .declarations = empty,
                     .bodies = empty,
                     .files = empty,
                     .names = empty,
                     .taken = none,
                     .file_numbers = none,
                     .name_labels = none};

    /* The first lines name the compiler, and ptxas copies that into the cubin. */
    const char *version = strstr(parts.items[0], "\n.version");
    if (!version)
        return NULL;
    buffer_add_bytes(&joined.header, parts.items[0], (size_t)(version + 1 - parts.items[0]));

    for (size_t i = 0; i < parts.count; i++) {
        Part part = {.number = i, .renamed = none, .file_numbers = none, .other_kernels = none};
        if (!ptx_read(arena, parts.items[i], &part.statements) || !take_tables(&joined, &part))
            return NULL;
        if (!rename_differing(&joined, &part) || !take_code(&joined, &part))
            return NULL;
    }
    if (joined.kernel_count != kernel_count)
        return NULL;

    const char *names = "";
    if (joined.names.length)
        names = str_fmt(arena, "\t.section\t" NAMES_SECTION "\n\t{\n%s\t}\n", joined.names.text);
    return str_fmt(arena, "%s\n%s\n%s%s%s", joined.header.text, buffer_text(&joined.declarations),
                   joined.bodies.text, buffer_text(&joined.files), names);
}
