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
    StrList rpath, runpath;   /* with $ORIGIN as written */
    PairList needed_versions; /* library, version */
    StrList versions;         /* that it defines */
    VEC(ElfImport) imports;
    StrList exports;
} ElfFile;

/* False when the file is missing or is not ELF. */
bool elf_read(Arena *arena, const char *path, ElfFile *out);
/* Shows `viewer` one section, if the file has it, without copying: it may be a gigabyte. */
void elf_view_section(const char *path, const char *name,
                      void (*viewer)(void *context, const unsigned char *bytes, size_t size),
                      void *context);
/* The highest version after `prefix` ("GLIBCXX_") that the file defines, or NULL. */
const char *elf_newest_version(const ElfFile *file, const char *prefix);
