# Flags that keep this machine's folders and process numbers out of a module, so that the same
# inputs give the same bytes. Every row whose `when` holds applies.
#   per_folder   for the compiler's and the toolkit's own headers; @ is FOLDER=NAME
#   per_kernel   for each .cu file; @ is a name for that file
#   link         for a module with kernels, unless it is built with -g
place_flags:
  - {when: {gcc: ">=8"}, per_folder: -ffile-prefix-map=@, source: the gcc manual}
  - {when: {clang: ">=10"}, per_folder: -ffile-prefix-map=@, source: the clang manual}
  - when: {cuda: ">=11.4"}
    per_kernel: [-Xcudafe=--orig_src_path_name=/@, -Xcicc=--orig_src_path_name=/@]
    source: nvcc --dryrun; the names of file-local kernels hold a hash of this path
  - {when: {cuda: ">=13.0"}, per_kernel: -frandom-seed=@, source: the nvcc manual}
  - {link: "-Wl,--discard-all", source: nvcc's temporary files appear among the local symbols}
