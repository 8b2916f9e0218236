#include "foreign/call_files.h"

#include "base/path.h"
#include "format/sha256.h"
#include "os/fs.h"

/* A command, sorted by what its words are for. */
typedef struct {
    StrList compiler; /* the program, and the flags that shape the code */
    StrList sources;
    const char *object, *depfile;
    StrList dependency_flags; /* those that are kept as they are */
    bool only_compiles, wants_depfile, names_target;
    bool has_other_outputs; /* that this file's stages would not write */
} Parts;

static bool is_source(Arena *arena, const Flag *flag) {
    StrList patterns = STRS(arena, "[!-]*.cu", "[!-]*.cpp", "[!-]*.cc", "[!-]*.cxx", "[!-]*.[Cc]");
    return !flag->name && strs_any_glob(patterns, flag->words.items[0]);
}

StrList call_sources(Arena *arena, FlagList flags) {
    StrList sources = {0};
    EACH (flag, flags)
        if (is_source(arena, flag))
            PUSH(arena, sources, flag->words.items[0]);
    return sources;
}

/* Whether the flag asks for dependencies or kept files in a way that the table does not know, or
 * has an inner tool write them. */
static bool asks_for_other_output(Arena *arena, const Flag *flag) {
    if (!flag->name) {
        StrList unusual = STRS(arena, "-M?*", "-Wp,-M*", "--*dependenc*", "-dc", "-save-temps*");
        return strs_any_glob(unusual, flag->words.items[0]);
    }

    bool is_passed_on = str_starts(flag->name, "-X");
    StrList inner = str_split(arena, is_passed_on ? flag->value : "", ", '\"");
    return command_has(inner, STRS(arena, "-M*", "-c", "-o"));
}

static void take_flag(Arena *arena, const Flag *flag, Parts *parts) {
    switch (flag->role) {
    case ROLE_OUTPUT:
        parts->object = flag->value;
        break;
    case ROLE_COMPILE:
        parts->only_compiles = true;
        break;
    case ROLE_DEPENDENCIES:
        parts->wants_depfile = true;
        break;
    case ROLE_DEPENDENCY_FILE:
        parts->depfile = flag->value;
        break;
    case ROLE_DEPENDENCY_TARGET:
        parts->names_target = true;
        STRS_ADD(arena, &parts->dependency_flags, flag->name, flag->value);
        break;
    case ROLE_DEPENDENCY_STYLE:
        PUSH(arena, parts->dependency_flags, flag->name);
        break;
    default:
        parts->has_other_outputs |= asks_for_other_output(arena, flag);
        strs_extend(arena, is_source(arena, flag) ? &parts->sources : &parts->compiler,
                    flag->words);
    }
}

static bool compiles_one_file(const Parts *parts) {
    if (!parts->only_compiles || parts->sources.count > 1 || parts->has_other_outputs)
        return false;
    return parts->object && !str_starts(parts->object, "/dev/");
}

/* The compiler's own choice if the command asks for a list, and else one of ours. */
static const char *default_depfile(Arena *arena, const Parts *parts, const char *record) {
    if (!parts->wants_depfile)
        return str_fmt(arena, "%s.d", record);

    const char *suffix = strrchr(path_name(parts->object), '.');
    size_t stem = suffix ? (size_t)(suffix - parts->object) : strlen(parts->object);
    return str_fmt(arena, "%s.d", str_slice(arena, parts->object, stem));
}

/* NULL for relocatable code, which needs names that are unique in the whole library. */
static const char *identity_of(Arena *arena, const Parts *parts) {
    StrList relocatable = STRS(arena, "-rdc*", "--relocatable-device-code*", "--options-file*");
    if (command_has(parts->compiler, relocatable))
        return NULL;

    const char *source = fs_absolute(arena, parts->sources.items[0]);
    return str_fmt(arena, "%s/%s %s", path_name(path_parent(arena, source)), path_name(source),
                   path_name(parts->object));
}

StrList call_flags_only(Arena *arena, const Rules *rules, Tool tool, StrList command) {
    Parts parts = {.compiler = STRS(arena, command.items[0])};
    FlagList flags = flags_parse(arena, rules, tool, strs_skip(arena, command, 1));
    EACH (flag, flags) {
        bool is_for_linker = !flag->name && strs_any_glob(STRS(arena, "*.[oa]", "*.so", "*.so.*"),
                                                          flag->words.items[0]);
        if (!is_for_linker)
            take_flag(arena, flag, &parts);
    }
    return parts.compiler;
}

CompileCall call_split(Arena *arena, const Rules *rules, Tool tool, StrList command,
                       const char *records, const char **depfile) {
    Parts parts = {.compiler = STRS(arena, command.items[0])};
    FlagList flags = flags_parse(arena, rules, tool, strs_skip(arena, command, 1));
    EACH (flag, flags)
        take_flag(arena, flag, &parts);

    const char *source = parts.sources.count ? parts.sources.items[0] : "-";
    const char *place = fs_absolute(arena, str_or(parts.object, source));
    const char *record = path_join(arena, records, short_hash(arena, place));
    *depfile = parts.depfile;
    if (!parts.sources.count || !compiles_one_file(&parts))
        return (CompileCall){.command = command,
                             .name = source,
                             .record = record,
                             .refusal = "its command is not a compile of one file"};

    /* -MMD would leave out each library that comes by -isystem, and so miss its edits. */
    *depfile = str_or(parts.depfile, default_depfile(arena, &parts, record));
    STRS_ADD(arena, &parts.dependency_flags, "-MD", "-MF", *depfile);
    if (!parts.names_target && tool == TOOL_HOST)
        STRS_ADD(arena, &parts.dependency_flags, "-MQ", parts.object);

    return (CompileCall){.command = parts.compiler,
                         .source = source,
                         .object = parts.object,
                         .dependency_flags = parts.dependency_flags,
                         .name = source,
                         .record = record,
                         .identity = identity_of(arena, &parts)};
}
