#pragma once

#include "rules/lean_settings.h"
#include "rules/meaning.h"
#include "rules/options.h"
#include "rules/step_settings.h"

/* The data in toolchains/. Each file there explains its own rows. */

typedef struct {
    const char *cuda;
    int max_gcc, max_clang, max_std;
    const char *source;
} CudaRelease;

typedef struct {
    int std;
    const char *torch;
    int min_gcc, min_clang;
    const char *source;
} CompilerFloor;

typedef struct {
    int gcc;
    const char *glibcxx, *source;
} LibstdcxxRelease;

/* Every given key must match. */
typedef struct {
    const char *cuda, *gcc, *clang, *libstdcxx, *glibc, *torch, *machine;
} ToolRanges;

typedef struct {
    ToolRanges tools;
    const char *symptom, *source;
} KnownBad;

typedef struct {
    StrList names;
    const char *cuda, *source;
} ArchitectureSpan;

typedef enum { REACH_OWN, REACH_FAMILY, REACH_LATER } TargetReach;

typedef struct {
    const char *suffix; /* NULL for a plain target */
    TargetReach machine_code, ptx;
    const char *source;
} TargetKind;

typedef struct {
    int sm, formerly;
    const char *desktop_code, *source;
} TegraPart;

typedef enum { DOWNLOAD_WHEELS, DOWNLOAD_CONDA, DOWNLOAD_REDIST } DownloadRoute;

typedef struct {
    const char *name;
    StrList versions;
    DownloadRoute route;
    const char *also, *manifest;
    StrList packages, headers;
    int megabytes;
    const char *source;
} Download;
typedef VEC(Download) DownloadList;

typedef struct {
    const char *redist_address, *conda_client, *conda_client_python;
    StrList sysroots;
    PairList conda_platforms, redist_platforms;
} DownloadSettings;

/* Any one of these shows it. */
typedef struct {
    StrList names;   /* patterns for names and headers that a compiler did not know */
    StrList calls;   /* for functions whose parameters did not fit */
    StrList symbols; /* for symbols that the loader did not find, as they are spelt in the file */
    StrList owners;  /* of such symbols, as in `symbol_owners` */
    StrList errors;  /* for whole lines */
} Symptom;

typedef enum {
    SCOPE_UNBUILT, /* the file that failed, and all that are not yet built */
    SCOPE_FILE,
    SCOPE_MODULE, /* it answers a failure to link or load, not to compile */
    SCOPE_SETUP,  /* it answers an exception in setup.py */
} RepairScope;

typedef struct {
    const char *name;
    ToolRanges when;
    Symptom symptom; /* without one, the repair is made whenever `when` holds */
    RepairScope scope;
    bool only_cuda, only_c, also_c;
    int std;
    StrList flags, host_flags, nvcc_flags, link_flags;
    PairList files;
    const char *python; /* runs before setup.py */

    /* A guard has these, and no symptom. toolchains/meaning.yaml explains them. */
    int raised_to;
    StrList mentions, beside;
    const char *hides; /* the function of namespace std, for a guard made from `new_names` */

    const char *says, *source;
    const char *kind, *cause; /* for explain */
} Repair;

typedef enum {
    BLAME_NONE,
    BLAME_TOOLKIT,  /* no other host compiler would help */
    BLAME_MEMORY,   /* the file may compile when it is alone */
    BLAME_MACHINE,  /* neither the code nor the tools are at fault */
    BLAME_EXTBUILD, /* other flags could only hide it */
} Blame;

typedef struct {
    Symptom symptom;
    StrList with,
        unless; /* patterns for any line: one of the first must match, none of the others */
    StrList mentions;
    Blame blames;
    const char *kind, *cause, *fix, *command, *source;
    bool follow_up, only_in_builds, last_resort;
    bool yields; /* builds that work print it too */
} Explanation;

/* How installers name what they are building. */
typedef struct {
    StrList from_index, from_place, building, failure;
} TargetForms;

typedef enum { PROVIDER_NONE, PROVIDER_TORCH, PROVIDER_PYTHON, PROVIDER_LIBSTDCXX } Provider;

typedef struct {
    StrList starts;
    bool mangled;
    Provider owner;
    const char *library, *source;
} SymbolOwner;

