/* A file's own code is its text and that of the headers that it reaches, other than those of
 * torch, CUDA, Python and the system. What it has decides which changes to its flags are safe. */
#pragma once

#include "plan/flags.h"
#include "plan/lookups.h"
#include "plan/scan.h"

/* Reads each file once, however many sources reach it. */
typedef struct {
    Scanner scanner;
    FileReader read; /* without one, each file is taken to include torch and nothing else */
    StrList library_folders;
    StrMap files; /* by path, those that are missing too */
    size_t walks;
} CodeReader;

typedef struct {
    CodeTraits traits;
    bool needs_torchs_standard;
    bool has_header_testing_standard;
    bool needs_gpu_libraries; /* the headers of cuDNN or NCCL */
} OwnCode;

/* A source with its flags. It is read only when something asks for its code. */
typedef struct {
    CodeReader *reader;
    const char *path;
    const char *folder; /* what relative paths start from */
    FlagList flags;
    const OwnCode *code; /* NULL until then */
} SourceFile;

CodeReader *code_reader_new(Arena *arena, const Rules *rules, FileReader read,
                            StrList library_folders);
const OwnCode *own_code_of(SourceFile *source);
