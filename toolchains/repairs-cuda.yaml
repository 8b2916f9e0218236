# Repairs for what changed in CUDA, and for libraries that clash with it or with the target.
repairs:
  - name: cub-operators
    names: ["cub::Sum", "cub::Max", "cub::Min", "cub::Equality", "cub::Inequality", "cub::Difference", "cub::Division"]
    says: supplied cub::Sum, cub::Max and the other operators that CUDA 13 removed
    kind: cub
    cause: the code uses @, which CUDA 13 removed
    source: vllm-project/vllm#24599
    files:
      cub/config.cuh: |
        #pragma once
        #include_next <cub/config.cuh>
        #include <cuda/functional>
        #include <cuda/std/functional>
        CUB_NAMESPACE_BEGIN
        using Sum = ::cuda::std::plus<>;
        using Difference = ::cuda::std::minus<>;
        using Division = ::cuda::std::divides<>;
        using Equality = ::cuda::std::equal_to<>;
        using Inequality = ::cuda::std::not_equal_to<>;
        using Max = ::cuda::maximum<>;
        using Min = ::cuda::minimum<>;
        CUB_NAMESPACE_END

  - name: cub-helpers
    names: ["cub::LaneId", "cub::WarpId", "cub::LaneMask??", "cub::CTA_SYNC", "cub::WARP_SYNC", CUB_MAX, CUB_MIN]
    says: supplied cub::LaneId and the other helpers that CUDA 13 removed
    kind: cub
    cause: the code uses @, which CUDA 13 removed
    source: &cccl the headers of CUDA 12.8 and 13.0
    files:
      cub/config.cuh: |
        #pragma once
        #include_next <cub/config.cuh>
        #include <cuda/ptx>
        #define CUB_MAX(a, b) ((a) < (b) ? (b) : (a))
        #define CUB_MIN(a, b) ((b) < (a) ? (b) : (a))
        CUB_NAMESPACE_BEGIN
        __device__ inline unsigned LaneId() { return ::cuda::ptx::get_sreg_laneid(); }
        __device__ inline unsigned WarpId() { return ::cuda::ptx::get_sreg_warpid(); }
        __device__ inline unsigned LaneMaskLt() { return ::cuda::ptx::get_sreg_lanemask_lt(); }
        __device__ inline unsigned LaneMaskLe() { return ::cuda::ptx::get_sreg_lanemask_le(); }
        __device__ inline unsigned LaneMaskGt() { return ::cuda::ptx::get_sreg_lanemask_gt(); }
        __device__ inline unsigned LaneMaskGe() { return ::cuda::ptx::get_sreg_lanemask_ge(); }
        __device__ inline void CTA_SYNC() { __syncthreads(); }
        __device__ inline void WARP_SYNC(unsigned lanes) { __syncwarp(lanes); }
        CUB_NAMESPACE_END

  - name: cub-iterators
    names:
      - cub::TransformInputIterator
      - cub::CountingInputIterator
      - cub::ConstantInputIterator
      - cub/iterator/transform_input_iterator.cuh
      - cub/iterator/counting_input_iterator.cuh
      - cub/iterator/constant_input_iterator.cuh
    says: supplied the CUB iterators that CUDA 13 removed, as Thrust's
    kind: cub
    cause: the code uses @, which CUDA 13 removed
    source: *cccl
    files:
      cub/cub.cuh: |
        #pragma once
        #include_next <cub/cub.cuh>
        #include <cub/iterator/transform_input_iterator.cuh>
      cub/iterator/counting_input_iterator.cuh: &same "#include <cub/iterator/transform_input_iterator.cuh>\n"
      cub/iterator/constant_input_iterator.cuh: *same
      cub/iterator/transform_input_iterator.cuh: |
        #pragma once
        #include <cub/config.cuh>
        #include <thrust/iterator/constant_iterator.h>
        #include <thrust/iterator/counting_iterator.h>
        #include <thrust/iterator/transform_iterator.h>
        CUB_NAMESPACE_BEGIN
        template <typename Value, typename Convert, typename Input, typename Offset = ptrdiff_t>
        using TransformInputIterator = thrust::transform_iterator<Convert, Input, Value, Value>;
        template <typename Value, typename Offset = ptrdiff_t>
        using CountingInputIterator = thrust::counting_iterator<Value>;
        template <typename Value, typename Offset = ptrdiff_t>
        using ConstantInputIterator = thrust::constant_iterator<Value>;
        CUB_NAMESPACE_END

  # nvcc warns that these flags can make a launch reach another file's kernel, so they go only to
  # a module that does not link without them.
  - name: kernel-linkage
    when: {cuda: ">=13"}
    errors: ["*hidden symbol*", "*undefined reference to*<*"]
    scope: module
    nvcc_flags: [-static-global-template-stub=false, -device-entity-has-hidden-visibility=false]
    says: let template kernels be launched from another file, as before CUDA 13
    source: facebookresearch/pytorch3d#2011, flashinfer-ai/flashinfer#1523

  # glibc's declarations get other names, which leaves CUDA's as they are with an older glibc.
  - name: glibc-sinpi
    when: {cuda: "<13", glibc: ">=2.41"}
    only_cuda: true
    says: hid glibc's sinpi and cospi from nvcc, as they clash with CUDA's
    source: opencv/opencv#27111
    files:
      bits/mathcalls.h: |
        #define sinpi(x) __extbuild_sinpi(x)
        #define sinpif(x) __extbuild_sinpif(x)
        #define cospi(x) __extbuild_cospi(x)
        #define cospif(x) __extbuild_cospif(x)
        #include_next <bits/mathcalls.h>
        #undef sinpi
        #undef sinpif
        #undef cospi
        #undef cospif

  - name: glibc-rsqrt
    when: {cuda: "<13.2", glibc: ">=2.42"}
    only_cuda: true
    says: hid glibc's rsqrt from nvcc, as it clashes with CUDA's
    source: llvm/llvm-project#185701
    files:
      bits/mathcalls.h: |
        #define rsqrt(x) __extbuild_rsqrt(x)
        #define rsqrtf(x) __extbuild_rsqrtf(x)
        #include_next <bits/mathcalls.h>
        #undef rsqrt
        #undef rsqrtf

  # Also used from the start for a compiler that is newer than the target's libstdc++.
  - name: static-libstdc++
    errors: ["*needs GLIBCXX_*", "*needs CXXABI_*", "std::*"]
    scope: module
    link_flags: [-static-libstdc++, "-Wl,--exclude-libs,libstdc++.a"]
    says: linked libstdc++ statically, as the copy that the target Python loads is too old
    source: conda/conda#10757
