#include "os/variables.h"

#include "base/secrets.h"
#include "format/sha256.h"
#include "os/fs.h"
#include "os/home.h"

#include <ctype.h>

#define PRIVATE_MARK "private-"

enum { LONGEST_NUMBER = 5, MOST_DIGITS = 9, KEY_BYTES = 32 };

/* As 256, 1.2.0+cu128, 9.0a, 8.6+PTX and sm_90 are. More digits may be a PIN. */
static bool is_number_or_version(Arena *arena, const char *word) {
    StrList tags = STRS(arena, "", "v", "rc", "dev", "post", "cu", "cpu", "torch", "sm", "gfx",
                        "compute", "PTX", "real", "virtual");
    size_t all_digits = 0;
    bool has_letter = false; /* as in 9.0a or 1.0b2; two of them would spell a1b2 */
    while (*word) {
        size_t digits = strspn(word, "0123456789"), letters = 0;
        while (isalpha((unsigned char)word[digits + letters]))
            letters++;
        all_digits += digits;
        if (digits > LONGEST_NUMBER || all_digits > MOST_DIGITS)
            return false;

        const char *tag = str_slice(arena, word + digits, letters);
        bool is_letter = digits && !has_letter && str_glob(tag, "[abf]");
        has_letter |= is_letter;
        if (!is_letter && !strs_has(tags, tag))
            return false;

        size_t marks = strspn(word + digits + letters, ".+-_");
        if (digits + letters + marks == 0)
            return false;
        word += digits + letters + marks;
    }
    return true;
}

/* A password may look like a path, but is none on this machine. A search path often has folders
 * that are missing. */
static bool is_path(Arena *arena, const char *name, const char *word) {
    if (!str_has(word, "/"))
        return false;
    if (fs_exists(word))
        return true;

    bool is_for_paths = strs_any_glob(STRS(arena, "*PATH", "*_DIR", "*_HOME", "*_ROOT"), name);
    if (*word != '/')
        return is_for_paths && *word == '.';
    return is_for_paths && fs_exists(str_fmt(arena, "/%s", str_until(arena, word + 1, "/")));
}

/* That of a proxy or a package index. Any other path may be a token, as a webhook's is. */
static bool is_bare_address(Arena *arena, const char *value) {
    if (!str_starts(value, "http://") && !str_starts(value, "https://"))
        return false;

    const char *host = str_after(value, "://");
    const char *path = host + strspn(host, "abcdefghijklmnopqrstuvwxyz0123456789.-:");
    return strs_has(STRS(arena, "", "/", "/simple", "/simple/"), path);
}

/* These have a fixed meaning to compilers, build tools, the C library or NVIDIA's images. */
static bool is_known_setting(Arena *arena, const char *name) {
    StrList of_flags = STRS(arena, "CFLAGS", "*_CFLAGS", "*CXXFLAGS", "*CXX_FLAGS", "*CPPFLAGS",
                            "*LDFLAGS", "*NVCC*FLAGS", "*CUDAFLAGS", "*CUDA_FLAGS", "ASFLAGS",
                            "FFLAGS", "FORTRANFLAGS", "RUSTFLAGS", "MAKEFLAGS", "MFLAGS");
    StrList of_tools = STRS(arena, "CC", "CXX", "CUDACXX", "CUDAHOSTCXX", "*_ARCH_LIST",
                            "*_ARCHITECTURES", "CMAKE_ARGS", "CMAKE_BUILD_TYPE", "CMAKE_GENERATOR",
                            "SOURCE_DATE_EPOCH", "*SAN_OPTIONS");
    StrList of_system =
        STRS(arena, "LANG", "LANGUAGE", "LC_ALL", "LC_CTYPE", "TZ", "USER", "LOGNAME", "HOSTNAME",
             "no_proxy", "NO_PROXY", "DEBIAN_FRONTEND", "NVARCH", "NVIDIA_VISIBLE_DEVICES",
             "NVIDIA_DRIVER_CAPABILITIES", "NVIDIA_REQUIRE_CUDA", "NVIDIA_PRODUCT_NAME",
             "NV_*_PACKAGE*", "NV_*_VERSION");
    return strs_any_glob(of_flags, name) || strs_any_glob(of_tools, name) ||
           strs_any_glob(of_system, name);
}

static bool is_plain_setting(Arena *arena, const char *name, const char *value) {
    if (secrets_is_switch(value) || is_known_setting(arena, name))
        return true;
    if (is_bare_address(arena, value))
        return true;

    StrList words = str_split(arena, value, " ,;:");
    EACH (word, words)
        if (!is_number_or_version(arena, *word) && !is_path(arena, name, *word))
            return false;
    return true;
}

ValueKind variable_kind(Arena *arena, const char *name, const char *value) {
    bool has_login = !str_eq(url_without_login(arena, value), value);
    if (has_login || secrets_in(arena, str_fmt(arena, "%s=%s", name, value)).count)
        return VALUE_SECRET;
    if (!is_plain_setting(arena, name, value))
        return VALUE_UNKNOWN;

    /* Flags may repeat another variable's secret, as -DLICENSE=$HF_TOKEN does. */
    bool repeats_secret = str_ends(name, "FLAGS") && secrets_hide_known(arena, value) != value;
    return repeats_secret ? VALUE_SECRET : VALUE_PUBLIC;
}

static bool is_quoted_in(Arena *arena, const char *text, const char *word) {
    return strcasestr(text, str_fmt(arena, "\"%s\"", word)) ||
           strcasestr(text, str_fmt(arena, "'%s'", word));
}

bool variable_may_be_kept(Arena *arena, const char *name, const char *value,
                          const char *project_text) {
    ValueKind kind = variable_kind(arena, name, value);
    if (kind == VALUE_UNKNOWN)
        return project_text && is_quoted_in(arena, project_text, value);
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
