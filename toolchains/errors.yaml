# Errors that no repair covers. docs/diagnosis.md has the keys, and the order in which rows count.
explanations:
  - kind: download
    errors: ["*error: downloading '@' failed*", "*Failed to clone repository: '@'*"]
    cause: the project's CMake build fetches @, and could not
    fix: check that address, the network and the proxy; or fetch it elsewhere, and name its folder in CMake's FETCHCONTENT_SOURCE_DIR_NAME
    source: the messages of CMake 3.25
  - kind: audit
    errors: ["*error: audit: *"]
    cause: extbuild's fast path does not give the program that the full compile gives
    fix: build with --exact, and report this to extbuild's maintainers
    blames: extbuild
    source: docs/fast-path.md
  - kind: meaning
    errors: ["*error: C++20 would give this comparison another operator==*"]
    cause: this torch needs C++20 and the project names an older standard; C++20 also tries == with its operands swapped, and for !=, so it would call another function here
    fix: write out the conversion or the operator that is meant; or, if C++20's choice is right, put -std=c++20 in the project's flags; or use an older torch
    source: P1185R2
  - kind: torch-api
    names: [THC/*, TH/*]
    cause: "@ belongs to the TH and THC libraries, which torch 1.11 removed, and has no equivalent"
    fix: build with torch 1.10 or earlier, or take a release of the project from 2022 or later
    source: pytorch/pytorch#73520
  - kind: torch-api
    names: [TH*Blas_*, TH*Storage_*, THCNumerics, TH*Tensor*]
    errors: ["*error: dereferencing pointer to incomplete type '@ {aka struct TH*"]
    mentions: [THCudaTensor, THCTensor, THFloatTensor, THCudaBlas_, "THCNumerics<"]
    cause: "@ belongs to the TH and THC libraries, which torch removed piece by piece until 1.11; this one lacks it"
    fix: use the torch that the project names, 1.10 at the latest; or take a release of the project from 2022 or later
    source: CharlesShang/DCNv2#79
  - kind: torch-api
    errors: ["*error: invalid initialization of reference of type 'const at::Type&' from expression of type 'c10::ScalarType'*",
             "*error: reference to type 'const at::Type' could not bind to an rvalue of type 'c10::ScalarType'*"]
    cause: the code passes scalar_type() to AT_DISPATCH, which needs torch 1.1 or later
    fix: upgrade torch
    source: facebookresearch/maskrcnn-benchmark#575
  - kind: torch-api
    errors: ['*no suitable user-defined conversion from "at::Type" to "c10::Int*', '*no suitable user-defined conversion from "at::Type" to "at::Int*']
    cause: the code passes a tensor's type before its sizes, as at::zeros and its kin took them until torch 0.4
    fix: write at::zeros(sizes, tensor.options()), or take a release of the project for torch 1.0 or later
    source: mapillary/inplace_abn#112
  - kind: cuda-api
    names: [texture, tex1Dfetch, cudaBindTexture*, cudaUnbindTexture]
    mentions: [cudaBindTexture]
    cause: "@ belongs to texture references, which CUDA 12 removed"
    fix: use a torch built for CUDA 11 (2.7 is the last), or a release of the project that uses texture objects
    source: &notes the CUDA release notes
  - kind: cuda-api
    names: [__shfl, __shfl_up, __shfl_down, __shfl_xor, __ballot, __any, __all]
    errors: ["*Instruction '@' without '.sync' is not supported*"]
    cause: "@ without _sync exists only for GPUs before Volta, whose threads all kept in step"
    fix: use the _sync form, with the mask of the threads that take part; only the author knows which those are
    source: the CUDA programming guide, on warp shuffle functions
  - kind: instruction-needs-newer-gpu
    errors: ["*requires .target sm_@ or higher*"]
    cause: the kernels use an instruction of sm_@ and later GPUs, and the build also targets an older one
    fix: name only GPUs from sm_{@} on, in --arch or TORCH_CUDA_ARCH_LIST; an older GPU cannot run these kernels
    source: &ptxas the messages of ptxas 13.0
  - kind: instruction-of-another-gpu
    errors: ["*ptxas*error*not supported on .target '@'*"]
    cause: the kernels use an instruction that @ lacks; they are for another GPU family, or for an `a` target such as sm_90a
    fix: name only the GPUs that the project is for, with their suffix, as in --arch 9.0a
    source: *ptxas
  - kind: instruction-of-another-cpu
    errors: ["*inlining failed in call to*always_inline*target specific option mismatch*",
             "*always_inline function * requires target feature *"]
    cause: the code uses a CPU instruction that its flags do not allow; under extbuild, -march=native allows only those of the --cpu level
    fix: if the project asks for -march=native, build with --cpu native, on a CPU that has the instruction; otherwise add the instruction's flag, such as -maes, to CXXFLAGS
    source: the messages of gcc 12 and clang 14
  - kind: instruction-needs-newer-cuda
    errors: ["*requires PTX ISA .version @ or later*"]
    cause: the kernels use an instruction of PTX @, which is newer than this toolkit
    fix: use a torch built for a later CUDA, or an older release of the project
    source: *ptxas
  - kind: kernel-resources
    errors: ["*uses too much shared data*", "*uses too much parameter space*"]
    cause: a kernel declares more static shared memory or parameters than one of the target GPUs allows
    fix: name only the GPUs that the project is for, in --arch or TORCH_CUDA_ARCH_LIST
    source: *ptxas
  - kind: old-architecture
    errors: ["*no instance of overloaded function ?atomicAdd? matches*"]
    with: ["*argument types are: (double [*]*", "*argument types are: (__half*", "*argument types are: (half*",
           "*argument types are: (*nv_bfloat16*", "*argument types are: (float[24] [*]*"]
    cause: an older one of the target GPUs has no atomicAdd for that type; double needs sm_60, half sm_70, bfloat16 sm_80, and float2 sm_90
    fix: &own_gpu name only your own GPU, in --arch or TORCH_CUDA_ARCH_LIST; if it is the one that lacks it, the project cannot run there
    source: &guide the CUDA programming guide
  - kind: atomic-type
    errors: ["*no instance of overloaded function ?atomicAdd? matches*"]
    with: ["*argument types are: (c10::*", "*argument types are: (at::*", "*argument types are: (int64_t*",
           "*argument types are: (long*", "*argument types are: (bool*", "*argument types are: (u*int8_t*"]
    cause: CUDA has no atomicAdd for that type on any GPU; torch has one in a header of its own
    fix: include <ATen/cuda/Atomic.cuh> in that file, or THC/THCAtomics.cuh before torch 1.11
    source: ATen/cuda/Atomic.cuh
  - kind: old-architecture
    errors:
      - "*identifier ?__hadd2? is undefined*"
      - "*identifier ?__hmul2? is undefined*"
      - "*identifier ?__hsub2? is undefined*"
      - "*identifier ?__hfma2? is undefined*"
      - "*identifier ?__bfloat1622float2? is undefined*"
      - "*identifier ?__bfloat162bfloat162? is undefined*"
      - "*identifier ?__dp4a? is undefined*"
      - "*CUDA atomics are only supported for sm_*"
    cause: the kernels use a function that an older one of the target GPUs lacks, such as arithmetic on half (sm_53) or bfloat16 (sm_80)
    fix: *own_gpu
    source: *guide
  - kind: old-architecture
    names: ["cooperative_groups::labeled_partition", "cooperative_groups::binary_partition", "nvcuda::wmma"]
    with: ["*arch=compute_[356][0-9]*", "*arch=sm_[356][0-9]*"]
    cause: "@ exists only from sm_70 on, and the build targets an older GPU"
    fix: *own_gpu
    source: *guide
  - kind: kernel-in-host-file
    names: [threadIdx, blockIdx, blockDim, gridDim, __syncthreads]
    with: ["*was not declared in this scope*", "*undeclared identifier*"]
    cause: device code, with @, is in a file that the host compiler compiles
    fix: give that file the suffix .cu, or include the header that has the kernel only from such files
    source: *guide
  - kind: host-code-in-kernel
    errors: ["*error: calling a __host__ function*from a __*__ function*is not allowed*", '*error: identifier "*" is undefined in device code*']
    cause: a kernel uses a function or a constant that exists only on the host with this compiler
    fix: use its device form, such as ceilf for std::ceil, or make it constexpr; torch's flags have --expt-relaxed-constexpr
    source: *guide
  - kind: half-operators
    errors: ["*more than one operator * matches these operands*__half*"]
    cause: two conversions of half both fit here; CUDA's own half operators are on, beside torch's
    fix: cast the operand to float; or compile with -D__CUDA_NO_HALF_OPERATORS__, as torch's builder does
    source: torch's cpp_extension.py
  - kind: half-operators
    errors: ["*more than one operator * matches these operands*c10::operator*Half*"]
    cause: the code mixes at::Half or at::BFloat16 with a type for which torch has no operator, so several conversions fit
    fix: cast the operands to float there
    source: yzslab/gaussian-splatting-lightning#113
  - kind: cccl-and-gcc-headers
    errors: ["*more than one instance of overloaded function ?std::__to_address? matches*"]
    with: ["*cuda::std::*__to_address*"]
    cause: this CUDA's libcu++ has a __to_address of its own, which g++'s shared_ptr finds too when it holds a Thrust type
    fix: use another release of CUDA than this one, such as 12.1; or keep Thrust's types out of std::shared_ptr
    source: the two headers that the error names
  - kind: half-operators
    errors:
      - "*no operator * matches these operands*__half*"
      - "*no suitable co* ?__half?*"
      - "*no suitable co* ?__nv_bfloat16?*"
      - "*no suitable co* ?const __half?*"
      - "*no suitable co* ?half?*"
    cause: the code uses half's operators or conversions, which torch's flags turn off (-D__CUDA_NO_HALF_OPERATORS__ and its kin); or the overload that is meant exists only for newer GPUs than one of the targets
    fix: name only your own GPU; if it still fails, add -U__CUDA_NO_HALF_OPERATORS__ -U__CUDA_NO_HALF_CONVERSIONS__ to the project's nvcc flags
    source: torch's cpp_extension.py
  - kind: foreign-cub
    errors:
      - "*version of CUB in your include path is not compatible*"
      - "*thrust/system/cuda/*error*cub*has no member*"
      - "*/cub-[0-9].[0-9]*/cub*error*"
      - "*/thrust/system/cuda/*error*THRUST_NS_QUALIFIER*"
      - "*error*CUB requires a definition of CUB_NS_QUALIFIER*"
    cause: a CUB from elsewhere, such as CUB_HOME or conda's nvidiacub, is mixed with the toolkit's Thrust
    fix: unset CUB_HOME and uninstall nvidiacub; CUDA has had its own CUB since 11.0
    source: thrust/system/cuda/config.h
  - kind: limited-api
    errors: ["*pybind11*error*Py_buffer*", "*pybind11*error*PyHeapTypeObject*"]
    cause: the module asks for Python's limited API (py_limited_api=True), under which pybind11 and torch/extension.h do not compile
    fix: drop py_limited_api, or register the operators through torch/library.h alone
    source: pytorch/extension-cpp#112
  - kind: stale-cython
    names: ["_ts::curexc_*", "_ts::exc_*", "_ts::use_tracing", "_longobject::ob_digit", "_typeobject::tp_print"]
    errors: ["*error: *incomplete type*_frame*", "*error: *incomplete typedef 'PyFrameObject'*"]
    cause: a C file reaches into Python's internals, which have changed; usually an old Cython wrote it
    fix: delete the generated file and install Cython, so that it is written again; or use the Python of the project's time
    source: toolchains/history/python.yaml
  - kind: torch-api
    names: [torch/csrc/stable/*, torch/headeronly/*]
    cause: "@ is part of torch's stable ABI, which is usable from torch 2.9 and grows with each release; this torch is older than the code needs"
    fix: &upgrade upgrade torch, or take an older release of the project with NAME==VERSION or NAME@REF
    source: &headers torch's headers
  - kind: torch-api
    names: [Float8_e4m3fn, Float8_e5m2, kFloat8_e4m3fn, kFloat8_e5m2, c10/util/Float8_e4m3fn.h, c10/util/Float8_e5m2.h]
    cause: "@ needs torch 2.1 or later"
    fix: *upgrade
    source: *headers
  - kind: torch-api
    names: [ATen/ops/*]
    cause: this torch lacks @; each operator has had such a header since torch 1.11, or since the later release that brought it
    fix: *upgrade
    source: *headers
  - kind: cuda-api
    names: [cuda_fp8.h]
    cause: "@ needs CUDA 11.8 or later"
    fix: use a torch built for a later CUDA, or an older release of the project
    source: *notes

  - kind: missing-library
    names: [libaio.h, libaio]
    cause: libaio's development files are not installed
    fix: install libaio-dev, libaio-devel, or conda-forge's libaio
    source: DeepSpeed's op_builder
  - kind: missing-library
    names: [cudnn_frontend.h]
    cause: "@ is neither in the CUDA toolkit nor in cuDNN; projects carry it as a submodule"
    fix: run git submodule update --init --recursive; or add the include folder of the wheel nvidia-cudnn-frontend to CPATH
    source: apex's .gitmodules, and that wheel
  - kind: missing-library
    names: [cudnn.h, cudnn_version.h, "cudnn_v[0-9].h", cudnn_backend.h, cudnn_graph.h, libcudnn, nccl.h, libnccl]
    cause: "@ is not part of the CUDA toolkit"
    fix: install the cudnn or nccl package for your CUDA major, from conda-forge or as NVIDIA's wheel
    source: *notes
  - kind: missing-library
    names: [google/dense_hash_map, sparsehash/*]
    cause: "@ is from Google's sparsehash, which is not installed"
    fix: install libsparsehash-dev, or conda-forge's sparsehash
    source: &debian Debian's package list
  - kind: missing-library
    names: [cblas.h, libopenblas, libblas]
    errors: ["*cannot find -lopenblas*", "*cannot find -lblas*"]
    cause: the development files of a BLAS are not installed
    fix: install libopenblas-dev, openblas-devel, or conda-forge's openblas
    source: *debian
  - kind: missing-library
    names: [mpi.h, libmpi]
    cause: MPI's development files are not installed, or not on the compiler's path
    fix: install libopenmpi-dev or conda-forge's openmpi, or load your cluster's MPI module
    source: *debian
  - kind: missing-library
    names: [omp.h]
    errors: ["*unsupported option '-fopenmp'*"]
    cause: this compiler has no OpenMP, as Apple's clang and a clang without libomp do not
    fix: use g++, or install libomp
    source: *debian
  - kind: missing-library
    names: [EGL/*, GL/gl.h, GL/glext.h, GL/glx.h, KHR/*, libEGL, libGL]
    cause: "@ is from OpenGL's development files, which are not installed"
    fix: install libegl-dev and libgl-dev
    source: *debian
  - kind: missing-library
    names: [boost/*]
    cause: "@ is from Boost, which is not installed"
    fix: install libboost-dev, boost-devel, or conda-forge's libboost-headers
    source: *debian
  - kind: missing-library
    names: [opencv2/*]
    cause: "@ is from OpenCV's development files, which are not installed or not on the compiler's path"
    fix: install libopencv-dev, and add /usr/include/opencv4 to CPATH
    source: *debian
  - kind: missing-library
    names: [numpy/arrayobject.h, numpy/ndarray*.h]
    cause: NumPy's headers are not on the include path
    fix: install numpy, and add the folder that numpy.get_include() names to CPATH
    source: NumPy's wheels
  - kind: cuda-library
    names: [libcuda*, libcublas*, libcufft*, libcufile*, libcupti*, libcurand*, libcusolver*, libcusparse*, libcutensor*, libculibos, libnv*, libnpp*]
    cause: neither the toolkit nor torch has @, and the module would need it at run time
    fix: install it in the target environment, from conda-forge or as NVIDIA's wheel
    source: microsoft/DeepSpeed#5659
  - kind: incomplete-toolchain
    names: [crypt.h]
    cause: this Python's headers include crypt.h, which the compiler does not have
    fix: install libcrypt-dev, libxcrypt-devel, or conda-forge's libxcrypt
    source: stanford-futuredata/ColBERT#309

  - kind: mixed-toolkit
    errors: ["*Unsupported .version*", "*toolkit headers are incompatible*", "*cicc: not found*",
             "*cicc: command not found*", "*cicc: No such file*", "*ptxas: not found*", "*ptxas: command not found*"]
    cause: the toolkit is incomplete, or its parts come from different releases
    fix: install nvcc, nvvm and the runtime's headers from one release
    blames: toolkit
    source: FlashML-org/FreeToken#167
  - kind: memory
    only_in_builds: true
    errors: ["*Killed*", "*signal 9*", "*cc1*: out of memory*", "*c error: out of memory*", "*ERROR: out of memory*",
             "*error: Out of memory*", "*Cannot allocate memory*"]
    cause: the compiler was killed or got no memory; the machine probably ran out of memory
    fix: give the build more memory or fewer architectures, or pip a lower MAX_JOBS; extbuild keeps finished files
    blames: memory
    source: Dao-AILab/flash-attention#2079
  - kind: disk-full
    only_in_builds: true
    errors: ["*No space left on device*", "*Disk quota exceeded*"]
    cause: the disk is full
    fix: make room in EXTBUILD_HOME and TMPDIR, or point them elsewhere; extbuild keeps finished files
    blames: machine
    source: the C library's messages
