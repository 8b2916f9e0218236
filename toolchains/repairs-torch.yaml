# Repairs for names that torch has removed, where the meaning is unchanged.
repairs:
  - name: type-dispatch
    errors: ["*DeprecatedTypeProperties*ScalarType*", "*scalar_type*DeprecatedTypeProperties*"]
    says: let AT_DISPATCH take tensor.type(), meaning tensor.scalar_type() as it used to
    kind: torch-api
    cause: the code passes tensor.type() to AT_DISPATCH, which newer releases of torch refuse
    source: lucasjinreal/DCNv2_latest#85
    files:
      ATen/Dispatch.h: |
        #pragma once
        #include_next <ATen/Dispatch.h>
        #include <ATen/core/DeprecatedTypeProperties.h>
        namespace detail {
        inline at::ScalarType scalar_type(const at::DeprecatedTypeProperties &type) {
            return type.scalarType();
        }
        }

  - name: at-check
    names: [AT_CHECK]
    flags: [-DAT_CHECK=TORCH_CHECK]
    says: took AT_CHECK as TORCH_CHECK, its name since torch 1.5
    kind: torch-api
    cause: the code uses @, which torch has removed or moved
    source: &headers the headers of torch 1.10 and 2.14

  - name: generator-header
    names: [ATen/CUDAGeneratorImpl.h]
    says: led ATen/CUDAGeneratorImpl.h to ATen/cuda, where torch 1.11 moved it
    kind: torch-api
    cause: the code uses @, which torch has removed or moved
    source: *headers
    files:
      ATen/CUDAGeneratorImpl.h: "#include <ATen/cuda/CUDAGeneratorImpl.h>\n"

  - name: thc
    names: [THC/THC.h, THC/THCGeneral.h, THC/THCNumerics.cuh, TH/TH.h, THCudaCheck, THCCeilDiv, THCRoundUp]
    says: supplied the THC helpers that torch 1.11 removed
    kind: torch-api
    cause: the code uses @, which torch has removed or moved
    source: pytorch/pytorch#73520
    files:
      TH/TH.h: |
        #pragma once
        #include <c10/util/Exception.h>
        #include <cstdio>
        #include <string>
        template <typename... Values> std::string extbuild_th_text(const char *format, Values... values) {
            char text[2048];
            std::snprintf(text, sizeof text, format, values..., 0);
            return text;
        }
        #define THError(...) TORCH_CHECK(false, extbuild_th_text(__VA_ARGS__))
        #define THAssert(holds) TORCH_CHECK(holds, "Assertion `" #holds "' failed.")
        #define THAssertMsg(holds, ...) TORCH_CHECK(holds, extbuild_th_text(__VA_ARGS__))
        #define THArgCheck(holds, position, ...) \
            TORCH_CHECK(holds, "invalid argument ", position, ": ", extbuild_th_text(__VA_ARGS__))
      THC/THC.h: |
        #pragma once
        #include <ATen/Context.h>
        #include <ATen/cuda/CUDAContext.h>
        #include <ATen/cuda/Exceptions.h>
        #include <TH/TH.h>
        #include <c10/cuda/CUDACachingAllocator.h>
        template <typename T> C10_HOST_DEVICE inline T THCCeilDiv(T a, T b) { return (a + b - 1) / b; }
        template <typename T> C10_HOST_DEVICE inline T THCRoundUp(T a, T b) { return THCCeilDiv(a, b) * b; }
        #define THCudaCheck(call) C10_CUDA_CHECK(call)
        #define THCudaCheckWarn(call) C10_CUDA_CHECK_WARN(call)
        #define THCublasCheck(call) TORCH_CUDABLAS_CHECK(call)
        // The state held nothing that these need, and nothing defines the usual `extern` one.
        struct THCState;
        #define THCudaMalloc(state, size) c10::cuda::CUDACachingAllocator::raw_alloc(size)
        #define THCudaFree(state, memory) c10::cuda::CUDACachingAllocator::raw_delete(memory)
        #define THCState_getCurrentStream(state) at::cuda::getCurrentCUDAStream().stream()
        // Context::lazyInitCUDA used to return the state.
        inline THCState *extbuild_thc_state() {
            at::cuda::getCurrentDeviceProperties();
            return nullptr;
        }
        #define lazyInitCUDA() hasCUDA() ? extbuild_thc_state() : nullptr
      THC/THCGeneral.h: "#include <THC/THC.h>\n"
      THC/THCNumerics.cuh: "#include <THC/THC.h>\n"
      THC/THCAtomics.cuh: |
        #pragma once
        #include <ATen/cuda/Atomic.cuh>
        #include <THC/THC.h>
      THC/THCDeviceUtils.cuh: |
        #pragma once
        #include <ATen/cuda/DeviceUtils.cuh>
        #include <THC/THC.h>

  - name: torch-headers-cxx20
    when: {cuda: 13.3, torch: ">=2.9,<2.12"}
    std: 20
    says: raised the standard to C++20, as nvcc 13.3 rejects this torch's List_inl.h in C++17
    source: turboderp-org/exllamav3#360, Tencent/hpc-ops#72
