# Every key of format 1, in the order and the forms that extbuild writes.
format: 1
name: sample
version: 1.2.0
source: {url: "https://example.org/sample.tar.gz", sha256: "00ff"}
requires: {torch: ">=2.1", cuda: ">=11.8", python: ">=3.8", version: "1.2"}
setup_py:
  args: [--switch]
  env: {MODE: fast}
package:
  summary: A sample
  license: MIT
  root: python
  files: [sample]
  dependencies: [numpy]
  scripts: {sample: "sample:main"}
features:
  - {name: cpu-ops, help: on the host, default: true}
  - name: gpu-ops
    cuda: true
    setup_args: [--gpu]
    setup_env: {GPU: "1"}
    provides: [sample.device]
    hint: it needs cuBLAS
modules:
  - name: sample.host
    file: sample/host.so
    when: {feature: [cpu-ops]}
    without_torch: true
    limited_api: true
    sources: [host.c]
  - name: sample.device
    when: {cuda: "12", python: ">=3", version: ">=1", feature: [gpu-ops], accelerator: cuda}
    cuda: true
    sources: [device.cu]
    include_dirs: [include]
    defines: [FAST=1]
    cxx_flags: [-O3]
    nvcc_flags: [-O3, -lineinfo]
    library_dirs: ["${cuda_home}/lib"]
    libraries: [cublas]
    link_flags: ["-Wl,-rpath,$ORIGIN:$${ORIGIN}"]
    loaded_after: [sample.host]
adjust:
  - modules: ["*.device"]
    when: {torch: "<2.5", cpu: [avx2]}
    remove_flags: [-line*]
    sources: [old_torch.cpp]
smoke_tests:
  - name: it runs
    when: {feature: [gpu-ops]}
    needs_gpu: true
    env: {DEVICE: "${accelerator}"}
    python: |
      import sample.device
