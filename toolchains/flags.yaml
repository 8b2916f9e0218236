# The compiler options that extbuild has to understand. All others pass through in order.
# Each takes a value, as `NAME VALUE` or `NAME=VALUE`; with `joined`, also as `NAMEVALUE`; with
# `no_value`, none. `tool` is host, nvcc, or both when left out. The roles are those of
# src/rules/options.h.
options:
  - {names: [-std, --std], role: standard, source: &both the gcc and nvcc manuals}
  - {names: [-D, --define-macro], joined: true, role: macro, source: *both}
  - {names: [-U, --undefine-macro], joined: true, role: macro, source: *both}
  - {names: [-I, --include-path], joined: true, role: path, source: *both}
  - {names: [-isystem, --system-include], joined: true, role: path, source: *both}
  - {names: [-iquote, -idirafter], tool: host, joined: true, role: path, source: &gcc the gcc manual}
  - {names: [-include, --pre-include], role: file, source: *both}
  - {names: [-imacros, --include, --imacros, --sysroot, -isysroot, -specs, --specs], tool: host, role: file, source: *gcc}
  - names: ["@", -B, -iprefix, -fplugin=, -fprofile-use=, -fauto-profile=]
    tool: host
    joined: true
    role: file
    source: *gcc
  - names: [-include-pch, -fprofile-instr-use=, -fprofile-sample-use=, -fsanitize-ignorelist=, -fsanitize-blacklist=]
    tool: host
    joined: true
    role: file
    source: the clang manual
  - {names: [--options-file, -optf], tool: nvcc, role: file, source: the nvcc manual}
  - {names: [-L, --library-path], joined: true, role: library_dir, source: *both}
  - {names: [-l], tool: host, joined: true, role: library, source: *gcc}
  - {names: [-march, -mcpu], tool: host, role: cpu, source: *gcc}
  - {names: [-mtune], tool: host, role: tune, source: *gcc}
  - {names: [-ccbin, --compiler-bindir], tool: nvcc, role: host_compiler, source: &nvcc the nvcc manual}
  - {names: [-Xcompiler, --compiler-options], tool: nvcc, role: host_options, source: *nvcc}
  - names: [-gencode, --generate-code, -arch, --gpu-architecture, -code, --gpu-code]
    tool: nvcc
    role: architecture
    source: *nvcc
  - {names: [-o], tool: host, joined: true, role: output, source: *gcc}
  - {names: [-o, --output-file], tool: nvcc, role: output, source: *nvcc}
  - {names: [-c, --compile], no_value: true, role: compile, source: *both}
  - names: [-MD, -MMD, --generate-dependencies-with-compile, --generate-nonsystem-dependencies-with-compile]
    no_value: true
    role: dependencies
    source: *both
  - {names: [-MF, --dependency-output], joined: true, role: dependency_file, source: *both}
  - {names: [-MT, --dependency-target-name], joined: true, role: dependency_target, source: *both}
  - {names: [-MQ], joined: true, role: dependency_target, source: *gcc}
  - {names: [-MP, --generate-dependency-targets], no_value: true, role: dependency_style, source: *both}
  # Listed so that their values are not mistaken for options.
  - {names: [-Xlinker, -Xassembler, -Xpreprocessor, -Xclang], tool: host, role: other, source: *gcc}
  - names: [-Xptxas, --ptxas-options, -Xcudafe, -Xfatbin, -Xnvlink, --nvlink-options, -Xcicc,
            -Xlinker, --linker-options]
    tool: nvcc
    role: other
    source: *nvcc

# What every compile and link gets, before the project's own flags. Every row applies.
default_flags:
  # Python's own flags are for the compiler that built it, which need not be ours. Those that shape
  # the program, and that every gcc and clang knows, are taken. The others are reported.
  - of_python: ["-[ODUIL]*", "-isystem*", "-Wp,-[DU]*", -fwrapv, "-f*strict-overflow", "-f*strict-aliasing",
                "-fstack-protector*", -fexceptions, "-f*omit-frame-pointer", -fno-plt, -fPIC, -pthread,
                -shared, "-Wl,-rpath,/*", "-Wl,-rpath-link,*", "-Wl,-Bsymbolic*", "-Wl,-O?",
                "-Wl,-z,relro", "-Wl,-z,now", "-Wl,-z,noexecstack", "-Wl,--*as-needed",
                "-Wl,--allow-shlib-undefined"]
    python_unknown: [-O2, -DNDEBUG, -fwrapv]
    host: [-fPIC]
    nvcc: [-Xcompiler=-fPIC]
    link: [-shared, -pthread]
    source: CFLAGS, CCSHARED and LDSHARED in sysconfig, which setuptools' customize_compiler applies
  - with_torch: true
    host: [-DTORCH_API_INCLUDE_EXTENSION_H]
    nvcc:
      - -DTORCH_API_INCLUDE_EXTENSION_H
      - -D__CUDA_NO_HALF_OPERATORS__
      - -D__CUDA_NO_HALF_CONVERSIONS__
      - -D__CUDA_NO_BFLOAT16_CONVERSIONS__
      - -D__CUDA_NO_HALF2_OPERATORS__
      - --expt-relaxed-constexpr
    source: torch's utils/cpp_extension.py
