# What each CUDA release accepts. An installed toolkit's own host_config.h outranks the compiler
# limits, and a release that is not listed is not limited. The first matching row counts.
cuda_releases:
  - {cuda: 10.2, max_gcc: 8, max_clang: 8, max_std: 14, source: &tables nixpkgs and Spack tables}
  - {cuda: 11.0, max_gcc: 9, max_clang: 9, max_std: 17, source: *tables}
  - {cuda: 11.1, max_gcc: 10, max_clang: 10, max_std: 17, source: *tables}
  - {cuda: ">=11.2,<11.4.100", max_gcc: 10, max_clang: 11, max_std: 17, source: *tables}
  - {cuda: ">=11.4.100,<11.6", max_gcc: 11, max_clang: 12, max_std: 17, source: *tables}
  - {cuda: ">=11.6,<11.8", max_gcc: 11, max_clang: 13, max_std: 17, source: *tables}
  - {cuda: 11.8, max_gcc: 11, max_clang: 14, max_std: 17, source: *tables}
  - {cuda: 12.0, max_gcc: 12, max_clang: 14, max_std: 20, source: *tables}
  - {cuda: ">=12.1,<12.3", max_gcc: 12, max_clang: 15, max_std: 20, source: *tables}
  - {cuda: 12.3, max_gcc: 12, max_clang: 16, max_std: 20, source: *tables}
  - {cuda: ">=12.4,<12.6", max_gcc: 13, max_clang: 17, max_std: 20, source: *tables}
  - {cuda: 12.6, max_gcc: 13, max_clang: 18, max_std: 20, source: *tables}
  - {cuda: ">=12.8,<13", max_gcc: 14, max_clang: 19, max_std: 20, source: host_config.h of 12.9.86}
  - {cuda: 13.0, max_gcc: 15, max_clang: 20, max_std: 20, source: host_config.h of 13.0.88}
  - {cuda: ">=13.1,<13.3", max_gcc: 15, max_clang: 21, max_std: 20, source: nixpkgs table}
  - {cuda: 13.3, max_gcc: 15, max_clang: 21, max_std: 23, source: nixpkgs table}
  - {cuda: ">=13.4,<13.6", max_gcc: 16, max_clang: 22, max_std: 23, source: nixpkgs table}