/* A library, by the names that it declares. Each list is of patterns. */
typedef struct {
    const char *library, *source;
    StrList scopes;          /* its outermost namespaces and classes */
    StrList names;           /* those outside any scope */
    StrList folders;         /* the paths of its headers */
    const char *hidden_when; /* why its own header may leave a name out, or NULL */
} NameOwner;

typedef struct {
    StrList names;
    const char *source;
} CudaLibrary;

typedef struct {
    const char *ptx, *cuda, *source;
} PtxRelease;

typedef struct {
    const char *name, *version;
    StrList requires;
    bool without_modules;
    const char *kind, *cause, *source;
    StrList features;
} PackageCheck;

typedef struct {
    const char *name, *list, *source;
} ArchitectureName;

typedef struct {
    const char *name, *machine;
    StrList aliases;
    bool portable;
    StrList needs, flags;
    StrList features; /* names of CpuFeature rows, whose flags follow where the compiler has them */
    const char *source;
} CpuLevel;

typedef struct {
    const char *name, *machine, *flag;
    int gcc, clang; /* the releases from which they are given the flag */
    const char *source;
} CpuFeature;

typedef struct {
    const char *module, *package, *source;
} SetupHelper;

typedef struct {
    ToolRanges when;
    const char *per_folder;
    StrList per_kernel, link;
    const char *source;
} PlaceFlags;

typedef struct {
    StrList names, variables, variable_marks, files;
    bool starts_only_helpers;
} KnownProgram;

typedef struct {
    StrList names, own_scripts;
    const char *expression;
} ClockSyntax;

typedef struct {
    StrList compiler_variables, flag_variables, tool_variables, incidental_variables;
    StrList prebuilt_variables, scripts, delegates, system_files, ignored, run_outputs;
    VEC(KnownProgram) programs, compiled_packages;
    StrList variable_symbols, runtime_libraries;
    StrList shells, open_shell_lines, plain_git_questions, git_settings, system_services, hardware;
    StrList card_files;
    StrList shared_libraries, path_files, caches;
    StrList idle_date_askers, idle_clock_askers, idle_random_askers, date_macros, compiler_caches;
    VEC(ClockSyntax) clock_syntax;
} InputSettings;

typedef struct {
    VEC(CudaRelease) cuda_releases;
    VEC(CompilerFloor) compiler_floors;
    VEC(LibstdcxxRelease) libstdcxx_releases;
    VEC(KnownBad) known_bad;
    VEC(ArchitectureName) architecture_names;
    VEC(ArchitectureSpan) architecture_spans;
    VEC(TargetKind) target_kinds;
    VEC(TegraPart) tegra_parts;
    DownloadList toolkit_downloads, compiler_downloads, header_downloads;
    DownloadSettings download_settings;
    VEC(Repair) repairs;
    StrList unknown_name_forms, unknown_module_forms, wrong_call_forms, undefined_symbol_forms;
    StrList class_forms, namespace_forms, other_meanings, tool_errors;
    PairList translations, version_forms;
    VEC(Explanation) explanations;
    StrList build_signs;
    StrList architecture_variables, jit_calls, nvcc_options; /* see toolchains/run-time.yaml */
    TargetForms target_forms;
    VEC(SymbolOwner) symbol_owners;
    VEC(NameOwner) name_owners;
    VEC(CudaLibrary) cuda_libraries;
    VEC(PtxRelease) ptx_releases;
    VEC(PackageCheck) package_checks;
    StrList machine_variables;
    VEC(CpuLevel) cpu_levels;
    VEC(CpuFeature) cpu_features;
    VEC(OptionRule) options;
    VEC(DefaultFlags) default_flags;
    VEC(SetupHelper) setup_helpers;
    VEC(PlaceFlags) place_flags;
    VEC(NewNames) new_names;
    CodeSettings code_settings;
    LeanSettings lean_settings;
    StepSettings step_settings;
    InputSettings input_settings;
    PairList history_files; /* not yet parsed; see history.h */
} Rules;

/* As the rows spell it; "none" for PROVIDER_NONE. */
const char *provider_name(Provider provider);

/* `files` are pairs of path and text. Lists with the same key join, in the order of the files. */
bool rules_parse(Arena *arena, PairList files, Rules *out, Diagnostics *diags);
