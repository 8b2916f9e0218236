#include "verify/links.h"

#include "base/version.h"

#include <ctype.h>

const char *links_offered(Arena *arena, const Facts *facts, const char *version) {
    const char *family = str_fmt(arena, "%s_", str_until(arena, version, "_"));
    const char *offered = str_eq(family, "GLIBC_")     ? facts->machine.glibc
                          : str_eq(family, "GLIBCXX_") ? facts->runtime.glibcxx
                                                       : NULL;
    EACH (newest, facts->runtime.versions)
        offered = str_starts(*newest, family) ? *newest + strlen(family) : offered;
    return offered;
}

/* The facts may be another machine's, with older libraries than the ones here. */
static bool exceeds_facts(Arena *arena, const Facts *facts, const char *version) {
    const char *offered = links_offered(arena, facts, version);
    return offered && version_compare(str_after(version, "_"), offered) > 0;
}

static void check_versions(Arena *arena, const Facts *facts, const Library *user, Links *links) {
    EACH (need, user->file.needed_versions) {
        const Library *copy = closure_find(&links->closure, need->key);
        bool lacked_here =
            copy && copy->file.versions.count && !strs_has(copy->file.versions, need->value);
        if (lacked_here || exceeds_facts(arena, facts, need->value))
            PUSH(arena, links->versions,
                 (LackedVersion){need->value, need->key, lacked_here ? copy : NULL});
    }
}

static bool any_defines(Arena *arena, LibraryList libraries, const char *symbol) {
    EACH (library, libraries)
        if (library_defines(arena, *library, symbol))
            return true;
    return false;
}

static bool is_drivers(const char *symbol) {
    return str_starts(symbol, "cu") && isupper((unsigned char)symbol[2]);
}

static void set_driver_aside(Arena *arena, const Facts *facts, Links *links) {
    PairList missing = {0};
    EACH (library, links->closure.libraries)
        links->lacks_driver |= !facts->driver.library && !(*library)->loaded &&
                               strs_has((*library)->file.needed, DRIVER_LIBRARY);
    EACH (name, links->closure.missing) {
        if (str_eq(name->key, DRIVER_LIBRARY))
            links->lacks_driver = true;
        else
            PUSH(arena, missing, *name);
    }
    links->closure.missing = missing;
}

Links links_inspect(Loader *loader, const Facts *facts, Library *module, StrList preloadable,
                    LibraryList shared) {
    Arena *arena = loader->arena;
    Links links = {loader_load(loader, module, preloadable)};
    set_driver_aside(arena, facts, &links);
    EACH (library, links.closure.libraries)
        if (*library == module ||
            (!(*library)->loaded && !str_starts((*library)->file.path, "/lib") &&
             !str_starts((*library)->file.path, "/usr/lib")))
            check_versions(arena, facts, *library, &links);
    EACH (symbol, module->file.imports)
        if (!symbol->weak && !(links.lacks_driver && is_drivers(symbol->name)) &&
            !any_defines(arena, loader->global, symbol->name) &&
            !any_defines(arena, links.closure.libraries, symbol->name) &&
            !any_defines(arena, shared, symbol->name))
            PUSH(arena, links.symbols, symbol->name);
    return links;
}
