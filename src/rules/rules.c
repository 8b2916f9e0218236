#include "rules/rules.h"

#include "format/yaml.h"
#include "rules/guards.h"

static const Field cuda_fields[] = {
    REQUIRED_FIELDS(CudaRelease, source),
    FIELDS(CudaRelease, max_gcc, max_clang, max_std),
    FIELD(CudaRelease, cuda, FIELD_RANGE, .required = true),
};

static const Field floor_fields[] = {
    REQUIRED_FIELDS(CompilerFloor, source),
    RANGE_FIELDS(CompilerFloor, torch),
    FIELDS(CompilerFloor, std, min_gcc, min_clang),
};

static const Field libstdcxx_fields[] = {
    REQUIRED_FIELDS(LibstdcxxRelease, gcc, glibcxx, source),
};

static const Field range_fields[] = {
    RANGE_FIELDS(ToolRanges, cuda, gcc, clang, libstdcxx, glibc, torch),
    FIELDS(ToolRanges, machine),
};
static const Schema range_schema = SCHEMA(ToolRanges, range_fields);

static const Field bad_fields[] = {
    REQUIRED_FIELDS(KnownBad, symptom, source),
    FIELD(KnownBad, tools, FIELD_INLINE, &range_schema),
};

static const Field span_fields[] = {
    REQUIRED_FIELDS(ArchitectureSpan, names, source),
    FIELD(ArchitectureSpan, cuda, FIELD_RANGE, .required = true),
};

static const char *const reach_names[] = {
    [REACH_OWN] = "own", [REACH_FAMILY] = "family", [REACH_LATER] = "later"};
static const Field kind_fields[] = {
    REQUIRED_FIELDS(TargetKind, source),
    FIELDS(TargetKind, suffix),
    FIELD(TargetKind, machine_code, ENUM_OF(reach_names), .required = true),
    FIELD(TargetKind, ptx, ENUM_OF(reach_names), .required = true),
};

static const Field tegra_fields[] = {
    REQUIRED_FIELDS(TegraPart, sm, source),
    FIELDS(TegraPart, formerly),
    RANGE_FIELDS(TegraPart, desktop_code),
};

static const char *const route_names[] = {
    [DOWNLOAD_WHEELS] = "wheels", [DOWNLOAD_CONDA] = "conda", [DOWNLOAD_REDIST] = "redist"};
static const Field download_fields[] = {
    REQUIRED_FIELDS(Download, name, packages, megabytes, source),
    RANGE_FIELDS(Download, also),
    FIELDS(Download, versions, manifest, headers),
    FIELD(Download, route, ENUM_OF(route_names), .required = true),
};

static const Field download_setting_fields[] = {
    FIELDS(DownloadSettings, redist_address, redist_platforms),
    FIELDS(DownloadSettings, conda_client, conda_platforms, sysroots),
    RANGE_FIELDS(DownloadSettings, conda_client_python),
};

static const Field symptom_fields[] = {
    FIELDS(Symptom, names, calls, symbols, owners, errors),
};
static const Schema symptom_schema = SCHEMA(Symptom, symptom_fields);

static const char *const scope_names[] = {
    [SCOPE_FILE] = "file", [SCOPE_MODULE] = "module", [SCOPE_SETUP] = "setup"};
static const Field repair_fields[] = {
    REQUIRED_FIELDS(Repair, name, says, source),
    FIELDS(Repair, only_cuda, std, flags, nvcc_flags, link_flags, files, kind, cause),
    FIELDS(Repair, only_c, also_c, host_flags, python),
    FIELDS(Repair, raised_to, mentions, beside),
    FIELD(Repair, when, FIELD_RECORD, &range_schema),
    FIELD(Repair, symptom, FIELD_INLINE, &symptom_schema),
    FIELD(Repair, scope, ENUM_OF(scope_names)),
};

static const char *const blame_names[] = {[BLAME_TOOLKIT] = "toolkit",
                                          [BLAME_MEMORY] = "memory",
                                          [BLAME_MACHINE] = "machine",
                                          [BLAME_EXTBUILD] = "extbuild"};
static const Field explanation_fields[] = {
    REQUIRED_FIELDS(Explanation, cause, fix, source),
    FIELDS(Explanation, mentions, kind, command, follow_up, only_in_builds, last_resort),
    FIELDS(Explanation, with, unless, yields),
    FIELD(Explanation, symptom, FIELD_INLINE, &symptom_schema),
    FIELD(Explanation, blames, ENUM_OF(blame_names)),
};

static const char *const owner_names[] = {
    [PROVIDER_TORCH] = "torch", [PROVIDER_PYTHON] = "python", [PROVIDER_LIBSTDCXX] = "libstdc++"};
static const Field owner_fields[] = {
    REQUIRED_FIELDS(SymbolOwner, starts, library, source),
    FIELDS(SymbolOwner, mangled),
    FIELD(SymbolOwner, owner, ENUM_OF(owner_names), .required = true),
};

const char *provider_name(Provider provider) {
    return str_or(owner_names[provider], "none");
}

static const Field target_form_fields[] = {
    FIELDS(TargetForms, from_index, from_place, building, failure),
};

static const Field name_owner_fields[] = {
    REQUIRED_FIELDS(NameOwner, library, source),
    FIELDS(NameOwner, scopes, names, folders, hidden_when),
};

static const Field library_fields[] = {
    REQUIRED_FIELDS(CudaLibrary, names, source),
};

static const Field ptx_fields[] = {
    REQUIRED_FIELDS(PtxRelease, ptx, cuda, source),
};

