# How compiled modules fail at import, and at their first use. docs/diagnosis.md has the keys.
explanations:
  # Every torch has these functions, so only their string type can be what is missing.
  - kind: cxx11-abi
    errors:
      - "*undefined symbol: _ZN3c105ErrorC?ENS_14SourceLocationE[SN]*"
      - "*undefined symbol: _ZN3c106detail14torchCheckFailEPKcS2_jRK[SN]*"
      - "*undefined symbol: _ZN3c106detail23torchInternalAssertFailEPKcS2_jS2_RK[SN]*"
      - "*undefined symbol: _ZN3c106Symbol14fromQualStringERK[SN]*"
      - "*undefined symbol: _ZN3c106DeviceC?ERK[SN]*"
    cause: the module was built with the other C++11 ABI (_GLIBCXX_USE_CXX11_ABI) than this torch
    command: &fix extbuild doctor --fix
    fix: build it from source against this torch; a wheel's name does not always tell its ABI
    source: Dao-AILab/flash-attention#1644
  # Every torch has these too, in the library that only `import torch` loads.
  - kind: torch-libraries
    symbols: [THPVariableClass, _Z16THPVariable_WrapN2at6TensorE]
    cause: the module is not linked to libtorch_python, which has that symbol; it was imported before torch, or was built for an older torch, which lent its symbols to every module
    command: *fix
    fix: import torch first; if it is imported already, build the module again, with no cached wheel
    source: the exports of libtorch_python.so
  - kind: torch-libraries
    symbols: [_ZN8pybind116detail11type_casterIN2at6TensorEvE*]
    cause: the module was linked without libtorch_python, which CMake's TORCH_LIBRARIES leaves out
    fix: add torch_python, from torch's lib folder, to the module's libraries
    source: pytorch/pytorch#136664
  - kind: mixed-torch
    errors: ["*/torch/lib/libtorch_*.so: undefined symbol: _Z*[0-9]c10*", "*/torch/lib/libtorch_*.so: undefined symbol: _ZN*2at*",
             "*/torch/lib/libtorch_*.so: undefined symbol: _ZN*5torch*", "*/torch/lib/libshm.so: undefined symbol: _Z*",
             "*/libtorch/lib/libtorch_python.so: undefined symbol*"]
    cause: torch's own libraries do not fit each other; one of them was loaded from another torch or libtorch
    fix: take any other libtorch off LD_LIBRARY_PATH; if there is none, install torch again
    source: the search order in ld.so(8)
  - kind: tensor-type
    symbols: ["_ZNK2at*Tensor*data_ptrI[xyce]E*", "_ZNK2at6Tensor4dataI[xyce]E*"]
    errors: ["*unresolved external symbol*at::Tensor*::data*<long>*", "*unresolved external symbol*long [*] __cdecl at::Tensor*::data*",
             "*error LNK*at::Tensor*::data_ptr<long>*"]
    cause: the code asks a tensor for a C type that torch has no data_ptr for, such as long long on Linux or long on Windows
    fix: write int64_t, or another of torch's own element types
    source: the exports of libtorch_cpu.so
  - kind: other-torch
    owners: [torch]
    errors:
      - "* PyTorch [0-9]* with CUDA * (you have [0-9]*"
      - "*libtorch_cuda_c*.so: cannot open shared object file*"
      - "*PyTorch version mismatch! DeepSpeed ops were compiled*"
    cause: the module was built for another torch than the one that is installed, in release or in C++11 ABI
    command: *fix
    fix: build it again against this torch, with no cached wheel and no old build folder; and import torch before it
    source: state-spaces/mamba#97
  - kind: libstdc++
    errors:
      - "*GLIBCXX_3.4.[0-9]* not found*"
      - "*CXXABI_1.3.[0-9]* not found*"
    owners: [libstdc++]
    cause: the module was built by a newer g++ than the libstdc++ that this Python loads is from
    command: *fix
    fix: build it with an older g++, or update the copy that is really loaded, which 'extbuild doctor' names
    source: facebookresearch/detectron2#3117
  - kind: other-python
    owners: [python]
    errors: ["*Python version mismatch: module was compiled for*"]
    cause: the module was built for another version of Python
    command: *fix
    fix: build it again with this Python
    source: Python's C API
  - kind: numpy-abi
    errors: ["*Error: numpy.dtype size changed, may indicate binary*", "*Error: numpy.ndarray size changed, may indicate binary*",
             "*Error: numpy.core.multiarray failed to import*", "*Error: numpy.* has the wrong size, try recompiling*",
             "*Error: numpy.ufunc size changed, may indicate binary*"]
    cause: a module, or torch itself, was built for another version of NumPy
    fix: build it again with this NumPy; for a torch before 2.3, install 'numpy<2'
    source: &numpy the messages of NumPy 2
  # An old torch prints these at import, and goes on.
  - kind: numpy-abi
    errors: ["*compiled using NumPy 1.x cannot be run in*", "*module compiled against A?I version*",
             "*Error: _ARRAY_API not found*", "*Error: Numpy is not available*"]
    yields: true
    cause: a module, or torch itself, was built for another version of NumPy
    fix: build it again with this NumPy; for a torch before 2.3, install 'numpy<2'
    source: *numpy
  - kind: numpy-api
    errors: ["*module 'numpy' has no attribute 'int'*", "*module 'numpy' has no attribute 'float'*",
             "*module 'numpy' has no attribute 'bool'*", "*module 'numpy' has no attribute 'object'*"]
    cause: the code uses np.int, np.float or their kin, which NumPy 1.24 removed
    fix: write int or float in their place, or install 'numpy<1.24'
    source: the release notes of NumPy 1.24
  - kind: module-name
    errors: ["*dynamic module does not define module export function (PyInit_@)*"]
    cause: the file has no Python module named @; its PYBIND11_MODULE has another name, or it is a library for torch.ops.load_library
    fix: write PYBIND11_MODULE(TORCH_EXTENSION_NAME, m), and see that this file is among the sources
    source: Python's importer
  - kind: cuda-runtime
    symbols: [__cuda*, "cuda[A-Z]*"]
    cause: the module needs @, which the CUDA runtime that is loaded lacks; it was compiled with another toolkit than torch's, or linked without libcudart
    command: *fix
    fix: build it with the toolkit of torch's CUDA version, and take older ones off LD_LIBRARY_PATH
    source: the exports of libcudart
  - kind: driver-library
    symbols: ["cu[A-Z]*"]
    cause: the module needs @ of the NVIDIA driver's library; it was linked without -lcuda, or the driver is older than that function
    command: extbuild doctor
    fix: add cuda to the module's libraries, or update the driver
    source: &libcuda the exports of libcuda
  - kind: driver-library
    errors: ["*libcuda.so.1: cannot open shared object file*", "*Error: Found no NVIDIA driver on your system*"]
    cause: no NVIDIA driver is visible here
    command: extbuild doctor
    fix: run where nvidia-smi works; in Docker, with --gpus all
    source: *libcuda
  - kind: driver-too-old
    errors: ["*CUDA driver version is insufficient for CUDA runtime version*", "*NVIDIA driver on your system is too old*"]
    cause: the NVIDIA driver is older than the CUDA that torch or the module was built for
    command: extbuild doctor
    fix: update the driver, or install a torch for an older CUDA
    source: the messages of CUDA's runtime
  - kind: mkl
    symbols: [iJIT_*]
    cause: this torch from conda needs @, which newer releases of MKL no longer bring
    fix: install 'mkl<2024.1', or a newer torch
    source: pytorch/pytorch#123097
  - kind: torchvision
    errors: ["*operator torchvision::nms does not exist*", "*Couldn't load custom C++ ops*",
             "*PyTorch and [Tt]orch[VvAa][iu]* were compiled with different CUDA*versions*"]
    cause: torchvision or torchaudio was built for another torch, or another CUDA, than the torch that is installed
    command: extbuild doctor
    fix: install them together with torch, in one command and from one index
    source: torchvision's extension.py
  - kind: cpu-only
    errors: ["*were compiled with different CUDA versions*has CUDA version 0.0*"]
    cause: the package was built without its kernels, as when its setup.py sees no GPU or no nvcc
    command: extbuild TARGET
    fix: build it again with FORCE_CUDA=1 and CUDA_HOME set, and no cached wheel
    source: rusty1s/pytorch_sparse#41
  - kind: cuda-runtime
    errors: ["*PyTorch and * were compiled with different CUDA*versions*"]
    cause: the package was built with another CUDA than the torch that is installed
    command: *fix
    fix: build it again with the toolkit of torch's CUDA version, and no cached wheel
    source: the __init__.py of torch-sparse 0.6
  - kind: cpu-level
    errors: ["*Illegal instruction (core dumped)*", "*exits with return code = -4*", "*Signal 4 (SIGILL)*"]
    cause: some code was built for a CPU with instructions that this one lacks, as -march=native does on another machine
    command: extbuild doctor
    fix: build it again on this machine, or with a lower --cpu
    source: the description of SIGILL in signal(7)
  - kind: glibc
    errors: ["*GLIBC_2.[0-9]* not found*"]
    cause: the module was built on a system with a newer glibc than this one
    command: *fix
    fix: build it here, or elsewhere with --facts from here; do not replace glibc
    source: Dao-AILab/flash-attention#1708
  - kind: cuda-runtime
    errors: ["*libcudart.so.*: cannot open shared object file*", "*libcublas*.so.*: cannot open shared object file*", "*libnvrtc.so.*: cannot open shared object file*"]
    cause: the loader does not find that CUDA library; the module was built for another major version of CUDA than torch brings, or torch brings none
    command: *fix
    fix: build it against this torch; a link from one major version's library to another's is not safe
    source: Dao-AILab/flash-attention#208
  - kind: torch-libraries
    errors: ["*libc10.so: cannot open shared object file*", "*Error: libtorch*.so: cannot open shared object file*", "*libc10_cuda.so: cannot open shared object file*"]
    cause: the module was imported before torch and cannot find its libraries, or it was built for a torch that has that library, a later one or one with CUDA
    fix: import torch first; if that is not enough, run 'extbuild doctor'
    source: NVIDIA/apex#1934
  - kind: shadowed-library
    symbols: [__nvJitLink*, cublas*, nccl*, cudnn*, cupti*, nvrtc*, cusparse*, cusolver*]
    with: ["*/libtorch*.so: undefined symbol*", "*/libcu*.so*: undefined symbol*", "*/libnv*.so*: undefined symbol*"]
    cause: an older CUDA library was loaded in place of the one that came with torch, and lacks @
    fix: take the toolkit's lib64 off LD_LIBRARY_PATH; if it is not there, install torch again, with its nvidia packages
    source: pytorch/pytorch#134929
  - kind: cuda-library
    symbols: [__nvJitLink*, cublas*, nccl*, cudnn*, cupti*, nvrtc*, cusparse*, cusolver*, curand*, cufft*]
    cause: the module needs @ of a CUDA library; it was linked without that library, or the one that is loaded is of another release than its headers
    command: extbuild doctor
    fix: add the library to the module's libraries, and build with the toolkit of torch's CUDA version
    source: the exports of NVIDIA's libraries
  - kind: no-device-code
    errors: ["*no kernel image is available for execution on the device*", "*: invalid device function*"]
    cause: a module, or torch itself, has no code for this GPU
    command: *fix
    fix: build it again with this GPU in TORCH_CUDA_ARCH_LIST, and no old build folder
    source: facebookresearch/detectron2#1226
  - kind: no-device-code
    errors: ["*Could not find compatible * extension for compute capability*"]
    cause: the package has no module for this GPU; it was built for others
    command: *fix
    fix: build it again on this machine, with no old build folder
    source: the bindings of tiny-cuda-nn
  - kind: no-device-code
    errors: ["*Tried to allocate [0-9][0-9][0-9][0-9][0-9]*GiB*"]
    with: ["*_C.*", "*_cuda.*", "*_backend.*"]
    cause: a module asked for an absurd size, as when the kernel that computes it never ran; most often the module has no code for this GPU
    command: *fix
    fix: build it again with this GPU in TORCH_CUDA_ARCH_LIST, and no old build folder
    source: the messages of torch's allocator
  - kind: ptx-too-new
    errors: ["*the provided PTX was compiled with an unsupported toolchain*"]
    cause: the module has only PTX for this GPU, from a newer CUDA than the driver can compile
    command: *fix
    fix: build it with this GPU in TORCH_CUDA_ARCH_LIST, or update the driver
    source: vllm-project/vllm#28305
  - kind: cpu-only
    errors: ["*Error: *ot compiled with GPU support*", "*Error: *ot compiled with CUDA support*", "*implementation for device cuda:* not found*"]
    cause: the package was built without its kernels, as when its setup.py sees no GPU or no nvcc
    command: &build extbuild TARGET
    fix: build it again with FORCE_CUDA=1 and CUDA_HOME set, and no cached wheel
    source: IDEA-Research/GroundingDINO#62
  - kind: cpu-only
    errors: ["*Error: name '_C' is not defined*"]
    yields: true
    cause: the package's compiled module was never built, as when its setup.py sees no nvcc, or it does not load; the package hides which
    command: *build
    fix: build it again with CUDA_HOME set, and no cached wheel
    source: IDEA-Research/GroundingDINO#62
  - kind: wrong-package
    errors: ["*cannot import name 'UnencryptedCookieSessionFactoryConfig'*", "*/apex/__init__.py*from pyramid*"]
    cause: the package index's apex is installed, which is an unrelated web toolkit
    command: &apex extbuild apex --cpp-ext --cuda-ext
    fix: uninstall it, and build NVIDIA's from its source
    source: NVIDIA/apex#170
  - kind: no-extensions
    errors: ["*No module named 'fused_layer_norm_cuda'*", "*No module named 'amp_C'*", "*No module named 'apex_C'*", "*No module named '*_softmax_cuda'*", "*No module named 'fused_weight_gradient_mlp_cuda'*"]
    cause: apex was installed without its extensions
    command: *apex
    fix: build it with APEX_CPP_EXT=1 and APEX_CUDA_EXT=1
    source: NVIDIA/apex#1755
  - kind: shadowed
    errors: ["*cannot import name '_C' from*", "*No module named '*._C'*"]
    unless: ["*No module named 'torch._C'*"]
    cause: Python found the package's source folder, which has no compiled module, in place of the install; or it was never built
    fix: run Python from another folder, or build in place with 'extbuild -e .'
    source: facebookresearch/detectron2#1018
  - kind: not-built
    errors: ["*No module named '*_cuda'*", "*No module named '*._ext'*", "*No module named '*_ext'*", "*No module named '*CUDA'*",
             "*No module named '*_cuda_*'*", "*No module named '*_cpu'*", "*No module named '*_backend'*", "*No module named '*_kernels'*",
             "*Error: cannot import name '*_cuda'*", "*Error: cannot import name '*_ext'*",
             "*cannot import name '*_ext' from partially initialized*"]
    last_resort: true
    cause: &absent a module that is named like a compiled one is not there; it was never built, or for another Python, or a source folder hides the install
    command: extbuild TARGET
    fix: &build_it build the project's extensions with this Python; to import from its source folder, build in place
    source: Python's importer
  - kind: not-built
    errors: ["*No module named '*._[a-z]*'*"]
    with: ["*/__init__.py*"]
    unless: ["*No module named 'torch.*", "*No module named 'numpy.*", "*No module named 'scipy.*", "*No module named 'pip.*",
             "*No module named 'setuptools.*", "*No module named '*._version'*", "*No module named '*._vendor*", "*-packages/*"]
    last_resort: true
    cause: Python imported the package from its source folder, which lacks one of its private modules; that is most often a compiled one, which was never built in place
    command: extbuild TARGET
    fix: run Python from another folder, or build in place with 'extbuild -e .'
    source: SeanNaren/warp-ctc#147
  - kind: not-built
    errors: ["*AttributeError: 'NoneType' object has no attribute 'origin'*"]
    with: ["*__init__.py*", "*load_library*"]
    last_resort: true
    cause: the package looked for its compiled library beside itself, and found none; it was never built, or for another Python or without CUDA, or a source folder hides the install
    command: extbuild TARGET
    fix: *build_it
    source: rusty1s/pytorch_sparse#77
  - kind: not-built
    errors: ["*No module named '*.cuda.*'*", "*No module named '*.csrc'*", "*No module named '*.csrc.*'*"]
    unless: ["*No module named 'torch.*", "*No module named 'numba.*", "*No module named 'cupy.*"]
    last_resort: true
    cause: *absent
    command: extbuild TARGET
    fix: *build_it
    source: ShichenLiu/SoftRas#19
  - kind: stale-build
    errors: ["*AttributeError: module '*._C' has no attribute '@'*", "*AttributeError: module '*_cuda' has no attribute '@'*",
             "*AttributeError: module '*._ext' has no attribute '@'*", "*AttributeError: module '*_plugin' has no attribute '@'*"]
    unless: ["*module 'torch._C'*"]
    last_resort: true
    cause: the compiled module has no @; it was built from another version of the project than the Python code that calls it, or without that part
    command: extbuild TARGET
    fix: uninstall the package, delete its build folder, and build it from the sources that you run, with CUDA in sight
    source: SHI-Labs/NATTEN#70
  - kind: no-nvcc
    errors: ["*No CUDA toolkit found. * will be disabled*"]
    cause: the package compiles its kernels at their first use, and found no nvcc on PATH
    command: eval "$(extbuild env)"
    fix: install the CUDA toolkit of torch's version, and put its bin folder on PATH
    source: nerfstudio-project/gsplat#537
  # Inside a package, a module with such a name is as often plain Python.
  - kind: not-built
    errors: ["*No module named '*_ops'*"]
    unless: ["*No module named '*.*_ops'*"]
    last_resort: true
    cause: *absent
    command: extbuild TARGET
    fix: *build_it
    source: Python's importer
  - kind: not-built
    errors: ["*NameError: name '*_cuda' is not defined*", "*NameError: name '*_cuda_*' is not defined*", "*NameError: name '*_ext' is not defined*",
             "*'NoneType' object has no attribute '*_fwd'*", "*_cuda.*AttributeError: 'NoneType' object has no attribute*"]
    yields: true
    cause: the code uses what is named like a compiled module, after it has swallowed the error of its import; the module was never built, or does not load
    command: extbuild doctor
    fix: import torch and then that module yourself, to see the real error; if there is no such module, build it
    source: EnzeZhu2001/UNetMamba#6
  - kind: broken-torch
    errors: ["*cannot import name '*' from 'torch' (unknown location)*", "*No module named 'torch._C'*",
             "*No module named 'torch.utils'*", "*module 'torch' has no attribute '__version__'*",
             "*libtorch_global_deps.so: cannot open shared object file*"]
    cause: what Python found under the name torch is not a whole torch; it is what an uninstall left, or a folder of that name here
    command: extbuild doctor
    fix: delete or rename that folder, and install torch again
    source: Python's importer, on namespace packages
  - kind: jit-lock
    errors: ["*file_baton.py*in wait*"]
    cause: torch's JIT waits for a lock file that a killed builder left behind
    command: &env eval "$(extbuild env)"
    fix: if nothing is building, remove the file named lock below ~/.cache/torch_extensions
    source: pytorch/pytorch#190543
  - kind: jit-import
    errors: ["*No module named '*_plugin'*"]
    with: ["*Setting up PyTorch plugin*", "*custom_ops.py*"]
    unless: ["*Error building extension*", "*FAILED: *"]
    cause: the code imports a module by name after torch's JIT has built it; today's load() only returns the module
    fix: use the module that load() returns, or start the program with 'extbuild run --'
    source: _import_module_from_library in torch's cpp_extension.py
  - kind: pybind11-abi
    errors: ["*incompatible function arguments*at::Tensor*", "*incompatible function arguments*: c10::*", "*incompatible function arguments*: torch::*"]
    cause: the arguments are not those that the function lists; or, if they are, the module does not share pybind11's types with torch
    fix: compare the call with that list, and build again if the source has changed; else build it with torch/extension.h, and torch's own pybind11 and PYBIND11_ macros
    source: pytorch/pytorch#46415
  - kind: stale-build
    errors: ["*TypeError: @(): incompatible function arguments*"]
    with: ["*_cuda.*", "*_C.*", "*_ext.*", "*_backend.*"]
    last_resort: true
    cause: the arguments are not those that the compiled @ lists; most often the module was built from another version of the project than the Python code that calls it
    command: extbuild TARGET
    fix: compare the call with that list; install the version that the calling code names, and build it with no old build folder
    source: state-spaces/mamba#660
  - kind: pybind11-abi
    errors: ["*ImportError: generic_type: type \"@\" is already registered*", "*ImportError: generic_type: cannot initialize type \"@\"*"]
    cause: two compiled modules bind the class @; two versions or variants of one package are installed, or one module is imported under two names
    command: extbuild doctor
    fix: uninstall every variant of the package, delete old modules from its source folder, and install one
    source: traveller59/spconv#630
  - kind: pybind11-abi
    errors: ["*ImportError: *into a Python object (type not registered yet?)*", "*ImportError: generic_type: type * referenced unknown base type*"]
    cause: the module needs a class that another one binds; that one is not imported yet, or was built with another compiler or pybind11, so they share no types
    fix: import the other package first; else build both with the same compiler and torch
    source: traveller59/spconv#337
  - kind: unmappable
    errors: ["*.so*: failed to map segment from shared object*"]
    cause: the loader found the file and could not map it; its file system is mounted noexec, or memory or address space ran out
    fix: if 'findmnt -T FILE' shows noexec, move the project or environment to another disk; else check free memory and 'ulimit -v'
    source: &loader the messages of glibc's loader
  - kind: damaged
    errors: ["*Error: *.so*: file too short*", "*Error: *.so*: invalid ELF header*"]
    cause: that file is not a whole Linux library; it is cut short, is for another system, or is a text that stands for a link or for a file in Git LFS
    command: extbuild doctor
    fix: delete it, and build or install its package again on this machine
    source: *loader
  - kind: static-tls
    errors: ["*Error: *cannot allocate memory in static TLS block*", "*Error: *cannot load any more object with static TLS*"]
    cause: a library needs thread-local space that is set aside at the start, and those loaded before it have used that up
    fix: import its package first, or name the library in LD_PRELOAD
    source: *loader
  # Windows words the reason in the user's language, and never names the library.
  - kind: windows
    errors: ["*DLL load failed while importing @: *", "*DLL load failed while importing @"]
    with: ["*torch*", "*importing _C*", "*importing *_cuda*", "*importing *_ext*", "*importing *_plugin*", "*CUDA*", "*importing *_kernel*"]
    unless: ["*paging file is too small*", "*not a valid Win32 application*", "*Access is denied*", "*policy has blocked*"]
    last_resort: true
    cause: Windows could not load @ or a library that it needs; if it is a torch extension, it was built for another torch or CUDA, or imported before torch
    fix: import torch first; else build it again with this torch and its CUDA; or use WSL, where extbuild runs too
    source: What's New in Python 3.8, on DLL dependencies

  - kind: windows
    errors: ["*WinError 12[67]*Error loading*torch*lib*.dll*"]
    cause: Windows could not load one of torch's own libraries, or one that it needs; the Visual C++ runtime is missing or old, or another package has brought a library of the same name
    fix: install the current Visual C++ redistributable, and torch into a new environment
    source: rusty1s/pytorch_sparse#283

  - kind: missing-library
    errors: ["*Error: lib@.so*: cannot open shared object file*"]
    last_resort: true
    cause: a module needs lib@.so, which the loader does not find
    command: extbuild doctor
    fix: install that library, in the version that the line names, or add its folder to LD_LIBRARY_PATH
    source: *loader

  - kind: jit-failed
    errors: ["*object has no attribute 'ds_opt_*'*", "*torch_extensions/*.so: cannot open shared object file*"]
    follow_up: true
    cause: a JIT build failed earlier, perhaps on another rank, and this log does not show why
    command: *env
    fix: give explain the whole log, of all ranks
    source: microsoft/DeepSpeed#4889
  - kind: jit-failed
    errors: ["*ImportError: No module named '*"]
    with: ["*imp.find_module(module_name*", "*No modifications detected for re-loaded extension module*"]
    follow_up: true
    cause: torch's JIT found no module where its build should have left one; that build failed earlier, or on another rank, and this log does not show why
    command: *env
    fix: delete the module's folder below torch_extensions, run one process, and give explain its whole log
    source: _jit_compile in torch's cpp_extension.py
  - kind: extensions-not-loaded
    errors: ["*Error: *requires cuda extensions*", "*xFormers can't load C++/CUDA extensions*"]
    follow_up: true
    cause: the package's compiled modules are missing or do not load, and it hides the reason
    command: extbuild doctor
    fix: import torch and then the module itself, such as amp_C, to see the real error
    source: NVIDIA/apex#1488
