/* The reading stops at the first line that is not understood. What came before it is still right.
 */
#include "prefix/leading.h"

#include "base/path.h"
#include "os/fs.h"

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum { MOST_FILES = 64, MOST_CONDITIONS = 32, MOST_DIRECTIVES = 2000 };

typedef struct {
    Arena *arena;
    const LeanSettings *settings;
    const PreprocessorOptions *options;
    StrList libraries;      /* their real folders */
    StrList plain_folders;  /* of -I, in the order in which they are searched */
    StrList quoted_folders; /* of -iquote */
    int files, directives;  /* how many have been read */

    StrList lines;      /* of the prefix */
    StrList once;       /* the project's headers that said `#pragma once` */
    StrList own_macros; /* that the project has defined */
    StrList tested;     /* the other macros that its conditions have asked for */
    Leading found;      /* as it was after the last of torch's large headers */
} Reader;

typedef struct {
    const char *name;
    const char *operand; /* without the comment after it */
} Line;

typedef enum { BRANCH_TAKEN, BRANCH_AHEAD, BRANCH_PAST } Branch;

/* One file that is being read. */
typedef struct {
    const char *path;
    Branch branches[MOST_CONDITIONS];
    int depth; /* how many conditions are open */
} File;

static bool read_file(Reader *reader, const char *path);

/* The end of the line, or NULL if the compiler would see it elsewhere. */
static const char *plain_line_end(const char *start) {
    const char *end = start + strcspn(start, "\r\n");
    const char *last = end;
    while (last > start && strchr(" \t", last[-1]))
        last--;

    bool is_continued = last > start && last[-1] == '\\';
    bool ends_with_lone_return = end[0] == '\r' && end[1] != '\n';
    return is_continued || ends_with_lone_return ? NULL : end;
}

/* What follows the blank lines and comments at `at`, or NULL if that is uncertain. */
static const char *skip_blanks(const char *at) {
    while (at) {
        at += strspn(at, " \t\r\n");
        if (str_starts(at, "//")) {
            at = plain_line_end(at);
        } else if (str_starts(at, "/*")) {
            const char *end = str_after(at + 2, "*/");
            bool may_end_sooner = end && memmem(at, (size_t)(end - at), "*\\", 2);
            at = may_end_sooner ? NULL : end;
        } else {
            break;
        }
    }
    return at;
}

/* Reads the directive at `at`. Returns where it ends, or NULL if it is no simple one. */
static const char *read_line(Arena *arena, const char *at, Line *line) {
    const char *end = plain_line_end(at);
    if (*at != '#' || !end)
        return NULL;

    at += 1 + strspn(at + 1, " \t");
    size_t length = strspn(at, NAME_CHARACTERS);
    line->name = str_slice(arena, at, length);

    char *operand = str_slice(arena, at + length, (size_t)(end - at) - length);
    char *comment = strstr(operand, "//");
    char *block = strstr(operand, "/*");
    if (block && (!comment || block < comment)) {
        if (!str_eq(str_after(str_trim(arena, block + 2), "*/"), ""))
            return NULL;
        comment = block;
    }
    if (comment)
        *comment = '\0';
    line->operand = str_trim(arena, operand);
    return end;
}

static bool is_one_name(const char *text) {
    return *text && !text[strspn(text, NAME_CHARACTERS)];
}

static const char *assertion(Arena *arena, const char *name, bool is_defined) {
    return str_fmt(arena, "#%s %s\n#error\n#endif", is_defined ? "ifndef" : "ifdef", name);
}

static bool is_defined(Reader *reader, const char *name) {
    Arena *arena = reader->arena;
    bool is_own = strs_has(reader->own_macros, name);
    bool answer = is_own || options_define(arena, reader->options, name);
    PUSH(arena, reader->lines, assertion(arena, name, answer));
    if (!is_own)
        strs_add_new(arena, &reader->tested, name);
    return answer;
}

/* The source itself is read again after the prefix, so its conditions must come out the same there.
 */
static void end_prefix_here(Reader *reader) {
    Arena *arena = reader->arena;
    StrList lines = strs_concat(arena, reader->lines, (StrList){0});
    EACH (name, reader->tested)
        if (!strs_has(reader->own_macros, *name))
            PUSH(arena, lines,
                 assertion(arena, *name, options_define(arena, reader->options, *name)));

    reader->found = (Leading){.text = strs_join(arena, lines, "\n"),
                              .own_macros = strs_concat(arena, reader->own_macros, (StrList){0})};
}

static const char *first_with(Arena *arena, StrList folders, const char *name) {
    EACH (folder, folders)
        if (fs_is_file(path_join(arena, *folder, name)))
            return path_join(arena, *folder, name);
    return NULL;
}

