#pragma once

#include "base/map.h"
#include "format/elf.h"
#include "probe/facts.h"

/* The dynamic loader's view from inside the target Python, once torch is imported. */
typedef struct {
    Arena *arena;
    StrMap by_name; /* soname to ElfFile: a library that is loaded wins over any search */
    StrMap symbols; /* defined by any of them */
    StrList python_search_path;   /* conda's Python has an RPATH, which serves its modules too */
    const char *system_libraries; /* the loader's cache, as text */
} Loader;

Loader loader_for(Arena *arena, const Facts *facts);

/* Loads the libraries that a file needs, and theirs. `origins` are the folders that its $ORIGIN
 * stands for. Returns the names that were not found. */
StrList loader_add_needed(Loader *loader, const ElfFile *file, StrList origins);
