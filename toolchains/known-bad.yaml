# Pairs that the version tables allow and that fail all the same. Every given key must match.
# `cuda` is nvcc's own version, `libstdcxx` the gcc release of the compiler's C++ headers, and
# `glibc` the version of its C headers.
known_bad:
  - cuda: ">=11.4,<11.6.124"
    libstdcxx: 11
    symptom: "nvcc cannot parse its std_function.h (parameter packs not expanded with '...')"
    source: NVIDIA/FasterTransformer#793, NVlabs/instant-ngp#119
  - cuda: ">=12.0,<12.3"
    gcc: 12
    torch: "<2.3"
    symptom: nvcc cannot parse this torch's pybind11 with it (cast.h, expected template-name)
    source: pybind/pybind11#4606, pybind/pybind11#4893
  - cuda: 12.4
    gcc: ">=12"
    torch: 2.2
    symptom: nvcc cannot parse this torch's boxing.h with it (expected primary-expression)
    source: pytorch/pytorch#122169
  - cuda: "<11.4.100"
    gcc: 10.3
    symptom: nvcc cannot parse its <chrono>
    source: Spack's conflicts for CUDA
  - cuda: "<12.5"
    machine: aarch64
    glibc: ">=2.38"
    symptom: nvcc cannot parse the vector types in its math-vector.h
    source: charmplusplus/charm#3998
  - cuda: 13.4
    libstdcxx: 16
    symptom: nvcc rejects its <string> header
    source: cms-sw/cmsdist#10844
