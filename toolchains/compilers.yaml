# The oldest host compilers that will do. A row applies from its `std` upward, or to its torch.
compiler_floors:
  - {std: 14, min_gcc: 5, min_clang: 4, source: &accepts the first release to accept that -std name}
  - {std: 17, min_gcc: 7, min_clang: 5, source: *accepts}
  - {std: 20, min_gcc: 10, min_clang: 10, source: *accepts}
  - {std: 23, min_gcc: 11, min_clang: 17, source: *accepts}
  - {torch: ">=2.2", min_gcc: 9, min_clang: 9, source: guards in torch's c10/util/C++17.h}

# The newest GLIBCXX version that code from each gcc release may need. A compiler that needs more
# than the target Python's libstdc++ offers is taken last, and links its own copy statically.
libstdcxx_releases:
  - {gcc: 5, glibcxx: 3.4.21, source: &manual "the libstdc++ manual, ABI Policy and Guidelines"}
  - {gcc: 6, glibcxx: 3.4.22, source: *manual}
  - {gcc: 7, glibcxx: 3.4.24, source: *manual}
  - {gcc: 8, glibcxx: 3.4.25, source: *manual}
  - {gcc: 9, glibcxx: 3.4.28, source: *manual}
  - {gcc: 10, glibcxx: 3.4.28, source: *manual}
  - {gcc: 11, glibcxx: 3.4.29, source: *manual}
  - {gcc: 12, glibcxx: 3.4.30, source: *manual}
  - {gcc: 13, glibcxx: 3.4.32, source: *manual}
  - {gcc: 14, glibcxx: 3.4.33, source: *manual}
  - {gcc: 15, glibcxx: 3.4.34, source: *manual}
  - {gcc: 16, glibcxx: 3.4.36, source: the libstdc++ of conda-forge's gcc 16.2}
