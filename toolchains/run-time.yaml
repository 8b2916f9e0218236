# Packages that compile while they run, with a builder of their own.

# These builders ask for the GPUs that they see, unless one of these variables names others. Each holds
# numbers such as 9.0 or 9.0a, with spaces between them.
# Source: compilation_context.py of FlashInfer 0.7, and cpp/extension.py of tvm-ffi 0.1.
architecture_variables: [FLASHINFER_CUDA_ARCH_LIST, TVM_FFI_CUDA_ARCH_LIST]

# An installed package is taken to compile when it runs if it ships kernel sources, and one of its
# modules has one of the `jit_calls`, or has the word nvcc and one of the `nvcc_options`.
# Source: the wheels of FlashInfer 0.7, DeepSpeed 0.20 and DeepGEMM 2.6, and the nvcc manual.
jit_calls: [cpp_extension.load, cpp_extension import load]
nvcc_options: [-gencode, --gpu-architecture, -cubin]
