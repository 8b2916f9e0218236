/* What a preprocessor's command says about headers and macros. */
#pragma once

#include "base/str.h"

typedef enum { FOLDER_QUOTED, FOLDER_PLAIN, FOLDER_SYSTEM, FOLDER_LAST } FolderKind;

typedef struct {
    FolderKind kind;
    const char *path;
} HeaderFolder;

typedef struct {
    VEC(HeaderFolder) folders; /* in the command's order */
    StrList forced;            /* the files of -include */
    StrList macros;            /* each -D and -U, as one word */
    StrList rest;              /* the compiler, and its other flags */
} PreprocessorOptions;

/* False if the command has another option that bears on headers or macros. */
bool options_read(Arena *arena, StrList command, PreprocessorOptions *out);

/* The option by which a folder of this kind is given. */
const char *folder_option(FolderKind kind);
/* gcc searches a folder among the system's if it is one of those, even if -I names it too. */
bool folder_is_demoted(Arena *arena, const PreprocessorOptions *options, StrList system_folders,
                       const HeaderFolder *folder);

/* The macro that a word such as -DNAME=1 is about. */
const char *macro_option_name(Arena *arena, const char *option);
bool options_define(Arena *arena, const PreprocessorOptions *options, const char *name);
