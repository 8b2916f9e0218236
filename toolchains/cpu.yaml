# SIMD levels for --cpu, lowest first. `needs` are names from /proc/cpuinfo; `flags` replace
# -march=native, spelt out because gcc knows the x86-64-vN names only from release 11.
# `portable` marks the default when the CPU that will run the code is unknown.
cpu_levels:
  - name: baseline
    machine: x86_64
    aliases: [x86-64, scalar]
    flags: [-march=x86-64]
    source: &psabi the x86-64 psABI's microarchitecture levels
  - name: avx2
    machine: x86_64
    aliases: [x86-64-v3]
    portable: true
    needs: &v3 [avx, avx2, bmi1, bmi2, f16c, fma, movbe]
    flags: &v3_flags [-march=x86-64, -mavx2, -mbmi, -mbmi2, -mf16c, -mfma, -mmovbe]
    source: *psabi
  - name: avx512
    machine: x86_64
    aliases: [x86-64-v4]
    needs: [*v3, avx512f, avx512bw, avx512cd, avx512dq, avx512vl]
    flags: [*v3_flags, -mavx512f, -mavx512bw, -mavx512cd, -mavx512dq, -mavx512vl]
    source: *psabi
  - name: neon
    machine: aarch64
    aliases: [baseline]
    portable: true
    flags: [-march=armv8-a]
    source: gcc's AArch64 options
