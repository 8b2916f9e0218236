format: 1
name: fused-ops
version: 0.1.0

requires:
  torch: ">=1.10"

package:
  summary: A fused LayerNorm, a fused Adam and a SIMD Adam for the CPU
  files: [fused_ops]
  dependencies: [torch]
  scripts:
    fused-ops-check: fused_ops.check:main

features:
  - name: cuda-ext
    help: the GPU kernels, FusedLayerNorm and FusedAdam
    cuda: true

modules:
  - name: fused_ops._cpu
    sources: [csrc/cpu_adam.cpp]
    cxx_flags: [-O3, -march=native, -fopenmp]
    link_flags: [-fopenmp]
  - name: fused_ops._cuda
    when: {feature: cuda-ext}
    sources: [csrc/bindings.cpp, csrc/*.cu]
    nvcc_flags: [-O3]

smoke_tests:
  - name: cpu_adam agrees with torch
    python: |
      from fused_ops import check
      check.cpu_adam()
  - name: the kernels agree with torch
    when: {feature: cuda-ext}
    needs_gpu: true
    python: |
      from fused_ops import check
      check.fused_adam()
      check.layer_norm()
