format: 1
python: cp311-cp311-linux_x86_64
torch: 2.14.1+cu130
targets:
- target: deepspeed
  features: [cpu-adam, fused-adam]
  release: deepspeed==0.20.3
  sha256: 9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08
  compiler: g++ 12.2.0
  toolkit: nvcc 13.0.88
  architectures: [8.0, 9.0+PTX]
  cpu: avx2
- target: git+https://git.example.org/ops
  commit: 4b825dc642cb6eb9a060e54bf8d69288fbee4904
  sha256: 60303ae22b998861bce3b28f33eec1be758a213c86c93c076dbe9f558c11c752
  compiler: clang++ 14.0.6