static const Field check_fields[] = {
    REQUIRED_FIELDS(PackageCheck, name, kind, cause, source),
    RANGE_FIELDS(PackageCheck, version),
    FIELDS(PackageCheck, requires, without_modules, features),
};

static const Field name_fields[] = {
    REQUIRED_FIELDS(ArchitectureName, name, list, source),
};

static const Field cpu_fields[] = {
    REQUIRED_FIELDS(CpuLevel, name, machine, source),
    FIELDS(CpuLevel, aliases, portable, needs, flags, features),
};

static const Field cpu_feature_fields[] = {
    REQUIRED_FIELDS(CpuFeature, name, machine, flag, source),
    FIELDS(CpuFeature, gcc, clang),
};

static const Field helper_fields[] = {
    REQUIRED_FIELDS(SetupHelper, module, package, source),
};

static const Field place_fields[] = {
    REQUIRED_FIELDS(PlaceFlags, source),
    FIELDS(PlaceFlags, per_folder, per_kernel, link),
    FIELD(PlaceFlags, when, FIELD_RECORD, &range_schema),
};

static const Field program_fields[] = {
    REQUIRED_FIELDS(KnownProgram, names),
    FIELDS(KnownProgram, variables, variable_marks, files, starts_only_helpers),
};

static const Field clock_syntax_fields[] = {
    REQUIRED_FIELDS(ClockSyntax, names, expression),
    FIELDS(ClockSyntax, own_scripts),
};

static const Field input_fields[] = {
    FIELDS(InputSettings, compiler_variables, flag_variables, tool_variables, incidental_variables),
    FIELDS(InputSettings, prebuilt_variables, scripts, delegates, system_files, ignored,
           run_outputs),
    LIST_FIELD(InputSettings, programs, program_fields),
    LIST_FIELD(InputSettings, compiled_packages, program_fields),
    FIELDS(InputSettings, variable_symbols, runtime_libraries),
    FIELDS(InputSettings, idle_date_askers, idle_clock_askers, idle_random_askers),
    FIELDS(InputSettings, date_macros, compiler_caches),
    LIST_FIELD(InputSettings, clock_syntax, clock_syntax_fields),
    FIELDS(InputSettings, shells, open_shell_lines, plain_git_questions, git_settings),
    FIELDS(InputSettings, system_services, hardware, card_files, shared_libraries, path_files,
           caches),
};
static const Schema input_schema = SCHEMA(InputSettings, input_fields);

static const Field rules_fields[] = {
    FIELDS(Rules, unknown_name_forms, unknown_module_forms, wrong_call_forms),
    FIELDS(Rules, undefined_symbol_forms, translations, build_signs, machine_variables),
    FIELDS(Rules, class_forms, namespace_forms, other_meanings, tool_errors, version_forms),
    FIELDS(Rules, architecture_variables, jit_calls, nvcc_options),
    RECORD_FIELD(Rules, target_forms, target_form_fields),
    LIST_FIELD(Rules, cuda_releases, cuda_fields),
    LIST_FIELD(Rules, compiler_floors, floor_fields),
    LIST_FIELD(Rules, libstdcxx_releases, libstdcxx_fields),
    LIST_FIELD(Rules, known_bad, bad_fields),
    LIST_FIELD(Rules, architecture_names, name_fields),
    LIST_FIELD(Rules, architecture_spans, span_fields),
    LIST_FIELD(Rules, target_kinds, kind_fields),
    LIST_FIELD(Rules, tegra_parts, tegra_fields),
    LIST_FIELD(Rules, toolkit_downloads, download_fields),
    LIST_FIELD(Rules, compiler_downloads, download_fields),
    LIST_FIELD(Rules, header_downloads, download_fields),
    RECORD_FIELD(Rules, download_settings, download_setting_fields),
    LIST_FIELD(Rules, repairs, repair_fields),
    LIST_FIELD(Rules, explanations, explanation_fields),
    LIST_FIELD(Rules, symbol_owners, owner_fields),
    LIST_FIELD(Rules, name_owners, name_owner_fields),
    LIST_FIELD(Rules, cuda_libraries, library_fields),
    LIST_FIELD(Rules, ptx_releases, ptx_fields),
    LIST_FIELD(Rules, package_checks, check_fields),
    LIST_FIELD(Rules, cpu_levels, cpu_fields),
    LIST_FIELD(Rules, cpu_features, cpu_feature_fields),
    FIELD(Rules, options, FIELD_RECORDS, &option_rule_schema),
    FIELD(Rules, default_flags, FIELD_RECORDS, &default_flags_schema),
    LIST_FIELD(Rules, setup_helpers, helper_fields),
    LIST_FIELD(Rules, place_flags, place_fields),
    FIELD(Rules, new_names, FIELD_RECORDS, &new_names_schema),
    FIELD(Rules, code_settings, FIELD_RECORD, &code_settings_schema),
    FIELD(Rules, lean_settings, FIELD_RECORD, &lean_settings_schema),
    FIELD(Rules, step_settings, FIELD_RECORD, &step_settings_schema),
    FIELD(Rules, input_settings, FIELD_RECORD, &input_schema),
};
static const Schema rules_schema = SCHEMA(Rules, rules_fields);

bool rules_parse(Arena *arena, PairList files, Rules *out, Diagnostics *diags) {
    *out = (Rules){0};
    EACH (file, files) {
        Node document;
        if (!yaml_parse(arena, file->key, file->value, &document, diags) ||
            !schema_read(arena, &rules_schema, &document, out, diags))
            return false;
    }
    guards_add_for_new_names(arena, out);
    return true;
}