static bool take_include(Reader *reader, const File *file, const char *operand) {
    Arena *arena = reader->arena;
    bool is_quoted = str_glob(operand, "\"?*\"");
    if (!is_quoted && !str_glob(operand, "<?*>"))
        return false;
    const char *name = str_slice(arena, operand + 1, strlen(operand) - 2);
    if (strpbrk(name, "\"<>"))
        return false;

    const char *near = NULL;
    if (is_quoted) {
        StrList own_folder = STRS(arena, path_parent(arena, file->path));
        near = first_with(arena, strs_concat(arena, own_folder, reader->quoted_folders), name);
    }
    if (near)
        return read_file(reader, near);

    const char *path = first_with(arena, reader->plain_folders, name);
    if (path && !path_below_any(fs_real(arena, path), reader->libraries))
        return read_file(reader, path);

    const char *line = str_fmt(arena, "#include <%s>", name);
    bool is_first = !strs_has(reader->lines, line);
    PUSH(arena, reader->lines, line);
    if (is_first && strs_any_glob(reader->settings->large_headers, name))
        end_prefix_here(reader);
    return true;
}

/* Only a macro with no value is taken, as a guard is. */
static bool take_definition(Reader *reader, const char *name) {
    if (!is_one_name(name) || is_defined(reader, name))
        return false;

    PUSH(reader->arena, reader->lines, str_fmt(reader->arena, "#define %s", name));
    PUSH(reader->arena, reader->own_macros, name);
    return true;
}

static bool is_skipping(const File *file) {
    return file->depth && file->branches[file->depth - 1] != BRANCH_TAKEN;
}

static bool open_condition(Reader *reader, File *file, Line line) {
    if (file->depth == MOST_CONDITIONS)
        return false;

    Branch branch = BRANCH_PAST;
    if (!is_skipping(file)) {
        if (str_eq(line.name, "if") || !is_one_name(line.operand))
            return false;
        bool holds = is_defined(reader, line.operand) == str_eq(line.name, "ifdef");
        branch = holds ? BRANCH_TAKEN : BRANCH_AHEAD;
    }
    file->branches[file->depth++] = branch;
    return true;
}

/* For #else, #elif and their like. */
static bool next_branch(File *file, Line line) {
    if (!file->depth)
        return false;

    Branch *branch = &file->branches[file->depth - 1];
    if (*branch != BRANCH_AHEAD) {
        *branch = BRANCH_PAST;
        return true;
    }
    *branch = BRANCH_TAKEN;
    return str_eq(line.name, "else");
}

static bool take_line(Reader *reader, File *file, Line line) {
    if (str_starts(line.name, "if"))
        return open_condition(reader, file, line);
    if (str_starts(line.name, "el"))
        return next_branch(file, line);
    if (str_eq(line.name, "endif"))
        return file->depth-- > 0;
    if (is_skipping(file))
        return true;

    if (str_eq(line.name, "include"))
        return take_include(reader, file, line.operand);
    if (str_eq(line.name, "define"))
        return take_definition(reader, line.operand);
    if (!str_eq(line.name, "pragma") || !str_eq(line.operand, "once"))
        return false;

    PUSH(reader->arena, reader->once, fs_real(reader->arena, file->path));
    return true;
}

/* Returns whether the whole of it was understood. */
static bool read_file(Reader *reader, const char *path) {
    Arena *arena = reader->arena;
    if (strs_has(reader->once, fs_real(arena, path)))
        return true;

    const char *at = fs_read(arena, path, NULL);
    if (!at || ++reader->files > MOST_FILES)
        return false;
    if (str_starts(at, BYTE_ORDER_MARK))
        at += strlen(BYTE_ORDER_MARK);

    File file = {.path = path};
    for (at = skip_blanks(at); !str_empty(at); at = skip_blanks(at)) {
        Line line;
        at = read_line(arena, at, &line);
        if (!at || ++reader->directives > MOST_DIRECTIVES)
            return false;
        if (!take_line(reader, &file, line))
            return false;
    }
    return at && !file.depth;
}

bool leading_read(Arena *arena, const LeanSettings *settings, const PreprocessorOptions *options,
                  StrList library_folders, const char *source, Leading *out) {
    Reader reader = {.arena = arena, .settings = settings, .options = options};
    EACH (folder, library_folders)
        PUSH(arena, reader.libraries, fs_real(arena, *folder));
    EACH (folder, options->folders) {
        bool is_demoted = folder_is_demoted(arena, options, settings->system_folders, folder);
        if (folder->kind == FOLDER_QUOTED)
            PUSH(arena, reader.quoted_folders, folder->path);
        else if (folder->kind == FOLDER_PLAIN && !is_demoted)
            PUSH(arena, reader.plain_folders, folder->path);
    }

    read_file(&reader, source);
    *out = reader.found;
    return out->text != NULL;
}
