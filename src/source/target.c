#include "source/target.h"

#include "format/yaml.h"
#include "os/archives.h"

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_."

/* An `@` before the path belongs to the user name; one within it starts the revision. */
static SourceSpec git_address(Arena *arena, const char *text) {
    const char *host = str_after(text, "://");
    const char *path = host ? host + strcspn(host, "/") : text + strcspn(text, ":");
    const char *ref = str_after(path, "@");
    return (SourceSpec){.git = ref ? str_slice(arena, text, (size_t)(ref - text) - 1) : text,
                        .ref = str_or(ref, NULL)};
}

static const char *fragment_value(Arena *arena, const char *text, const char *key) {
    StrList pairs = str_split(arena, str_after(text, "#"), "&");
    EACH (pair, pairs)
        if (str_starts(*pair, key))
            return *pair + strlen(key);
    return NULL;
}

bool is_wheel_name(Arena *arena, const char *text) {
    if (str_has(text, "://"))
        text = str_until(arena, text, "?#");
    return str_ends(text, ".whl");
}

static SourceSpec parse_address(Arena *arena, const char *text) {
    const char *address = str_until(arena, text, "#"),
               *sha256 = fragment_value(arena, text, "sha256=");
    SourceSpec source = {.url = address, .sha256 = sha256};
    bool is_file = is_archive_name(str_until(arena, address, "?")) || is_wheel_name(arena, address);
    if (str_starts(address, "git+"))
        source = git_address(arena, address + strlen("git+"));
    else if (!is_file && !sha256)
        source = git_address(arena, address);
    source.subdirectory = fragment_value(arena, text, "subdirectory=");
    return source;
}

static bool is_file_name(const char *text) {
    return *text == '.' || str_ends(text, ".yaml") || str_ends(text, ".yml") ||
           str_ends(text, ".whl") || str_eq(text, "setup.py") || is_archive_name(text);
}

/* Returns the text without the [extras] that start at `bracket`, if any do. */
static const char *take_extras(Arena *arena, const char *text, const char *bracket, StrList *out) {
    if (!str_starts(bracket, "["))
        return text;
    const char *end = bracket + 1 + strspn(bracket + 1, NAME_CHARACTERS ", ");
    if (*end != ']')
        return text;

    *out = str_split(arena, str_until(arena, bracket + 1, "]"), ", ");
    return str_fmt(arena, "%.*s%s", (int)(bracket - text), text, end + 1);
}

static bool is_address(const char *text) {
    return str_has(text, "://") || str_glob(text, "git@*:*");
}

static bool is_specifier(const char *text) {
    return str_glob(text, "[<>=!]*[!<>=]") || str_glob(text, "~=?*") || str_glob(text, "(*[<>=]*)");
}

bool target_parse(Arena *arena, const char *text, Target *out, Diagnostics *diags) {
    *out = (Target){0};
    const char *name = str_slice(arena, text, strspn(text, NAME_CHARACTERS));
    const char *rest = str_trim(arena, text + strlen(name));
    rest = str_trim(arena, take_extras(arena, rest, rest, &out->extras));
    bool is_name = *name && !is_file_name(name);

    if (is_name && *rest == '@' && str_has(rest, "://")) {
        out->name = name;
        out->place = parse_address(arena, str_trim(arena, rest + 1));
    } else if (is_address(text)) {
        out->place = parse_address(arena, text);
    } else if (is_name && !*rest) {
        out->name = name;
    } else if (is_name && str_glob(rest, "@?*")) {
        out->name = name;
        out->ref = str_trim(arena, rest + 1);
    } else if (is_name && is_specifier(rest)) {
        out->name = name;
        out->specifier = rest;
    } else if (*text && (!*rest || !strchr("<>=!@", *rest))) {
        *out = (Target){.place.path = text};
        if (str_ends(text, "]"))
            out->place.path = take_extras(arena, text, strrchr(text, '['), &out->extras);
    } else {
        return FAIL(diags, STATUS_USAGE, "target",
                    .what = str_fmt(arena, "'%s' is not something extbuild can build", text),
                    .fix = "give a folder, a recipe, an archive, an address, NAME@REF, or a "
                           "requirement such as NAME==VERSION or NAME[EXTRA]>=VERSION");
    }
    return true;
}

const char *target_exact_version(Arena *arena, const Target *target) {
    if (!str_starts(target->specifier, "==") || strpbrk(target->specifier, ",*;"))
        return NULL;
    return str_trim(arena, target->specifier + strspn(target->specifier, "="));
}

static const Field address_fields[] = {
    FIELD(Address, name, FIELD_TEXT, .required = true),
    FIELDS(Address, git, url, sha256, subdirectory, aliases),
};
static const Schema address_schema = SCHEMA(Address, address_fields);
static const Field table_fields[] = {
    FIELD(AddressTable, addresses, FIELD_RECORDS, &address_schema)};
static const Schema table_schema = SCHEMA(AddressTable, table_fields);

bool address_table_parse(Arena *arena, const char *file, const char *text, AddressTable *out,
                         Diagnostics *diags) {
    Node root;
    *out = (AddressTable){0};
    if (!yaml_parse(arena, file, text, &root, diags) ||
        !schema_read(arena, &table_schema, &root, out, diags))
        return false;
    EACH (address, out->addresses)
        if (!address->git == !address->url)
            return FAIL(diags, STATUS_USAGE, "address", .where = {file, 0},
                        .what = str_fmt(arena, "'%s' needs exactly one address", address->name),
                        .fix = "give it either 'git' or 'url'");
    return true;
}

const Address *address_find(Arena *arena, const AddressTable *table, const char *name) {
    EACH (address, table->addresses)
        if (str_same_name(arena, address->name, name))
            return address;

    EACH (address, table->addresses)
        EACH (alias, address->aliases)
            if (str_same_name(arena, *alias, name))
                return address;
    return NULL;
}
