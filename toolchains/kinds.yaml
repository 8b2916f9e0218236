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
    names: [ATen/*, c10/*, torch/*]
    last_resort: true
    cause: the compiler cannot find @, which is named like a header of torch's; it is of a torch that is earlier or later than this one, though no release is known to have added or removed it; or torch's headers are not on the include path
    fix: use the torch that the project names, and compile the file through CppExtension or CUDAExtension
    source: *wheels
  - kind: unknown-name
    names: [cub/*]
    last_resort: true
    cause: the compiler cannot find CUB's @; CUDA has had CUB since 11.0, and since 13.0 in a folder where only nvcc looks
    fix: use CUDA 11 or later, with its cccl package; for a file that g++ compiles, add include/cccl to CPATH
    source: the packages of CUDA 11.0 and 13.0
  - kind: torch-api
    errors: ["*AttributeError: module 'torch' has no attribute '@'*", "*AttributeError: module 'torch.*' has no attribute '@'*",
             "*ImportError: cannot import name '@' from 'torch.*", "*ImportError: cannot import name '@' from 'torch'*"]
    unless: ["*from 'torch*(unknown location)*", "*partially initialized module 'torch*", "*'torch' has no attribute '__version__'*"]
    last_resort: true
    cause: this torch has no @ there; the code was written for an earlier or a later release
    fix: use the torch that the project names, or a release of the project for this one
    source: Python's messages
  - kind: lost-include
    names: ["std::*"]
    unless: ["*only available from C++*", "*/include/c++/*: error*", "*/torch/include/*: error*"]
    last_resort: true
    cause: the code uses @ of the C++ library, and does not include its header; or it is of a later standard than -std names
    fix: include its header, or raise -std
    source: &gcc gcc's messages
  - kind: nvcc-and-gcc-headers
    errors: ["*/include/c++/*[0-9]): error*"]
    unless: ["*detected during*", "*: error: calling a*"]
    last_resort: true
    cause: nvcc fails inside the C++ library's own headers; it does not suit this g++, or -std is too low for them
    fix: use a g++ of this nvcc's time, and the -std that torch asks for
    source: NVIDIA/nccl#1743
  - kind: nvcc-and-gcc-headers
    errors: ['*/usr/include/*): error: identifier "__builtin_*" is undefined*', '*/sysroot/*): error: identifier "__builtin_*" is undefined*',
             '*/lib/gcc/*): error: identifier "__builtin_*" is undefined*']
    last_resort: true
    cause: a system header uses a built-in function of this g++, which this nvcc does not know
    fix: use an older g++, or a later nvcc of the same major version
    source: nerfstudio-project/gsplat#1001
  - kind: compiler-crash
    errors: ["*internal compiler error: Segmentation fault*", "*internal compiler error: in *, at *", "*nvcc error*died due to signal 11*",
             "*error*' died with status 0xC0000005*"]
    last_resort: true
    cause: the compiler itself crashed
    fix: use another version of it; if it crashes in another place each time, have the machine's memory tested
    source: *gcc
  - kind: language-extension
    errors: ["*error: variable-sized object*may not be initialized*"]
    last_resort: true
    cause: the code initialises an array whose size is known only at run time; that is not standard C++, and this compiler refuses it
    fix: use a std::vector there, or build with a recent g++
    source: the messages of clang
  - kind: missing-header
    names: ["/*.h", "/*.hpp", "/*.cuh"]
    last_resort: true
    cause: the code includes @ by its whole path, which is that of its author's machine
    fix: include it by its name alone, and put its folder on the include path
    source: LiUzHiAn/hf2vad#20
  - kind: missing-header
    names: ["*.h", "*.hpp", "*.cuh", "*.hh"]
    with: ["* -I[A-Za-z_.]*/build/temp*", "*/build/temp* -I[A-Za-z_.]*"]
    unless: ["* -I[A-Za-z]:*"]
    last_resort: true
    cause: the compiler cannot find @; a relative -I leads nowhere from the build folder in which Ninja runs it; or the file is one that the project's release, its submodules or this machine lack
    command: extbuild TARGET
    fix: make that folder's path absolute in setup.py
    source: facebookresearch/votenet#108
  - kind: missing-header
    names: ["*.h", "*.hpp", "*.cuh", "*.hh"]
    last_resort: true
    cause: the compiler cannot find @; it is a file that the project's release or submodules lack, or one of a library that is not installed
    fix: if it is the project's, clone with --recursive; else install the library's -dev package, or add its folder to CPATH
    source: *gcc
  - kind: missing-library
    errors: ["*: cannot find -l@:*", "*: cannot find -l@"]
    last_resort: true
    cause: the linker cannot find lib@.so
    fix: install that library's -dev package, or add its folder to LIBRARY_PATH
    source: *gcc
  - kind: missing-library
    errors: ["*CMake Error*Could NOT find @ *", '*Could not find a package configuration file provided by "@"*',
             '*a package configuration file provided by "@", but*']
    with: ["*CMake Error*"]
    last_resort: true
    cause: CMake needs the package @, and finds none that will do
    fix: install its development files, in the version that the error names, or add its folder to CMAKE_PREFIX_PATH
    source: the messages of CMake 3.25
  - kind: missing-library
    errors: ["*Could not find @ using the following names*", "*Could not find @ using the following files*"]
    with: ["*CMake Error*"]
    last_resort: true
    cause: CMake finds no file for @; that library is not installed, or lies where CMake does not look
    fix: install its development files, or add their folder to CMAKE_PREFIX_PATH
    source: the messages of CMake 3.25
  - kind: damaged
    errors: ["*: file not recognized: [Ff]ile *"]
    last_resort: true
    cause: the linker cannot read that file; it is cut short, is for another CPU, or is a text that stands for a link
    fix: delete it and the build folder, and install or build it again
    source: open-mmlab/OpenPCDet#533
  - kind: missing-program
    errors: ["*make: @: No such file or directory*", "*make: @: Command not found*", "*]: @: Command not found*",
             "*/bin/sh: 1: @: not found*", "*/bin/sh: line 1: @: command not found*", "*/bin/sh: @: command not found*"]
    with: ["*Error 127*", "*exit status 127*", "*exit code 127*", "*FAILED: *"]
    last_resort: true
    cause: the build runs @, which is not on PATH
    fix: install it, or add its folder to PATH
    source: the messages of GNU Make 4.3, dash and bash
  - kind: other-torch
    errors: ["*.abi3.so: undefined symbol: torch_*"]
    last_resort: true
    cause: that symbol is named like the C functions of torch's stable ABI; the module targets a later torch than this one
    fix: upgrade torch, or build the module with a lower TORCH_TARGET_VERSION
    source: torch/csrc/stable/c/shim.h
  - kind: undefined-symbol
    symbols: [_Z*]
    last_resort: true
    cause: nothing that is loaded defines that symbol, which is not torch's; its source file or library was left out of the link, it is declared differently from its definition, or that library is another version
    command: extbuild doctor
    fix: add the file to the sources, or the library to the libraries; check for extern "C", inline, and a template with no instantiation
    source: the messages of glibc's loader
  - kind: undefined-symbol
    errors: ["*Error: *.so: undefined symbol: [A-Za-z]*"]
    with: ["*torch*", "*/_C.*.so: *", "*_cuda*.so: *", "*_ext*.so: *"]
    last_resort: true
    cause: nothing that is loaded defines that C name; its source file or library was left out of the link, or that library is another version, or has to be loaded first
    command: extbuild doctor
    fix: import torch and the module's own package first; else add the file to the sources, or the library to the libraries
    source: the messages of glibc's loader
