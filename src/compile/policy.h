/* How files are compiled with one toolchain: the flags, the repairs and the fast path. It is saved
 * in a folder, where Ninja's edges and the stand-in compilers of a foreign build both find it. */
#pragma once

#include "plan/plan.h"

/* In the folder: the source of which pybind11's runtime is compiled. */
#define RUNTIME_SOURCE "bindings.cpp"

typedef struct {
    const char *folder; /* never saved: where it lies */
    const char *compiler, *c_compiler, *family, *nvcc, *cuda_version;
    const char *borrowed_headers; /* the system's, for a compiler with a sysroot of its own */

    /* The fast path. */
    bool exact;
    const char *bundle, *script_stem;
    const char *bindings_header; /* never saved: what RUNTIME_SOURCE includes */
    StrList torch_headers, library_headers;

    /* The first use of these two costs more than it saves. */
    bool keeps_prefixes;                                     /* of torch's headers */
    bool shares_runtime;                                     /* of pybind11 */
    int least_files_for_prefixes, least_modules_for_runtime; /* never saved */

    /* For planned commands, which run in the folder. */
    Places places;
    bool keeps_line_paths; /* of -lineinfo, for a build in place */

    /* For foreign commands, whose flags are reconciled as they come. */
    int std;
    const char *cpu; /* the level that -march=native becomes, or NULL */
    StrList cpu_flags, macros, link_flags;
    StrList repairs;                           /* that every command gets */
    StrList architectures, nvcc_architectures; /* the targets, and all that nvcc knows */
    StrList gpus, optional_gpus;               /* as in ArchChoice */
    bool gpus_guessed;
    const char *misplaced_nvvm; /* see plan/lto.h */
    const char *cuda_home;
    StrList gpu_library_folders; /* for a host file that includes cuDNN or NCCL */
    const char *prefix_map; /* the compiler's option, with @ for OLD=NEW; NULL if it has none */
    PairList run_paths;     /* the folder of each CUDA library that torch does not load itself */
} CompilePolicy;

CompilePolicy policy_for(Arena *arena, const Facts *facts, const Rules *rules,
                         const Toolchain *toolchain, const char *folder, bool exact);

/* Turns on the shortcuts that a plan has enough files and modules for. */
void policy_fit_plan(CompilePolicy *policy, const Plan *plan);

/* Fills the folder: the policy, its scripts and links, and the headers of `repairs`. */
bool policy_write(const CompilePolicy *policy, const Compiler *compiler, RepairList repairs,
                  Diagnostics *diags);
bool policy_read(const char *folder, CompilePolicy *out, Diagnostics *diags);

/* What is done to each file that nvcc preprocesses, by a script that stands in for its host
 * compiler. */
typedef enum { PASS_NONE, PASS_LEAN, PASS_HIDE_PLACES, PASS_BOTH } Passes;

/* That script's name in the folder. */
const char *policy_host_script(Arena *arena, const CompilePolicy *policy, Passes passes);
