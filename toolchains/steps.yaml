# The steps into which nvcc divides a compile, and which of them may be stored. docs/steps.md has
# the rules; these are the facts about the tools that they need. All names are shell patterns.
step_settings:
  # With one of these, nvcc writes more than an object, or is asked about itself. It runs whole.
  # Source: the nvcc manual.
  whole_with: [-keep*, --keep*, "*save-temps*", -time*, --time*, "*-time-trace*", -v, --verbose,
               "*-sanitize*", "*-gen-opt-lto*"]
  # These take a number, and only say how many steps nvcc itself would run at once.
  thread_options: [-t, --threads]

  # cicc is two programs. The front makes bitcode of just what the kernels reach, and the back makes
  # PTX of that alone. Source: the PTX of the two, compared with that of cicc itself, for CUDA 12.0,
  # 12.1, 12.4, 12.6, 12.8, 12.9, 13.0 and 13.2 to 13.5, by tests/e2e/test_steps.py. NVIDIA documents
  # neither, so a later release joins the range only after that test.
  halves_cuda: ">=12.0,<13.6"
  front_start: [-lgenfe, --emit-llvm-bc]
  # Unless line tables are wanted. Otherwise each line that moves would change the bitcode.
  front_without_lines: [--no-line-numbers]
  back_start: [-libnvvm]
  # What each half gets for an option of cicc. @ is its value: the next word, or what follows `=`.
  # A command with any other option runs as nvcc wrote it, and is not stored.
  cicc_options:
    - {names: [-arch], takes_value: true, front: [--nv_arch, "@"], back: [-arch=@]}
    - {names: [-maxreg], takes_value: true, back: [-maxreg=@]}
    - {names: [-m64], front: [--m64]}
    - {names: [-ftz=*], back: [-ftz=@]}
    - {names: [-prec_div=*], back: [-prec-div=@]}
    - {names: [-prec_sqrt=*], back: [-prec-sqrt=@]}
    - {names: [-fmad=*], back: [-fma=@]}
    - {names: [-fast-math], back: [-fast-math]}
    - {names: [-generate-line-info], front: [--generate-line-info], back: [-generate-line-info]}
    - {names: [-w], front: [-w], back: [-w]}
    - names: ["--c++[0-9][0-9]", --gnu_version=*, --clang, --clang_version=*, --display_error_number,
              --allow_managed, --extended-lambda, --relaxed_constexpr, --static-host-stub,
              --device-hidden-visibility, --no-version-ident, --gen_div_approx_ftz, -tused,
              --gen_module_id_file, --unsigned_chars, --unsigned_wchar_t, --arm_cross_compiler,
              --diag_*=*, --orig_src_path_name=*, --simt-only, --host-stub-linkage-explicit,
              --promote_warnings, --context_limit=*, --pending_instantiations=*]
      for_front: true
    - names: [--orig_src_file_name, --orig_src_path_name, --include_file_name, --module_id_file_name,
              --gen_c_file_name, --stub_file_name, --gen_device_file_name, --frandom-seed, --diag_*,
              --pending_instantiations]
      takes_value: true
      for_front: true
  # The values of these only look like files: they are never opened.
  naming_options: [--orig_src_file_name, --orig_src_path_name, --orig_src_path_name=*, --ident=*]
  # With one of these, the folder in which a step runs is part of what it writes.
  folder_options: [-generate-line-info, --generate-line-info, -g, "-g[1-9a-z]*"]
  # It chooses between cicc's two code generators.
  device_variables: [NV_NVVM_VERSION]

  # A file with this much bitcode in its functions takes the back a second or more, and is divided by
  # its kernels. Each part costs a start of cicc and a reading of the helpers that kernels share.
  divided_kilobytes: 512
  least_kernels_in_part: 4
  most_parts: 16

  # ptxas can assemble a module's kernels on several threads, and notes that in the cubin.
  # Source: `ptxas --help` of 12.6 and 12.8, and the sections of cubins made both ways.
  threads_cuda: ">=12.8"
  threads_option: -split-compile
  # PTX of this size takes ptxas a few seconds.
  heavy_megabytes: 4

  # An object is stored only if each flag that is no macro and no include folder is in the first
  # list and not in the second, whose flags read or write other files, ask the CPU, or keep macros.
  # Source: the manuals of gcc and clang.
  stored_flags: [-O*, -g*, -std=*, -W*, -w, -m*, -f*, --param=*, -pthread, -pipe, -pedantic*, -ansi, -x*]
  unstored_flags: ["*=native", "-Wa,*", -gsplit-dwarf*, -fprofile*, -fauto-profile*, -fcs-profile*,
                   -fbranch-probabilities, -fplugin*, -fpass-plugin*, -ftest-coverage, -fcoverage*,
                   -fstack-usage, -fcallgraph-info*, -fdump*, -fopt-info*, -ftime-*, -fsave-*,
                   "-fsanitize*list*", -fmodule*, -fxray*, -fthin*, -fsyntax-only, -fdiagnostics-format*,
                   -fdeps*, -mllvm*, -fopenmp-targets*, -foffload*, "*-header", "-g*3", -frecord-*]
  # With one of these too, a kernel file's host half is not compiled apart from the assembler. Debug
  # information holds the device code's size, and with -flto the assembler runs only at the link.
  whole_host_flags: [-g, "-g[1-9a-z]*", -flto*]
