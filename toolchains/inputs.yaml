# What counts as an input of a build. docs/caching.md has the rules; these are the facts about
# tools that they need. All are shell patterns, in which * also matches a slash.
input_settings:
  # Read by gcc, clang, ld and nvcc themselves: the sections on environment variables in their
  # manuals, and the names that nvcc.profile adds to.
  compiler_variables: [CPATH, C_INCLUDE_PATH, CPLUS_INCLUDE_PATH, LIBRARY_PATH, COMPILER_PATH,
                       GCC_EXEC_PREFIX, SOURCE_DATE_EPOCH, CCC_OVERRIDE_OPTIONS, LD_RUN_PATH, LDEMULATION,
                       GNUTARGET, INCLUDES, SYSTEM_INCLUDES, LIBRARIES, CUDAFE_FLAGS, PTXAS_FLAGS,
                       NVLINK_FLAGS]
  # Read by extbuild, setuptools, torch or pkg-config(1), and turned into flags.
  flag_variables: [CPPFLAGS, CFLAGS, CXXFLAGS, LDFLAGS, NVCC_PREPEND_FLAGS, NVCC_APPEND_FLAGS, FORCE_CUDA,
                   CUDNN_HOME, CUDNN_PATH, CUDA_INC_PATH, PKG_CONFIG_PATH, PKG_CONFIG_LIBDIR,
                   PKG_CONFIG_SYSROOT_DIR]
  # Read by the tools of a project's own build: cmake-env-variables(7), and make's implicit rules.
  tool_variables: ["CMAKE_*", "*_ROOT", "*_DIR", CUDAFLAGS, ASFLAGS, LDLIBS, LOADLIBES,
                   "SKBUILD_*", RUSTFLAGS]
  # A shell sets these by itself, or they only say who builds, where, and on how many cores.
  incidental_variables: [_, PWD, OLDPWD, SHLVL, PS1, PATH, "VIRTUAL_ENV*", HOME, TMP, TEMP, TMPDIR,
                         "EXTBUILD_*", "XDG_*", "PYENV_*", "SLURM_*_DIR", "*CACHE_DIR",
                         CMAKE_BUILD_PARALLEL_LEVEL]
  # Any other variable that is set, and that a setup.py names, may change what it builds, so no
  # prebuilt wheel stands in. These only say where the tools are, or ask for what such a wheel has.
  prebuilt_variables: ["CUDA_HOME=*", "CUDA_PATH=*", "CUDNN_*", "CC=*", "CXX=*", "MAX_JOBS=*",
                       "NVCC_THREADS=*", "TORCH_CUDA_ARCH_LIST=*", FORCE_CUDA=1, "PKG_CONFIG_*",
                       "CONDA_PREFIX=*", "LD_LIBRARY_PATH=*", "PYTHONPATH=*", "LANG=*", "LC_*"]
  # Programs other than setup.py do not tell which variables they read, so each name in capitals in
  # one of these files counts.
  scripts: ["[Mm]akefile*", GNUmakefile, "*.mk", CMakeLists.txt, "*.cmake", meson.build, configure,
            "*.sh", "*.py"]

  # These have a server or another machine do their work, where no observer sees it.
  delegates: [docker, podman, nerdctl, srun, sbatch, ssh, "bazel*"]

  # Every program reads these, and none shapes its result.
  system_files: ["/etc/ld.so.*", /etc/passwd, /etc/group, /etc/nsswitch.conf, /etc/hosts, /etc/host.conf,
                 /etc/resolv.conf, /etc/gai.conf, /etc/localtime, /etc/locale.alias, "/etc/ssl*",
                 "/usr/lib/ssl*", "/etc/git*", "/etc/gnutls*", "/run/nscd*", "/run/systemd*", /var/run, "/usr/share/locale*",
                 "/usr/share/zoneinfo*", "/usr/lib/locale*", "/usr/lib*/gconv*", "/usr/lib*.so.*",
                 "/lib*.so.*", "/usr/*/git-core*", "/usr/bin/git", "/usr/bin/[db]ash", /usr/bin/sh,
                 /usr/bin/env, /usr/bin/uname, "/usr/bin/which*", "/usr/sbin/ldconfig*"]

  # The next two lists are for files outside the source. A file is named from the nearest of site:,
  # torch-site:, prefix: and python:, or else by its absolute path.
  #
  # A package's version stands for these, or they are caches and personal settings.
  ignored: ["*/.gitconfig", "*/.config/git*", "*/.ccache*", "*/.cache/ccache*", "*/ccache.conf", "*/tmpxft_*",
            "*bin/ninja", "*bin/python*", "*pyvenv.cfg", "*site:", "*site:*.py", "*site:*.pth",
            "*site:*-info", "*site:*-info/[!M]*", "*site:*.so*", "p*:lib*/python3*",
            "/*lib*/python3*.py", "/*lib*/python3*.zip", "/*lib*/python3*/lib-dynload*",
            "/*/.local/lib/python3*"]
  # Of these only the size counts. They are large, and a version already stands for them.
  by_size: ["/usr/*.so", "/usr/*bin/*", "/usr/lib*/gcc/*/cc1*", "/usr/lib*/gcc/*/lto*", "p*:*.so*",
            "p*:libexec/*", "*site:*/bin/*", "/*/nvvm/bin/*", "/*/bin/ptxas", "/*/libcu*.so*",
            "/*/libnv*.so*", "/*/lib/lib*.so.*"]
  # What runs leave in a project's top folder. A new one does not change that folder's listing.
  run_outputs: ["*.whl", "*.log", "*.lock", nohup.out, "slurm-*.out", extbuild-trace.json]

  # Absolute paths that tools keep for themselves, and that other builds may be using at the same
  # time. A dry run or a failed build does not take back its changes to them. The places are from
  # the XDG Base Directory Specification, and the manuals of ccache, Cargo, rustup, conda and CUDA.
  caches: ["*/.cache", "*/.cache/*", "*/__pycache__", "*/__pycache__/*", "*/.ccache", "*/.ccache/*",
           "*/ccache-tmp", "*/ccache-tmp/*", "*/.cargo/registry*", "*/.cargo/git*", "*/.cargo/.*-cache*",
           "*/.rustup/*", "*/.conda/pkgs/*", "*/.nv", "*/.nv/*", "*/.triton/*", "*/.npm/*"]
