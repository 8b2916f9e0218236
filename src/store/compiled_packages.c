#include "store/compiled_packages.h"

#include "format/elf.h"

#define EVERY_VARIABLE "*"

static const KnownProgram *row_for(Arena *arena, const InputSettings *settings, const char *path) {
    EACH (package, settings->compiled_packages)
        EACH (name, package->names)
            if (str_has(path, str_fmt(arena, "-packages/%s/", *name)))
                return package;
    return NULL;
}

/* Outside site-packages a file's package is not known, so it may be any. */
static bool may_belong_to(Arena *arena, StrList imported, const char *path) {
    const char *in_site = str_after(path, "-packages/");
    return !in_site || strs_has(imported, str_until(arena, in_site, "/."));
}

/* What the module itself does not do, a library that it links may. */
static bool is_module_that_may_read(const InputSettings *settings, const char *path) {
    Arena scratch = {0};
    ElfFile file;
    bool may_read = false;
    if (elf_read(&scratch, path, &file) && elf_init_function(&file)) {
        EACH (import, file.imports)
            may_read |= strs_any_glob(settings->variable_symbols, import->name);
        EACH (library, file.needed)
            may_read |= !strs_any_glob(settings->runtime_libraries, *library);
    }
    arena_free(&scratch);
    return may_read;
}

StrList compiled_packages_variables(Arena *arena, const InputSettings *settings, StrList libraries,
                                    StrList imported) {
    StrList variables = {0};
    EACH (path, libraries) {
        if (strs_any_glob(settings->ignored, *path) || !may_belong_to(arena, imported, *path))
            continue;

        const KnownProgram *known = row_for(arena, settings, *path);
        if (known)
            strs_extend(arena, &variables, known->variables);
        else if (is_module_that_may_read(settings, *path))
            return STRS(arena, EVERY_VARIABLE);
    }
    return variables;
}
