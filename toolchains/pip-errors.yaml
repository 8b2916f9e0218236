# How builds by pip, setup.py and torch's JIT fail. docs/diagnosis.md has the keys.

# A log with one of these is from a build.
build_signs: ["*ninja*", "*nvcc*", "*g++*", "*cc1plus*", "*cicc*", "*build_ext*", "*Building wheel*", "*setup.py*",
              "*cpp_extension*", "*collect2*", "*bdist_wheel*", "*to build wheel*", "*subprocess-exited-with-error*", "*metadata-generation-failed*",
              "*build backend*", "*pyproject.toml*",
              "*.cu*: error*", "*.cpp:*: error*", "*.cc:*: error*", "*.h:*: error*"]

explanations:
  - kind: cuda-mismatch
    errors:
      - "*detected CUDA version (*) mismatches the version*"
      - "*Installed CUDA version * does not match the version torch was compiled with*"
      - "*being compiled with a version of Cuda that does not match*"
    cause: the nvcc that was found is from another CUDA release than torch's
    command: &build extbuild TARGET
    fix: install the toolkit of torch's CUDA version and point CUDA_HOME at it; deleting the check only hides it
    source: NVIDIA/apex#1748
  - kind: build-isolation
    errors: &no_torch ["*No module named 'torch'*", "*Unable to pre-compile*torch*"]
    with: ["*pip-build-env-*", "*Installing build dependencies*", "*requirements to build*", "*/builds-v0/*", "*get_requires_for_build*"]
    cause: setup.py found no torch, since it ran in pip's or uv's isolated build environment, which hides yours
    command: *build
    fix: install torch first, and add --no-build-isolation
    source: pypa/setuptools#4222
  - kind: build-isolation
    errors: *no_torch
    only_in_builds: true
    cause: setup.py found no torch; the Python that ran it has none yet, or an installer hid it in an isolated build environment
    command: *build
    fix: install torch first, in a command of its own and for the Python that runs pip; and add --no-build-isolation
    source: pypa/setuptools#4222
  - kind: requires-python
    errors: ["*requires a different Python: *not in*", "*Python version (*) does not satisfy Python*"]
    cause: the package does not admit this version of Python
    fix: use a Python in the range that the line names, or another release of the package
    source: the messages of pip 24 and uv 0.9
  - kind: cpu-torch
    errors: ["*TypeError: expected string or bytes-like object*", "*AttributeError: 'NoneType' object has no attribute 'split'*"]
    with: ["*parse(torch.version.cuda)*", "*Version(torch.version.cuda)*", "*torch.version.cuda.split(*"]
    cause: torch.version.cuda is None, so this torch is a build without CUDA
    fix: &cuda_torch install a torch that was built for CUDA
    source: &builder torch's cpp_extension.py
  - kind: cpu-torch
    errors: ["*Error: CUDA_HOME environment variable is not set*"]
    with: ["*torch.__version__*+cpu*", "*torch-[0-9]*+cpu*"]
    cause: this torch is a build without CUDA, and so looks for no toolkit, whatever CUDA_HOME says
    fix: *cuda_torch
    source: *builder
  # Python 3 puts the name in quotes.
  - kind: other-python
    errors: ["*ImportError: No module named torch*"]
    only_in_builds: true
    cause: setup.py ran under a Python 2 that has no torch, as `python` or `sudo python` may be
    command: *build
    fix: run it with the Python of your environment, and without sudo
    source: the messages of Python 2.7
  - kind: other-python
    errors: ["*setup.py\", line*SyntaxError: invalid syntax*", "*setup.py\", line*SyntaxError: Missing parentheses*"]
    cause: this Python cannot parse setup.py, which is written for another; `python` may be a Python 2
    command: *build
    fix: run it with the version of Python that the project names, and without sudo
    source: Python's messages
  - kind: not-on-index
    errors: ["*satisfies the requirement @ (from versions: none)*"]
    unless: ["*Retrying (Retry(*", "*Could not fetch URL*", "*--no-index*", "*Requires-Python*"]
    cause: the index has no release of @ for this Python and machine; the extensions of research code are seldom there at all
    fix: build it from its repository, or from the project's folder that holds it; for torch itself, check the Python's version and the index
    source: yanmn/RELI11DandLIER#7
  - kind: no-project
    errors: ["*No such file or directory: '*/pip-*/setup.py'*", "*Neither 'setup.py' nor 'pyproject.toml' found*", "*neither 'setup.py' nor 'pyproject.toml' found*"]
    cause: that folder has no setup.py and no pyproject.toml; the package lies in a subfolder, a submodule is empty, or the project is not meant to be installed
    fix: name the folder that has one, after git submodule update --init --recursive
    source: &pip the messages of pip
  - kind: no-project
    errors: ["*ERROR: @ is not a valid editable requirement*"]
    cause: pip finds no folder @, and that is no address of a repository either
    fix: run pip from the folder that the path starts in, after git submodule update --init --recursive; an address starts with git+
    source: parse_editable in pip's constructors.py
  - kind: other-platform
    errors: ["*ERROR: @ is not a supported wheel on this platform*"]
    cause: the tags in the name of @ are for another version of Python, another system or another CPU
    command: *build
    fix: take the wheel whose cp tag is that of 'python --version', and whose platform is this machine's; 'pip debug -v' lists those that fit
    source: *pip
  - kind: not-writable
    errors: ["*error: externally-managed-environment*"]
    cause: this Python belongs to the system's package manager, and pip does not install into it
    fix: make a venv, and install torch and the project there
    source: *pip
  - kind: not-writable
    errors: ["*PermissionError: ?Errno 13? Permission denied: '@'*", "*cannot open output file @: Permission denied*",
             "*error: could not create '@': Permission denied*", "*error: ?Errno 13? Permission denied: '@'*",
             "*OSError: ?Errno 13? Permission denied: '@'*", "*?Errno 30? Read-only file system: '@'*"]
    with: ["*torch_extensions*", "*setup.py*", "*bin/ld: *", "*running build*", "*running develop*", "*running install*",
           "*Could not install packages*", "*cpp_extension*", "*could not create '*"]
    last_resort: true
    cause: this user may not use @; it belongs to another user, as after a build with sudo, or its file system is read-only
    fix: use a venv and a clone of your own, without sudo; for JIT, set TORCH_EXTENSIONS_DIR to a folder of your own
    source: bytedance/lightseq#201
  - kind: setup-option
    errors: ["*error: option --@ not recognized*"]
    only_in_builds: true
    cause: setup.py does not know --@; this version of the project lacks it, or the installer passed it to a step that does not take it
    fix: see which options and variables it reads with 'extbuild list TARGET'
    source: the messages of distutils
  - kind: setuptools
    errors: ["*Multiple top-level packages discovered in a flat-layout*", "*Multiple top-level modules discovered in a flat-layout*"]
    cause: setup.py names no packages, and since release 61 setuptools refuses to choose among the folders that it finds
    fix: add packages=[] or py_modules=[] to setup(), or install 'setuptools<61'
    source: setuptools' discovery.py
  - kind: setuptools
    errors: ["*setup script specifies an absolute path*", "*ValueError: path '*' cannot be absolute*"]
    cause: setup.py, or the list of files in the source release, gives a source or a data file by its absolute path, which setuptools refuses when it lists the package's files
    fix: make those paths relative to setup.py, or build from a clone
    source: the messages of setuptools
  - kind: setuptools
    errors: ["*canonicalize_version() got an unexpected keyword argument*"]
    cause: this setuptools needs a later release of packaging than the one that is installed
    fix: upgrade packaging
    source: setuptools' _core_metadata.py
  - kind: setuptools
    errors: ["*module 'pkgutil' has no attribute 'ImpImporter'*"]
    cause: this setuptools or pip is too old for Python 3.12, which removed pkgutil.ImpImporter
    fix: upgrade setuptools and pip; if a requirement pins the old one, use Python 3.11
    source: open-mmlab/mim#242
  - kind: zipped-package
    errors: ["*NotADirectoryError: *.egg/*"]
    cause: the package was installed as a zipped egg, so the files that it opens or compiles are not on the disk
    command: *build
    fix: uninstall it, and install it with pip in place of setup.py install
    source: NVlabs/nvdiffrast#126
  - kind: missing-sources
    errors: ["*setup.py*FileNotFoundError: ?Errno 2? No such file or directory: '[!/]*.[a-z]*'*"]
    with: ["*open(*"]
    last_resort: true
    cause: setup.py opens a file by a relative path, and does not find it; it was run from another folder than its own, or the source release lacks that file
    fix: run it from the project's folder, in a whole clone
    source: NVIDIAGameWorks/kaolin#139
  - kind: missing-program
    errors: ["*error: ?Errno 2? No such file or directory: 'which'*"]
    cause: torch's builder looks for the compiler with the program which, and that is not on PATH
    fix: install which, or put /usr/bin back on PATH
    source: *builder
  - kind: no-package-folder
    errors: ["*error: could not create '*.so': No such file*", "*error: could not create '*.pyd': No such file*"]
    cause: the module was built, but the folder that its dotted name stands for is not where setup.py was run
    fix: run setup.py from the folder that holds that package, or create the folder that the line names
    source: copy_extensions_to_source in setuptools' build_ext.py
  - kind: line-ends
    errors: ["*.sh: line *: $'?r': command not found*", "*sh^M: bad interpreter*"]
    cause: the script has Windows line ends
    fix: convert it with dos2unix, or clone with core.autocrlf=false
    source: the messages of bash
  - kind: lost-link
    errors: ["*:1:1: error: expected unqualified-id before '.' token*", "*(1): error: expected a declaration*"]
    with: ["*1 | ../*", "*(1): error: expected a declaration*../*"]
    cause: that file was a symbolic link, and now holds only the link's path, as after a download as a zip file or a clone on Windows
    fix: clone the project with git, on this machine; or copy the file that the path names over it
    source: vacancy/PreciseRoIPooling#87
  - kind: cross-device
    errors: ["*Invalid cross-device link*.whl*"]
    cause: setup.py downloaded a wheel and renamed it into pip's cache, which lies on another file system
    command: *build
    fix: add --no-cache-dir, or set TMPDIR to a folder on the file system of pip's cache
    source: the setup.py of flash-attn 2.5, and rename(2)
  - kind: cxx-standard
    errors:
      - "*error*C++?? or later compatible compiler is required*"
      - "*error*You need C++?? to compile PyTorch*"
      - "*/torch/include/*error: '*_[vt]' is not a member of 'std'*"
      - "*/torch/include/*error: '*_[vt]' in namespace 'std' does not name*"
      - "*/torch/include/*error: 'optional' in namespace 'std' does not name*"
      - '*/torch/include/*error: namespace "std" has no member "*_[vt]"*'
      - '*/torch/include/*error: namespace "std" has no member "optional"*'
    cause: the project names a lower -std than this torch's headers need; or the compiler is so old that nvcc ignored it
    command: *build
    fix: raise or remove each -std in its setup.py; a newer compiler helps only if yours lacks that standard
    source: Dao-AILab/flash-attention#2863
  - kind: torch-api
    errors: ["*module 'torch' has no attribute 'library'*", "*module 'torch.library' has no attribute*"]
    cause: the project was written for a newer torch
    fix: upgrade torch, or take an older release of the project with NAME==VERSION or NAME@REF
    source: NVIDIA/apex#1870
  - kind: nvcc-architecture
    errors: ["*Unsupported gpu architecture 'compute_[23][0-9]'*", "*Value 'sm_[23][0-9]' is not defined for option 'gpu-*"]
    cause: the build asks for a GPU architecture that is so old that this nvcc has dropped it
    command: *build
    fix: take that architecture out of setup.py or TORCH_CUDA_ARCH_LIST
    source: toolchains/architectures.yaml
  - kind: nvcc-architecture
    errors: ["*Unsupported gpu architecture 'compute_[89][0-9]'*", "*Unsupported gpu architecture 'compute_90a'*",
             "*Unsupported gpu architecture 'compute_1[02][03]*", "*Unsupported gpu architecture 'compute_75'*",
             "*Value 'sm_[89][0-9]' is not defined for option 'gpu-*"]
    cause: this nvcc is older than a GPU architecture that the build asks for
    command: *build
    fix: point CUDA_HOME at a newer toolkit, of torch's major version; or name an older GPU with +PTX in TORCH_CUDA_ARCH_LIST
    source: toolchains/architectures.yaml
  - kind: nvcc-architecture
    errors: ["*Unsupported gpu architecture*", "*Value 'sm_*' is not defined for option 'gpu-*"]
    cause: nvcc was asked for a GPU architecture that it has dropped, or that is newer than it
    command: *build
    fix: take that architecture out of setup.py or TORCH_CUDA_ARCH_LIST, or use a toolkit that has it
    source: Dao-AILab/fast-hadamard-transform#16
  - kind: cuda-home
    names: [cuda.h, cuda_runtime.h, cuda_runtime_api.h]
    with: ["* -I/*[0-9a]:/include *", "* -I:/*/include *"]
    cause: the compiler cannot find @, since CUDA_HOME has a colon in it, and the include path is made of that
    command: *build
    fix: set it to one folder, such as /usr/local/cuda
    source: sshaoshuai/PointRCNN#196
  - kind: cuda-headers
    names: [cuda.h, cuda_runtime.h, cuda_runtime_api.h, cuda_fp16.h, cuda_bf16.h, cuda_profiler_api.h, cuda_device_runtime_api.h,
            cuda_gl_interop.h, device_launch_parameters.h, driver_types.h, vector_types.h, nvrtc.h, cublas.h, cublas_v2.h,
            cublas_api.h, cublasLt.h, cusparse.h, cusparse_v2.h, "cusolver[DS][np].h", cusolver_common.h, curand.h,
            curand_kernel.h, cufft.h, cufftXt.h, nv/target, thrust/*, crt/*, cuda/std/*]
    cause: the compiler cannot find CUDA's @, which is not installed, lies where only nvcc looks, or belongs to another toolkit than the one that CUDA_HOME or this nvcc's folder stands for
    command: *build
    fix: install the -dev package that has it, and add the toolkit's targets/*/include and include/cccl to CPATH
    source: pytorch/pytorch#144690
  # DeepSpeed links small programs to see what is installed, at each import, and shows their failures.
  - kind: missing-library
    errors: ["*cannot find -laio*", "*cannot find -lcufile*", "*libcufile.so: undefined reference to*"]
    yields: true
    cause: libaio or libcufile cannot be linked; this matters only to ops that use them, and a package may have asked just to find out
    fix: if you need those ops, install libaio-dev, or CUDA's libcufile-dev
    source: DeepSpeed's op_builder
  - kind: missing-library
    errors: ["*Error: Unable to pre-compile async_io*"]
    cause: that op needs libaio's development files, which are not installed, and which Windows does not have
    fix: install libaio-dev or libaio-devel, or leave the op out with DS_BUILD_AIO=0
    source: DeepSpeed's op_builder
  - kind: cuda-library
    errors: ["*cannot find -lcuda*", "*cannot find -lcublas*", "*cannot find -lcurand*", "*cannot find -lcus[op]*",
             "*cannot find -lcufft*", "*cannot find -lculibos*", "*cannot find -lnvrtc*", "*cannot find -lnvidia-ml*"]
    cause: the linker cannot find a CUDA library; NVIDIA's wheels lack the names that -l looks for, and the driver's stub is in a folder of its own
    command: *build
    fix: add the folder with libNAME.so, or lib64/stubs for -lcuda, to LIBRARY_PATH; LD_LIBRARY_PATH does not count here
    source: microsoft/DeepSpeed#5659
  - kind: compiler-too-new
    errors: ["*unsupported GNU version*", "*unsupported clang version*", "*is greater than the maximum required version by CUDA*"]
    cause: the host compiler is newer than this nvcc accepts
    command: *build
    fix: set CC and CXX to an older one; -allow-unsupported-compiler only fails later
    source: mit-han-lab/torchsparse#189
  - kind: cuda-home
    errors:
      - "*No such file or directory: '*:/*/nvcc'*"
      - "*No such file or directory: '*/bin/bin/nvcc'*"
      - "*nvcc not found at '*:/*/nvcc'*"
      - "*nvcc not found at '*/bin/bin/nvcc'*"
      # Spaces do not count, so the shell's own colon before the path must not match.
      - "*::/*bin/nvcc: [Nn]o*"
      - "*/cuda:/*bin/nvcc: [Nn]o*"
      - "*/cuda*[0-9].[0-9]:/*bin/nvcc: [Nn]o*"
      - "*unable to execute '*:/*/nvcc'*"
      - "*unable to execute '*/bin/bin/nvcc'*"
      - "*command '*:/*/nvcc' failed*"
      - "*/bin/bin/nvcc: not found*"
    cause: CUDA_HOME is not one toolkit's folder; it has a colon in it, or ends in bin
    command: *build
    fix: set it to one folder, such as /usr/local/cuda
    source: NVIDIA/apex#368
  - kind: no-nvcc
    errors:
      - "*Error: CUDA_HOME environment variable is not set*"
      - "*CUDA_HOME does not exist, unable to compile*"
      - "*name 'bare_metal_version' is not defined*"
      - "*No such file or directory: '*nvcc'*"
      - "*nvcc not found at '*"
      - "*nvcc: not found*"
      - "*nvcc: command not found*"
      - "*unable to execute '*nvcc': No such file*"
      - "*command '*nvcc' failed: No such file*"
      - "*bin/nvcc: No such file*"
      - "*No CMAKE_CUDA_COMPILER could be found*"
      - "*Could not find nvcc*"
      - "*Failed to find nvcc*"
      - "*CUDA_TOOLKIT_ROOT_DIR not found or specified*"
      - "*Cannot find CUDA_HOME*"
      - "*CUDA_HOME*TypeError: unsupported operand type(s) for +: 'NoneType' and 'str'*"
      - "*cuda_dir*TypeError: unsupported operand type(s) for +: 'NoneType' and 'str'*"
    cause: no nvcc was found; drivers, runtime images and torch's own packages have none, and a CPU or ROCm torch looks for none
    command: *build
    fix: install the CUDA toolkit of torch's version, and set CUDA_HOME
    source: state-spaces/mamba#18
  - kind: no-nvcc
    errors: ["*was requested, but nvcc was not found*"]
    yields: true
    cause: setup.py found no nvcc; drivers, runtime images and torch's own packages have none
    command: *build
    fix: install the CUDA toolkit of torch's version, and set CUDA_HOME
    source: state-spaces/mamba#18
  - kind: nvcc-and-gcc-headers
    errors: ["*std_function.h*parameter packs not expanded with*"]
    cause: nvcc 11.5 and early 11.6 cannot parse std_function.h from gcc 11
    command: *build
    fix: use nvcc 11.7 or later, or g++ 10; Ubuntu 22.04's /usr/bin/nvcc is 11.5
    source: microsoft/DeepSpeed#2707
  - kind: nvcc-and-gcc-headers
    errors: ["*intrin.h*error*__builtin_ia32_*", "*error*\"_Float*\" is undefined*",
             "*/c++/*/type_traits(*): error: type name is not allowed*",
             "*/c++/[56]*/tuple:*error: mismatched argument pack lengths*", "*/c++/[56]*/tuple:*error: body of constexpr function*",
             "*/c++/[56]*/tuple:*error: wrong number of template arguments*"]
    cause: this nvcc cannot parse the headers of this gcc
    command: *build
    fix: use an older g++, or a later nvcc of the same major version
    source: ggml-org/llama.cpp#9473
  - kind: nvcc-and-gcc-headers
    errors: ["*basic_string.tcc*error: cannot call member function*_M_set_sharable*"]
    cause: the first release of CUDA 10.1 mistranslates libstdc++'s basic_string
    command: *build
    fix: use CUDA 10.1 update 1 or later
    source: yuxumin/PoinTr#38
  - kind: nvcc-and-torch-headers
    errors:
      - "*cast.h*error: expected template-name before*"
      - "*cast.h*error: expansion pattern*contains no argument packs*"
      - "*boxing.h*error: expected primary-expression*"
      - "*List_inl.h*need 'typename'*"
      - "*/torch/include/*parameter packs not expanded with*"
    with: ["*nvcc*", "*.cu*", "*cast.h*template-name*", "*cast.h*argument packs*", "*boxing.h*", "*List_inl.h*"]
    cause: this nvcc mistranslates one of torch's headers, or of its pybind11, for this g++
    command: *build
    fix: use another g++ or nvcc; an edit in site-packages is lost at the next install
    source: pybind/pybind11#4606
  - kind: torch-architecture
    errors: ["*Error: Unknown CUDA arch (*"]
    cause: torch's builder does not know an architecture in TORCH_CUDA_ARCH_LIST, or this GPU's
    command: *build
    fix: set TORCH_CUDA_ARCH_LIST to one that it knows, with +PTX; or upgrade torch
    source: OpenBMB/BMTrain#83
  - kind: glibc-math
    errors: ["*exception specification is incompatible with that of previous function*"]
    cause: glibc 2.41 and later declare sinpi, cospi and rsqrt differently from this CUDA
    command: *build
    fix: use a newer CUDA or an older sysroot; another g++ will not help
    source: opencv/opencv#27111
  - kind: no-gpu-visible
    errors: ["*arch_list?-1? += '+PTX'*", "*_get_cuda_arch_flags*IndexError: list index out of range*",
             "*Error: Unknown compute capability. Specify*", "*Error: No GPUs found*"]
    cause: no GPU was visible, as in a Docker build, so torch had no architecture to build for
    command: *build
    fix: set TORCH_CUDA_ARCH_LIST to your GPU's number, such as 9.0
    source: pytorch/vision#3399
  - kind: no-gpu-visible
    errors: ["*Error: C[Uu][Dd][Aa] is not availab*"]
    with: ["*setup.py*", "*NotImplementedError*"]
    cause: setup.py insists on a GPU and a toolkit; torch sees no GPU here, is a build without CUDA, or found no CUDA_HOME
    command: *build
    fix: build where torch.cuda.is_available() is true, with CUDA_HOME set
    source: the setup.py of Deformable DETR's ops
  - kind: old-architecture
    errors: ["*Error: GPUs with compute capability below @ are not supported*"]
    cause: the project's kernels need a GPU of compute capability @ or more, and this build is for an older one
    fix: name only newer GPUs in TORCH_CUDA_ARCH_LIST; if yours is older, the project cannot run on it
    source: thu-ml/SageAttention#78
  - kind: no-ninja
    errors: ["*Error: Ninja is required to load C++ extensions*", "*Unable to JIT load the * op due to ninja not being installed*",
             "*No such file or directory: 'ninja'*"]
    cause: ninja is not on PATH, as happens when an environment is not activated
    command: eval "$(extbuild env)"
    fix: install ninja, and put its folder on PATH
    source: pytorch/pytorch#45820
  - kind: setuptools
    errors: ["*No module named 'pkg_resources'*", "*cannot import name 'packaging' from 'pkg_resources'*"]
    only_in_builds: true
    cause: setuptools has dropped pkg_resources, which this project or this torch imports
    command: *build
    fix: install 'setuptools<70'
    source: open-mmlab/mmcv#3325
  - kind: incomplete-toolchain
    names: [Python.h]
    cause: Python's development headers are not installed
    fix: install python3-dev or python3-devel for this version of Python
    source: microsoft/DeepSpeed#3221
  - kind: incomplete-toolchain
    errors: ["*cannot execute 'cc1plus'*", "*error trying to exec 'cc1plus'*"]
    cause: the gcc that was run has no C++ half; g++ is missing, or is of another version
    command: *build
    fix: install g++ of the same version as gcc, and set CC and CXX to them
    source: microsoft/DeepSpeed#6654
  - kind: incomplete-toolchain
    errors: ["*Command '?'which', '*++ -[A-Za-z]*'?' returned non-zero*"]
    cause: CC or CXX holds a flag beside the compiler's name, and torch takes the whole for the name
    command: *build
    fix: set CC and CXX to the programs alone, and move the flag to CFLAGS or CXXFLAGS
    source: apchenstu/sofgan#11
  - kind: incomplete-toolchain
    errors:
      - "*command '*++' failed: No such file*"
      - "*command '*cc' failed: No such file*"
      - "*unable to execute '*cc': No such file*"
      - "*unable to execute '*++': No such file*"
      - "*Command '?'which', '*++*'?' returned non-zero*"
      - "*gcc: No such file or directory*nvcc fatal*"
      - "*No CMAKE_CXX_COMPILER could be found*"
    cause: the compiler that the line names is not installed, or not on PATH
    command: *build
    fix: install gcc and g++, and set CC and CXX to them
    source: the messages of distutils
  - kind: incomplete-toolchain
    errors: ["*nvcc fatal*Failed to preprocess host compiler properties*", "*Unsupported NVHPC compiler found*"]
    cause: nvcc cannot use the host compiler that it was given
    command: *build
    fix: set CC and CXX to a gcc and a g++ that work
    source: &nvcc the messages of nvcc
  - kind: incomplete-toolchain
    errors: ["*unknown type ?0x13? section*"]
    cause: the linker is too old for this system's libraries
    command: *build
    fix: use binutils 2.38 or later; in a conda environment, update its ld, or rename compiler_compat/ld
    source: the news of binutils 2.38
  - kind: missing-sources
    names: [glm/*, cutlass/*, cute/*, parallel_hashmap/*, Eigen/*]
    cause: the compiler cannot find @, of a library that projects carry as a submodule or expect to be installed
    fix: run git submodule update --init --recursive in a clone, or give extbuild the project's git address; else install that library
    source: nerfstudio-project/gsplat#461
  - kind: odd-path
    errors: ["*ninja: error: '*�*', needed by*missing and no known rule*"]
    cause: a source's path has letters beyond ASCII, which were written into the Ninja file in another encoding than Ninja reads
    fix: move the project and its environment to a path of ASCII letters
    source: wenda-LLM/wenda#278
  - kind: missing-library
    errors: ["*No rule to make target '/*/lib*.so*', needed by*", "*ninja: error: '/*/lib*.so*', needed by*"]
    cause: the link names that library by a whole path, and no such file is here; the CMake files of torch, or an old build folder, hold the paths of another machine
    fix: delete the build folder; if that is not enough, install that library, or make the path lead to it
    source: traveller59/spconv#473
  - kind: encoding
    errors: ["*UnicodeDecodeError: '@' codec can't decode byte*"]
    with: ["*in read_text*", "*.read()*", "*readlines()*"]
    unless: ["*UnicodeDecodeError: 'utf-8'*"]
    only_in_builds: true
    last_resort: true
    cause: setup.py reads a file as @, this machine's encoding, and the file is most likely UTF-8
    fix: set PYTHONUTF8=1
    source: AutoGPTQ/AutoGPTQ#115
  - kind: missing-sources
    errors: ["*ninja: error: '*.c*', needed by*missing and no known rule*", "*fatal error: *.cpp: No such file*", "*fatal error: *.cu: No such file*",
             "*add_subdirectory given source*which is not an existing*", "*does not contain a CMakeLists.txt file*",
             "*CMake Error*Cannot find source file*", "*Error: *submodule not found*"]
    cause: files of the project are missing; a submodule is empty, or the source release left them out
    fix: run git submodule update --init --recursive in a clone, or give extbuild the project's git address
    source: nerfstudio-project/gsplat#461
  - kind: compiler-too-old
    errors: ["*too old version of GCC*", "*unrecognized command?line option '-std=c++*", "*unrecognized commandline option '-std=c++*",
             "*is less than the minimum required version by CUDA*"]
    cause: the host compiler is too old for this torch
    command: *build
    fix: set CC and CXX to a newer one that nvcc still accepts
    source: pyro-ppl/pyro#3349
  - kind: compiler-too-old
    errors: ["*error: filesystem: No such file*", "*error: optional: No such file*", "*error: variant: No such file*",
             "*error: string_view: No such file*"]
    cause: this compiler's C++ library lacks that header of C++17; g++ has them all from release 8
    command: *build
    fix: set CC and CXX to a newer one that nvcc still accepts
    source: NVlabs/tiny-cuda-nn#385
  - kind: kernel-linkage
    errors: ["*hidden symbol*isn't defined*"]
    only_in_builds: true
    cause: since CUDA 13, a template kernel can be launched only from the file that defines it
    command: *build
    fix: give nvcc -static-global-template-stub=false
    source: facebookresearch/pytorch3d#2011
  - kind: colliding-flags
    errors: ["*nvcc fatal*redefinition of argument '@'*"]
    cause: nvcc was given its option @ twice
    command: *build
    fix: take one out; for compiler-bindir, unset CC and NVCC_PREPEND_FLAGS
    source: conda-forge/nvcc-feedstock#34
  - kind: colliding-flags
    errors: ["*ninja: error:*multiple rules generate*"]
    cause: two sources of one name were given one object file
    command: *build
    fix: rename one of the sources
    source: the messages of Ninja
  - kind: cxx-standard
    errors: ["*error: '@' is not a member of 'std'*", "*error: '@' in namespace 'std' does not name*"]
    with: ["*is only available from C++*"]
    cause: std::@ is of a later C++ standard than this compile uses
    fix: raise -std to the one that the compiler's note names
    source: gcc's messages

  - kind: no-cmake
    errors: ["*No such file or directory: 'cmake'*", "*cmake: not found*", "*cmake: command not found*", "*Error: CMake must be installed*",
             "*Error: Cannot find CMake executable*", "*command 'cmake' failed: No such file*"]
    cause: the project builds with CMake, which is not on PATH
    command: *build
    fix: install cmake, and add --no-build-isolation
    source: Python's subprocess
  - kind: cmake-version
    errors: ["*CMake @ or higher is required.*You are running version*"]
    cause: the project needs CMake @ or later
    fix: install a later cmake, as with pip install -U cmake
    source: &cmake the messages of CMake 3.25 and 4.0
  - kind: cmake-version
    errors: ["*Compatibility with CMake < 3.5 has been removed*"]
    cause: the project, or a library that it carries, asks for a CMake so old that CMake 4 refuses it
    fix: set CMAKE_POLICY_VERSION_MINIMUM=3.5, or install 'cmake<4'
    source: *cmake
  - kind: incomplete-toolchain
    errors: ["*is not able to compile a simple test program*"]
    yields: true
    cause: the compiler that CMake found cannot build even a test program
    command: eval "$(extbuild env)"
    fix: set CC, CXX and CUDACXX to compilers that work; CMake prints their own error below that line
    source: *cmake
  - kind: cmake-torch
    errors: ['*a package configuration file provided by "Torch"*']
    with: ["*CMake Error*"]
    cause: CMake was not told where torch is
    command: eval "$(extbuild env)"
    fix: add the folder that torch.utils.cmake_prefix_path names to CMAKE_PREFIX_PATH
    source: *cmake
  - kind: no-nvcc
    errors: ["*Caffe2 version uses CUDA but I cannot find the CUDA*"]
    cause: this torch is built for CUDA, and its CMake package found no toolkit
    command: eval "$(extbuild env)"
    fix: install the CUDA toolkit of torch's version, and set CUDA_HOME and CUDACXX
    source: torch's Caffe2Config.cmake
  - kind: cmake-cuda
    errors: ["*Failed to detect a default CUDA architecture*", "*CMAKE_CUDA_ARCHITECTURES must be non-empty if set*",
             "*CUDA_ARCHITECTURES is empty for target*"]
    with: ["*CUDA compiler identification is unknown*"]
    yields: true
    cause: CMake found no nvcc that works; none is on PATH, or it does not accept the host compiler
    command: eval "$(extbuild env)"
    fix: set CUDACXX to nvcc's path, and CUDAHOSTCXX to a g++ that it accepts
    source: NVlabs/instant-ngp#1044
  - kind: cmake-cuda
    errors: ["*Failed to detect a default CUDA architecture*", "*CMAKE_CUDA_ARCHITECTURES must be non-empty if set*"]
    last_resort: true
    cause: CMake has no GPU to build for; it found no working nvcc to ask for one, or the project set an empty list
    command: eval "$(extbuild env)"
    fix: set CUDACXX to nvcc's path, and CUDAARCHS to your GPU's number, such as 90; then delete the build folder
    source: CMakeDetermineCUDACompiler.cmake
  - kind: torch-architecture
    errors: ["*Unknown CUDA Architecture Name @ in CUDA_SELECT_NVCC_ARCH_FLAGS*"]
    cause: the CMake files that choose the GPUs do not know the architecture @
    fix: set TORCH_CUDA_ARCH_LIST to one that they know, with +PTX; or upgrade torch
    source: pytorch/pytorch#925
  - kind: cuda-api
    errors: ["*CMake Error*Failed to find nvToolsExt*", "*CUDA::nvToolsExt*but the target was not found*"]
    cause: this torch's CMake package wants libnvToolsExt, which this CUDA toolkit lacks
    fix: install the toolkit's nvtx package, or upgrade torch
    source: torch's cuda.cmake
  - kind: stale-build
    errors: ["*CMakeCache.txt directory*is different than the directory*", "*Does not match the generator used previously*"]
    cause: the build folder is left from a build in another place, or with another generator
    fix: delete the build folder
    source: *cmake
  - kind: download
    errors: ["*urlopen error*", "*fatal: unable to access '*"]
    with: ["*setup.py*", "*Guessing wheel URL*", "*CMake Error*", "*git clone*"]
    yields: true
    cause: the build tried to download something, and could not
    fix: check the network and the proxy
    source: the messages of urllib and git

  # The C library gives a signal's name in the user's language. These are its words for "Killed".
  - kind: memory
    errors: ["*已杀死*cc1*", "*強制終了*cc1*", "*죽었음*cc1*", "*Getötet*cc1*", "*Убито*cc1*", "*Processus arrêté*cc1*",
             "*Terminado (killed)*cc1*", "*Ucciso*cc1*", "*Morto*cc1*"]
    cause: the compiler was killed; the machine probably ran out of memory
    fix: give the build more memory or fewer architectures, or pip a lower MAX_JOBS
    source: the translations of glibc
  - kind: no-object
    errors: ["*++: error: *.o: No such file*", "*ld: cannot find *.o: No such file*"]
    unless: ["*FAILED: *"]
    last_resort: true
    cause: an object file was never made, and no compile is shown to fail; that happens once -v is changed to --version in torch's cpp_extension.py
    command: *build
    fix: undo that edit, or reinstall torch; the build then shows the real error
    source: pytorch/pytorch#110431
  - kind: flags-without-cxx
    errors: ["*extra_postargs?'cxx'?*KeyError: 'cxx'*", "*cflags?'cxx'?*KeyError: 'cxx'*"]
    cause: setup.py gives extra_compile_args as a dict with no 'cxx' key, which this torch expects
    command: *build
    fix: "add 'cxx': [] to that dict"
    source: *builder
  - kind: flags-without-builder
    errors: ['*TypeError: can only concatenate list (not "dict") to list*', "*unknown file type '.cu'*",
             "*Don't know how to compile *.cu to *"]
    only_in_builds: true
    cause: the extension is built by setuptools' own build_ext, which knows neither .cu files nor flags for nvcc
    fix: "give setup() cmdclass={'build_ext': BuildExtension}"
    source: *builder
  - kind: nvcc-too-old
    errors: ["*nvcc fatal*Value 'c++@' is not defined for option 'std'*"]
    cause: this nvcc is too old for C++@, which torch or the project asks for
    command: *build
    fix: point CUDA_HOME at the toolkit of torch's CUDA version
    source: *nvcc
  - kind: nvcc-too-old
    names: [__syncwarp, __activemask, __shfl_sync, __shfl_up_sync, __shfl_down_sync, __shfl_xor_sync, __ballot_sync]
    with: ['*identifier "__*" is undefined*']
    cause: "@ came with CUDA 9, so the nvcc that was found is older than that"
    command: *build
    fix: point CUDA_HOME at the toolkit of torch's CUDA version
    source: NVIDIA/flownet2-pytorch#158
  - kind: nvcc-option
    errors: ["*nvcc fatal*Unknown option '@'*"]
    cause: nvcc does not know @; it is an older nvcc than the project or torch expects, or that is a flag for the host compiler
    fix: point CUDA_HOME at the toolkit of torch's CUDA version, or put -Xcompiler before that flag
    source: *nvcc
  - kind: odd-path
    errors: ["*nvcc fatal*A single input file is required for a non-link phase*"]
    cause: nvcc took part of its command for a second file; a path has a space in it, or a flag's value stands apart
    command: *build
    fix: move the project and its environment to paths without spaces, and check its nvcc flags
    source: *nvcc
  - kind: cpu-torch
    names: [c10/cuda/impl/cuda_cmake_macros.h, ATen/cuda/CUDAConfig.h]
    errors: ["*cannot find -lc10_cuda*", "*cannot find -ltorch_cuda*", "*cannot open input file 'c10_cuda.lib'*",
             "*cannot open input file 'torch_cuda*.lib'*", "*AssertionError: Torch not compiled with CUDA enabled*"]
    cause: this torch is a build without CUDA
    fix: install a torch that was built for CUDA
    source: torch's wheels
  - kind: toolkit-too-old
    errors: ["*Error: *is only supported on CUDA @ and above*", "*Error: CUDA @ or higher is required*"]
    cause: the project needs CUDA @ or later, and the nvcc that was found is older
    command: *build
    fix: point CUDA_HOME at a newer toolkit; torch has to be built for the same major version
    source: the setup.py of flash-attn and of mamba-ssm
  - kind: missing-helper
    errors: ["*No module named 'packaging'*", "*No module named 'wheel'*", "*No module named 'psutil'*", "*No module named 'Cython'*",
             "*invalid command 'bdist_wheel'*", "*setup.py*Error: No module named 'numpy'*",
             "*<string>*Error: No module named 'numpy'*"]
    only_in_builds: true
    cause: setup.py needs a helper package that it does not declare, or that --no-build-isolation did not install
    command: *build
    fix: install packaging, wheel, psutil, numpy or Cython, whichever the line names, and add --no-build-isolation
    source: toolchains/setup-helpers.yaml
  - kind: torch-ffi
    errors: ["*torch.utils.ffi is deprecated*", "*No module named 'torch.utils.ffi'*"]
    cause: the project is written for torch.utils.ffi, which torch 1.0 removed
    fix: take a release or a fork that uses C++ extensions
    source: torch/utils/ffi in torch 1.4
  - kind: conda-linker
    errors: ["*compiler_compat/ld: cannot find /lib64/*", "*compiler_compat/ld: cannot find -lpthread*",
             "*compiler_compat/ld: cannot find -l[cm]", "*compiler_compat/ld: cannot find -l[cm][: ]*",
             "*compiler_compat/ld: cannot find crt?.o*", "*compiler_compat/ld*undefined reference to*GLIBC*",
             "*compiler_compat/ld*file format not recognized*", "*compiler_compat/ld*unable to initialize decompress status*"]
    unless: ["*libcufile.so: undefined reference*"]
    cause: Python's flags make g++ use conda's own linker, in compiler_compat, which does not suit this system's libraries
    fix: rename compiler_compat/ld in the environment, so that the system's is used
    source: the LDSHARED of conda's Python
  - kind: windows
    errors: ["*Microsoft Visual C++ 14.0*is required*", "*Cannot find compiler 'cl.exe' in PATH*", "*Command '?'where', 'cl'?' returned non-zero*",
             "*Could not locate a supported Microsoft Visual C++ installation*", "*Could not find MSVC*",
             "*error: command 'cl.exe' failed: None*", "*error: command 'cl.exe' failed: No such file*",
             "*'cl' is not recognized as an internal*", "*'cl.exe' is not recognized as an internal*"]
    cause: Microsoft's C++ compiler is not installed, or not on PATH
    fix: install Visual Studio's C++ build tools, and build from its x64 prompt; or use WSL, where extbuild runs too
    source: *builder
  - kind: windows
    errors: ["*unsupported Microsoft Visual Studio version*", "*STL1002: Unexpected compiler version*"]
    cause: this Visual Studio and this CUDA toolkit do not support each other
    fix: use a toolkit and a Visual Studio of the same age; or use WSL, where extbuild runs too
    source: CUDA's host_config.h
  - kind: windows
    errors: ["*error C1083: *: '': Invalid argument*"]
    cause: Microsoft's compiler cannot create its output file; most often the path is over 260 characters, since the build folder repeats the source's path
    fix: move the project to a short path; or use WSL, where extbuild runs too
    source: Microsoft's page on the error C1083
  - kind: windows
    errors: ["*AttributeError: 'NoneType' object has no attribute 'split'*"]
    with: ["*-Wstrict-prototypes*"]
    unless: ["*torch.version.cuda*"]
    cause: setup.py edits the gcc flags that Python was built with, and this Python has none, as on Windows
    fix: delete those lines of setup.py; or use WSL, where extbuild runs too
    source: _init_non_posix in Python's sysconfig
  - kind: windows
    errors: ["*LNK1104: cannot open file 'python3*.lib'*"]
    cause: the linker does not find Python's own library, as in a venv, which has no libs folder
    fix: add the libs folder of the base Python to LIB
    source: XingangPan/DragGAN#90
  - kind: windows
    errors: ["*Error checking compiler version for cl: ?WinError 2?*"]
    yields: true
    cause: Microsoft's C++ compiler is not installed, or not on PATH
    fix: install Visual Studio's C++ build tools, and build from its x64 prompt; or use WSL, where extbuild runs too
    source: *builder
  - kind: windows
    errors: ["*CreateProcess failed: The system cannot find the file specified*"]
    with: ["*cl /showIncludes*"]
    cause: Ninja cannot start Microsoft's C++ compiler, which is not installed, or not on PATH
    fix: install Visual Studio's C++ build tools, and build from its x64 prompt; or use WSL, where extbuild runs too
    source: graphdeco-inria/gaussian-splatting#1019
  - kind: windows
    errors: ["*MSVC*include*): error: *"]
    unless: ["*: error: calling a*", "*is undefined in device code*", "*static assertion failed*"]
    last_resort: true
    cause: nvcc fails inside the headers of Microsoft's C++ library; most often it is older than this Visual Studio
    fix: use a toolkit and a Visual Studio of the same age; or use WSL, where extbuild runs too
    source: ashawkey/torch-ngp#47
  - kind: windows
    errors: ["*VC environment is activated but DISTUTILS_USE_SDK is not set*"]
    cause: torch's builder refuses to run in Visual Studio's prompt unless distutils is told to use that prompt's compiler
    fix: run set DISTUTILS_USE_SDK=1 in that prompt
    source: *builder
  - kind: windows
    errors: ["*error C1083: Cannot open include file: '@'*"]
    with: ["*: 'crtdbg.h'*", "*: 'corecrt.h'*", "*: 'io.h'*", "*: 'basetsd.h'*", "*: 'stddef.h'*", "*: 'stdio.h'*", "*: 'assert.h'*", "*: '[Ww]indows.h'*"]
    cause: "@ is part of the Windows SDK, which is not installed, or whose folders are not in INCLUDE"
    fix: add the Windows SDK in Visual Studio's installer, and build from its x64 prompt
    source: SociallyIneptWeeb/AICoverGen#120
  - kind: windows
    errors: ["*asm operand type size(8) does not match type/size implied by constraint 'r'*"]
    with: ["*Program Files*"]
    cause: nvcc was given Microsoft's 32-bit compiler
    fix: build from Visual Studio's x64 prompt, not from its Developer or x86 one
    source: NVlabs/tiny-cuda-nn#195
  - kind: windows
    errors: ["*unable to create file *: Filename too long*", "*The filename or extension is too long*"]
    cause: a path is over the 260 characters that Windows allows by default
    fix: run git config --global core.longpaths true, turn on long paths in Windows, and use a short folder
    source: facebookresearch/xformers#605
  - kind: windows
    errors: ["*dispatch_segmented_sort.cuh(*): error: invalid combination of type specifiers*",
             "*CUDACachingAllocator.h(*): error: invalid combination of type specifiers*"]
    cause: the Windows SDK defines a macro named small, and this header has a variable of that name
    fix: use another release of the library that has the header, or give nvcc -DWIN32_LEAN_AND_MEAN
    source: facebookresearch/pytorch3d#1888
  - kind: windows
    errors: ["*torch*include*): error: member *may not be initialized*", "*torch*include*): error C2872: 'std': ambiguous symbol*",
             "*torch*include*): error: a member with an in-class initializer must be const*", "*torch*include*): fatal error C1021*"]
    cause: a header of this release of torch does not compile with Microsoft's compiler, or with nvcc in front of it
    fix: use another release of torch; in a .cu file, include torch/types.h in place of torch/extension.h; or use WSL, where extbuild runs too
    source: pytorch/extension-cpp#128
  - kind: windows
    errors: ["*error C2975: *expected compile-time constant expression*"]
    last_resort: true
    cause: Microsoft's compiler does not take that value for a constant, as when a lambda has captured a constexpr variable; the code was written for gcc
    fix: declare the variable static constexpr; or use WSL, where extbuild runs too
    source: state-spaces/mamba#12
  - kind: windows
    errors: ["*cutlass*error C2039: '*_v': is not a member of 'cutlass::platform'*"]
    cause: Microsoft's compiler reports C++98 in __cplusplus, so CUTLASS leaves out its parts for C++17
    fix: give the compiler /Zc:__cplusplus, and nvcc -Xcompiler /Zc:__cplusplus
    source: Dao-AILab/flash-attention#2288
  - kind: undefined-symbol
    errors: ["*error LNK2001: unresolved external symbol*", "*error LNK2019: unresolved external symbol*"]
    last_resort: true
    cause: nothing in the link defines that symbol; its source file or library was left out, or on Windows that library does not export it
    fix: add the file to the sources, or the library, such as cublas.lib, to the link; or use WSL, where extbuild runs too
    source: turboderp/exllama#36
  - kind: missing-library
    errors: ["*error LNK1181: cannot open input file '@.lib'*", "*error LNK1104: cannot open file '@.lib'*"]
    last_resort: true
    cause: the linker cannot find @.lib; it is not installed, or that library exists only for Linux
    fix: add its folder to LIB, or leave out the op that needs it; or use WSL, where extbuild runs too
    source: deepspeedai/DeepSpeed#3145
  - kind: windows
    errors: ["*running build_ext*error: ?WinError 2?*"]
    cause: a program that the build starts with, nvcc or Microsoft's compiler, is not where it is looked for
    fix: set CUDA_HOME to a toolkit that has nvcc, and build from Visual Studio's x64 prompt; or use WSL, where extbuild runs too
    source: *builder

  - kind: build-failed
    errors:
      - "*Command '?'ninja', '-v'*returned non-zero exit status*"
      - "*Error: Error compiling objects for extension*"
      - "*Error: Error building extension*"
      - "*error: command '*' failed with exit*"
      - "*Command '?'cmake',*returned non-zero exit status*"
    follow_up: true
    cause: a step of the build failed, and this only reports it; Ninja is not at fault
    fix: read the first line with 'error' after 'FAILED:', with pip -v if there is none; do not change -v to --version in torch
    source: pytorch/pytorch#110431
