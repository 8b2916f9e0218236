#pragma once

#include "base/str.h"

typedef struct {
    const char *name;
    const char *version; /* such as GLIBC_2.17, or NULL */
    bool weak;
} ElfImport;

/* What the dynamic loader reads from a shared library or a program. */
typedef struct {
    const char *path, *soname;
    int machine;
    StrList needed;
    StrList search_path;      /* RPATH or RUNPATH, with $ORIGIN as written */
    PairList needed_versions; /* library, version */
    StrList versions;         /* that it defines */
    VEC(ElfImport) imports;
    StrList exports;
} ElfFile;

/* False when the file is missing or is not ELF. */
bool elf_read(Arena *arena, const char *path, ElfFile *out);
/* A copy of one section, or NULL. */
const unsigned char *elf_read_section(Arena *arena, const char *path, const char *name,
                                      size_t *size);
/* The highest version after `prefix` ("GLIBCXX_") that the file defines, or NULL. */
const char *elf_newest_version(const ElfFile *file, const char *prefix);
