# The compiler options that extbuild has to understand. All others pass through in order.
# Each takes a value, as `NAME VALUE` or `NAME=VALUE`; with `joined`, also as `NAMEVALUE`.
# `tool` is host, nvcc, or both when left out. The roles are those of src/plan/flags.h.
options:
  - {names: [-std, --std], role: standard, source: &both the gcc and nvcc manuals}
  - {names: [-D, --define-macro], joined: true, role: macro, source: *both}
  - {names: [-U, --undefine-macro], joined: true, role: macro, source: *both}
  - {names: [-I, --include-path], joined: true, role: path, source: *both}
  - {names: [-isystem, --system-include], joined: true, role: path, source: *both}
  - {names: [-iquote, -idirafter], tool: host, joined: true, role: path, source: &gcc the gcc manual}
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
  # Listed so that their values are not mistaken for options.
  - {names: [-Xlinker, -Xassembler, -Xpreprocessor, -Xclang], tool: host, role: other, source: *gcc}
  - names: [-Xptxas, --ptxas-options, -Xcudafe, -Xfatbin, -Xnvlink, --nvlink-options, -Xcicc]
    tool: nvcc
    role: other
    source: *nvcc

# What every compile and link gets, before the project's own flags. Every row applies.
default_flags:
  - host: [-O2, -DNDEBUG, -fwrapv, -fPIC]
    nvcc: [-Xcompiler=-fPIC]
    link: [-shared, -pthread]
    source: the flags that CPython records for extensions, less -g and warnings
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
