# What the kind of an error says by itself. These rows count only where no other row, and no
# release's history, knows its subject. So none of them blames a version.
explanations:
  - kind: torch-headers
    names: [torch/extension.h, torch/torch.h, torch/script.h, torch/all.h, torch/library.h, torch/types.h,
            torch/serialize/tensor.h, ATen/ATen.h, ATen/cuda/CUDAContext.h, c10/cuda/CUDAGuard.h, pybind11/pybind11.h]
    last_resort: true
    cause: torch's headers, with @, are not on the include path; the file is not compiled through torch's builder or its CMake package, or torch is older than 1.0
    fix: use CppExtension or CUDAExtension, or find_package(Torch); or add the folders of torch.utils.cpp_extension.include_paths()
    source: &wheels torch's wheels
  - kind: cpu-torch
    names: [c10/cuda/impl/cuda_cmake_macros.h, ATen/cuda/CUDAConfig.h]
    last_resort: true
    cause: this torch is a build without CUDA, so it lacks @
    fix: install a torch that was built for CUDA
    source: *wheels
  - kind: compiler-headers
    names: ["*intrin.h", cpuid.h, arm_neon.h, arm_sve.h, arm_fp16.h, arm_bf16.h, stddef.h, stdarg.h, omp.h]
    last_resort: true
    cause: "@ comes with the compiler, and this one lacks it: it is for another kind of CPU than the code, or its install is incomplete"
    fix: if the header is for this kind of CPU, install the compiler again, whole; else the project or this torch needs another machine
    source: the include folders of gcc 12 for x86-64 and aarch64
  - kind: unknown-name
    names: ["at::*", "c10::*", "torch::*", "cub::*", "thrust::*", ATen/*, c10/*, torch/*, cub/*]
    last_resort: true
    cause: the code uses @, which is not declared there, and which no release is known to have added or removed
    fix: check its spelling, and that the header which declares it is included
    source: toolchains/history
  - kind: missing-header
    names: ["*.h", "*.hpp", "*.cuh", "*.hh"]
    last_resort: true
    cause: the compiler cannot find @; it is a file that the project's release or submodules lack, or one of a library that is not installed
    fix: if it is the project's, clone with --recursive; else install the library's -dev package, or add its folder to CPATH
    source: &gcc gcc's messages
  - kind: missing-library
    errors: ["*ld*: cannot find -l@:*", "*ld*: cannot find -l@"]
    last_resort: true
    cause: the linker cannot find lib@.so
    fix: install that library's -dev package, or add its folder to LIBRARY_PATH
    source: *gcc
  - kind: undefined-symbol
    symbols: [_Z*]
    last_resort: true
    cause: nothing that is loaded defines that symbol, which is not torch's; its source file or library was left out of the link, it is declared differently from its definition, or that library is another version
    command: extbuild doctor
    fix: add the file to the sources, or the library to the libraries; check for extern "C", inline, and a template with no instantiation
    source: the messages of glibc's loader
