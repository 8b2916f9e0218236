#include "os/variables.h"

#include "base/secrets.h"
#include "format/sha256.h"
#include "os/fs.h"
#include "os/home.h"

#include <ctype.h>

#define PRIVATE_MARK "private-"

enum { LONGEST_NUMBER = 5, KEY_BYTES = 32 };

/* As 256, 1.2.0+cu128, 9.0a, 8.6+PTX and sm_90 are. A longer run of digits may be a PIN. */
static bool is_number_or_version(Arena *arena, const char *word) {
    StrList tags = STRS(arena, "", "a", "b", "f", "v", "rc", "dev", "post", "cu", "cpu", "torch",
                        "sm", "gfx", "compute", "PTX", "real", "virtual");
    while (*word) {
        size_t digits = strspn(word, "0123456789"), letters = 0;
        while (isalpha((unsigned char)word[digits + letters]))
            letters++;
        if (digits > LONGEST_NUMBER || !strs_has(tags, str_slice(arena, word + digits, letters)))
            return false;

        size_t marks = strspn(word + digits + letters, ".+-_");
        if (digits + letters + marks == 0)
            return false;
        word += digits + letters + marks;
    }
    return true;
}

/* A token in base64 may start with a slash, but not with a folder of this machine. */
static bool is_path(Arena *arena, const char *word) {
    if (*word != '/')
        return str_starts(word, "./") || str_starts(word, "../");
    return fs_exists(str_fmt(arena, "/%s", str_until(arena, word + 1, "/")));
}

static bool is_plain_setting(Arena *arena, const char *name, const char *value) {
    StrList names = STRS(arena, "*FLAGS", "CC", "CXX", "CUDACXX", "CUDAHOSTCXX", "*_ARCH_LIST",
                         "*_ARCHITECTURES", "CMAKE_ARGS", "CMAKE_BUILD_TYPE", "CMAKE_GENERATOR",
                         "LANG", "LANGUAGE", "LC_*", "TZ");
    if (secrets_is_switch(value) || strs_any_glob(names, name))
        return true;

    StrList words = str_split(arena, value, " ,;:");
    EACH (word, words)
        if (!is_number_or_version(arena, *word) && !is_path(arena, *word))
            return false;
    return true;
}

ValueKind variable_kind(Arena *arena, const char *name, const char *value) {
    bool has_login = !str_eq(url_without_login(arena, value), value);
    if (has_login || secrets_in(arena, str_fmt(arena, "%s=%s", name, value)).count)
        return VALUE_SECRET;
    return is_plain_setting(arena, name, value) ? VALUE_PUBLIC : VALUE_UNKNOWN;
}

bool variable_may_be_kept(Arena *arena, const char *name, const char *value,
                          const char *project_text) {
    ValueKind kind = variable_kind(arena, name, value);
    if (kind == VALUE_UNKNOWN)
        return project_text && strcasestr(project_text, value);
    return kind == VALUE_PUBLIC;
}

const char *variables_digest(Arena *arena, StrList assignments) {
    StrList sorted = strs_concat(arena, assignments, (StrList){0});
    strs_sort(sorted);
    const char *text = strs_join(arena, sorted, "\n");
    EACH (assignment, sorted) {
        const char *name = str_until(arena, *assignment, "=");
        if (variable_kind(arena, name, str_or(str_after(*assignment, "="), "")) != VALUE_PUBLIC)
            return private_digest(arena, text);
    }
    return short_hash(arena, text);
}

/* Where no key can be kept, each digest is new, and so nothing is reused on its word. */
static const char *private_key(Arena *arena) {
    const char *path = home_file(arena, HOME_FILE_KEY);
    const char *key = fs_read(arena, path, NULL);
    if (key && strlen(key) == (size_t)2 * KEY_BYTES)
        return key;

    Diagnostics ignored = {.arena = arena};
    if (key) /* It is spoilt. */
        fs_remove(path, &ignored);
    const char *fresh = fs_random_digits(arena, KEY_BYTES);
    fs_create_private(path, fresh, &ignored);
    return str_or(fs_read(arena, path, NULL), fresh);
}

const char *private_digest(Arena *arena, const char *text) {
    return str_fmt(arena, PRIVATE_MARK "%.16s", keyed_hash(arena, private_key(arena), text));
}

bool is_private_digest(const char *digest) {
    return str_starts(digest, PRIVATE_MARK);
}

const char *safe_hash(Arena *arena, const char *text) {
    if (str_eq(secrets_hide_by_form(arena, text), text))
        return short_hash(arena, text);
    return private_digest(arena, text);
}
