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
    const char *cpu_level; /* such as x86-64-v3, if its linker noted one */
} ElfFile;

typedef enum {
    ELF_LIBRARY,
    ELF_OTHER_MACHINE,
    ELF_MISSING,
    ELF_UNREADABLE,
    ELF_EMPTY,
    ELF_CUT_SHORT,
    ELF_NOT_LIBRARY,
} ElfState;

/* Whether the file is a whole shared library for `architecture`, which is as uname gives it. */
ElfState elf_state(const char *path, const char *architecture);
/* False when the file is missing or is not ELF. */
bool elf_read(Arena *arena, const char *path, ElfFile *out);
/* Shows `viewer` one section, if the file has it, without copying: it may be a gigabyte. */
void elf_view_section(const char *path, const char *name,
                      void (*viewer)(void *context, const unsigned char *bytes, size_t size),
                      void *context);
/* The same for each section that the loader maps, but for those of GPU code. False, with nothing
 * shown, when the file is not ELF or has no table of sections. */
bool elf_view_loaded_sections(const char *path,
                              void (*viewer)(void *context, const unsigned char *bytes,
                                             size_t size),
                              void *context);
/* The first PyInit_ function that it defines, or NULL. */
const char *elf_init_function(const ElfFile *file);
/* The highest version after `prefix` ("GLIBCXX_") that the file defines, or NULL. */
const char *elf_newest_version(const ElfFile *file, const char *prefix);
