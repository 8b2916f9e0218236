#include "plan/own_code.h"

#include "base/path.h"

typedef struct CodeFile {
    const char *path;
    bool exists;
    ScannedText text;
    size_t last_walk;

    /* Where its includes lead. That holds for as long as the include path is the same. */
    const char *include_path;
    VEC(struct CodeFile *) headers;
    bool needs_torchs_standard, needs_gpu_libraries;
} CodeFile;

/* The project's part of an include path. */
typedef struct {
    StrList folders;
    const char *text;
} IncludePath;

CodeReader *code_reader_new(Arena *arena, const Rules *rules, FileReader read,
                            StrList library_folders) {
    CodeReader *reader = NEW(arena, CodeReader);
    *reader = (CodeReader){.scanner = scanner_for(arena, rules),
                           .read = read,
                           .library_folders = library_folders,
                           .files.arena = arena};
    return reader;
}

/* NULL when there is no such file. */
static CodeFile *file_at(CodeReader *reader, const char *folder, const char *name) {
    Arena *arena = reader->scanner.arena, scratch = {0};
    const char *path = path_normal(arena, path_join(arena, folder, name));
    CodeFile *file = map_get(&reader->files, path);
    if (!file) {
        const char *text = reader->read(&scratch, path, NULL);
        file = NEW(arena, CodeFile);
        *file = (CodeFile){.path = path, .exists = text != NULL};
        if (text)
            file->text = scan_text(&reader->scanner, text);
        map_put(&reader->files, path, file);
    }
    arena_free(&scratch);
    return file->exists ? file : NULL;
}

static bool is_library_folder(CodeReader *reader, const char *folder) {
    Arena *arena = reader->scanner.arena;
    if (path_below_any(folder, reader->library_folders))
        return true;
    if (str_has(str_fmt(arena, "%s/", folder), "/torch/include/"))
        return true;

    /* CUDA 13 keeps Thrust and CUB one folder further down. */
    const char *top = folder;
    if (str_ends(folder, "/include/cccl"))
        top = path_parent(arena, folder);
    EACH (mark, reader->scanner.settings->toolkit_marks)
        if (file_at(reader, top, *mark))
            return true;
    return false;
}

static IncludePath include_path_of(const SourceFile *source) {
    Arena *arena = source->reader->scanner.arena;
    StrList folders = {0};
    EACH (flag, source->flags) {
        if (flag->role != ROLE_PATH)
            continue;
        /* nvcc takes several folders in one value, and a folder's name may have a comma too. */
        StrList values = str_split(arena, flag->value, ",");
        strs_add_new(arena, &values, flag->value);
        EACH (value, values) {
            const char *folder = path_normal(arena, path_join(arena, source->folder, *value));
            if (!is_library_folder(source->reader, folder))
                strs_add_new(arena, &folders, folder);
        }
    }
    return (IncludePath){.folders = folders, .text = strs_join(arena, folders, "\n")};
}

/* NULL for a header that is not the project's. */
static CodeFile *find_header(CodeReader *reader, const IncludePath *path, const CodeFile *includer,
                             IncludeLine line) {
    Arena *arena = reader->scanner.arena;
    CodeFile *found = NULL;
    if (line.is_quoted)
        found = file_at(reader, path_parent(arena, includer->path), line.spelling);

    /* A header that finds itself means the next of its name. */
    EACH (folder, path->folders)
        if (!found || found == includer)
            found = file_at(reader, *folder, line.spelling);

    if (found && path_below_any(found->path, reader->library_folders))
        return NULL;
    return found;
}

static void resolve_includes(CodeReader *reader, const IncludePath *path, CodeFile *file) {
    const CodeSettings *settings = reader->scanner.settings;
    if (str_eq(file->include_path, path->text))
        return;

    file->include_path = path->text;
    file->headers.count = 0;
    file->needs_torchs_standard = file->needs_gpu_libraries = false;
    EACH (line, file->text.includes) {
        CodeFile *header = find_header(reader, path, file, *line);
        if (header) {
            PUSH(reader->scanner.arena, file->headers, header);
            continue;
        }
        if (!strs_any_glob(settings->portable_torch_headers, line->spelling))
            file->needs_torchs_standard |= strs_any_glob(settings->torch_headers, line->spelling);
        /* A file that asks whether a header is there must get the answer that pip gives it. */
        if (!file->text.probes_headers)
            file->needs_gpu_libraries |=
                strs_any_glob(settings->gpu_library_headers, line->spelling);
    }
}

/* The macros and forced includes of a command, as the file that they amount to. */
static CodeFile *command_as_file(const SourceFile *source) {
    Arena *arena = source->reader->scanner.arena;
    Buffer text = {.arena = arena};
    EACH (flag, source->flags) {
        if (flag->role == ROLE_MACRO)
            buffer_fmt(&text, "#define %s\n", flag->value);
        else if (flag->role == ROLE_FILE && str_has(flag->name, "include"))
            buffer_fmt(&text, "#include \"%s\"\n", flag->value);
    }

    CodeFile *file = NEW(arena, CodeFile);
    file->path = path_join(arena, source->folder, "<command line>");
    file->text = scan_text(&source->reader->scanner, buffer_text(&text));
    return file;
}

static void add_reached(CodeReader *reader, const IncludePath *path, CodeFile *file,
                        OwnCode *code) {
    if (file->last_walk == reader->walks)
        return;
    file->last_walk = reader->walks;

    resolve_includes(reader, path, file);
    traits_merge(reader->scanner.arena, &code->traits, &file->text.traits);
    code->needs_torchs_standard |= file->needs_torchs_standard;
    code->needs_gpu_libraries |= file->needs_gpu_libraries;
    EACH (header, file->headers) {
        code->has_header_testing_standard |= (*header)->text.tests_standard;
        add_reached(reader, path, *header, code);
    }
}

const OwnCode *own_code_of(SourceFile *source) {
    CodeReader *reader = source->reader;
    if (source->code)
        return source->code;

    OwnCode *code = NEW(reader->scanner.arena, OwnCode);
    source->code = code;
    CodeFile *file = reader->read ? file_at(reader, source->folder, source->path) : NULL;
    if (!file) {
        code->needs_torchs_standard = true;
        return code;
    }

    IncludePath path = include_path_of(source);
    reader->walks++;
    add_reached(reader, &path, command_as_file(source), code);
    add_reached(reader, &path, file, code);
    return code;
}
