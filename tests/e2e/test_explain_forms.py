"""explain reads the forms of the loader's, the installers' and the compilers' own errors."""

import os
import subprocess
import sys

import pytest
from test_explain_evidence import CMAKE, first_of, said

DLL = "ImportError: DLL load failed while importing "
NO_SPLIT = "AttributeError: 'NoneType' object has no attribute 'split'"
NO_MODULE = "ModuleNotFoundError: No module named "
NO_GPUS = CMAKE + "Failed to detect a default CUDA architecture.\n"
BUILTIN = '(7): error: identifier "__builtin_fold" is undefined'
DENIED = "PermissionError: [Errno 13] Permission denied: "
OWN_INIT = '  File "/work/fold/__init__.py", line 3, in <module>\n'
OTHER_CUDA = "RuntimeError: PyTorch and fold were compiled with different CUDA versions. "
NO_HEADER = "/a/k.cc:1:10: fatal error: fold.h: No such file or directory"
RELOADED = "No modifications detected for re-loaded extension module fold, skipping build step...\n"


@pytest.mark.parametrize(
    ("log", "words"),
    [
        ("OSError: /mnt/libfold.so.2: failed to map segment from shared object", "noexec"),
        ("ImportError: /a/libgomp.so.1: cannot allocate memory in static TLS block", "LD_PRELOAD"),
        (DLL + "fold_cuda: Das angegebene Modul wurde nicht gefunden.", "not load fold_cuda or"),
        (NO_MODULE + "'fold_ops'", "not-built"),
        (RELOADED + "ImportError: No module named 'fold'", "jit-failed"),
        ("ERROR: ops/fold is not a valid editable requirement. It should", "no folder ops/fold,"),
        ("error: could not create 'fold/_C.abi3.so': No such file or directory", "dotted name"),
        (NO_GPUS, "CUDAARCHS"),
        ("-- The CUDA compiler identification is unknown\n" + NO_GPUS, "CUDAHOSTCXX"),
        ("a.cpp : fatal error C1083: Datei nicht offen: '': Invalid argument", "260 characters"),
        ('  f for f in flags.split() if f != "-Wstrict-prototypes"\n' + NO_SPLIT, "gcc flags"),
        ("g++: fatal error: Getötet signal terminated program cc1plus", "out of memory"),
        ("g++: internal compiler error: 已杀死 (program cc1plus)", "out of memory"),
        ("a.cc:4:1: internal compiler error: Segmentation fault", "compiler-crash"),
        ("/usr/include/bits/stdio2.h" + BUILTIN, "nvcc-and-gcc-headers"),
        ("a.cc:2:9: error: variable-sized object may not be initialized", "std::vector"),
        ("ImportError: /env/fold_cuda.so: undefined symbol: fold_rows", "undefined-symbol"),
        ("ImportError: /env/ops.so: undefined symbol: PyFold_New", "other-python"),
        (
            "ERROR: fold-1-cp39-cp39-linux_x86_64.whl is not a supported wheel on this platform.",
            "cp tag",
        ),
        ("error: externally-managed-environment", "venv"),
        (DENIED + "'/tmp/torch_extensions/fold'", "may not use /tmp/torch_extensions/fold;"),
        ("running build_ext\nerror: option --fold_ext not recognized", "not know --fold_ext;"),
        (
            "error: Multiple top-level packages discovered in a flat-layout: ['a', 'b'].",
            "packages=[]",
        ),
        ("NotADirectoryError: [Errno 20] Not a directory: '/a/fold-1.egg/fold/k.cu'", "zipped"),
        ("a.cc:2:10: fatal error: filesystem: No such file or directory", "compiler-too-old"),
        ("a.h(2): fatal error C1083: Cannot open include file: 'corecrt.h': No", "Windows SDK"),
        ("a.cpp(8): fatal error C1083: 无法打开包括文件: “THC/THC.h”: No such file", "torch-api"),
        ("k.o : error LNK2019: unresolved external symbol fold_rows", "undefined-symbol"),
        ("LINK : fatal error LNK1181: cannot open input file 'fold.lib'", "find fold.lib;"),
        (CMAKE + "Could not find FOLD_LIB using the following names: fold", "for FOLD_LIB;"),
        (OWN_INIT + NO_MODULE + "'fold._rows'", "source folder"),
        (OWN_INIT + "AttributeError: 'NoneType' object has no attribute 'origin'", "not-built"),
        (OTHER_CUDA + "fold has CUDA version 0.0.", "cpu-only"),
        (OTHER_CUDA + "fold has CUDA version 11.8.", "cuda-runtime"),
        (NO_MODULE + "'fold.cuda.rows'", "not-built"),
        ("AttributeError: module 'fold._C' has no attribute 'rows'", "another version of the"),
        (
            "ninja: error: 'C:/\ufffd\ufffd/k.cu', needed by 'k.o', missing and no known rule",
            "ASCII",
        ),
        (
            "make[2]: *** No rule to make target '/a/libfold.so', needed by 'b.so'.",
            "by a whole path",
        ),
        ("g++ -Iinclude -c /a/k.cc -o /a/build/temp.x/k.o\n" + NO_HEADER, "relative -I"),
        ("g++ -I/a/include -c /a/k.cc -o /a/build/temp.x/k.o\n" + NO_HEADER, "--recursive"),
        (
            "setup.py, in read_text\nUnicodeDecodeError: 'gbk' codec can't decode byte 0xad",
            "UTF8=1",
        ),
        ("LINK : fatal error LNK1181: cannot open input file 'c10_cuda.lib'", "cpu-torch"),
        ("AttributeError: module 'torch' has no attribute '__version__'", "broken-torch"),
        ("AttributeError: module 'pkgutil' has no attribute 'ImpImporter'", "Python 3.12"),
        ("Command '['which', 'g++ -m64']' returned non-zero exit status 1.", "holds a flag"),
        ("Command '['which', 'g++']' returned non-zero exit status 1.", "is not installed"),
        ('ImportError: generic_type: type "Fold" is already registered!', "the class Fold;"),
        ("fold_cuda.rows(x)\nTypeError: rows(): incompatible function arguments.", "stale-build"),
        ("/a/libfold.so: file not recognized: file truncated", "damaged"),
        ('k.cu(4): error: identifier "__syncwarp" is undefined', "came with CUDA 9"),
        ("g++ -I/opt/cuda-12.1:/include -c k.cc\n" + NO_HEADER.replace("fold", "cuda"), "a colon"),
        (NO_HEADER.replace("fold", "/opt/fold"), "whole path"),
        ("ImportError: cannot import name 'fold_cuda'", "not-built"),
        ("a.cpp(9): error C3861: “AT_CHECK”: 找不到标识符", "torch-api"),
        ("/bin/sh: 1: /opt/cuda-12.1/bin/nvcc: not found\n" * 2, "no-nvcc"),
        ("/bin/sh: /opt/cuda/bin/nvcc: No such file or directory", "no-nvcc"),
        ("/bin/sh: 1: :/opt/cuda/bin/nvcc: not found", "cuda-home"),
        ("/bin/sh: 1: /opt/cuda-12.1:/bin/nvcc: not found", "cuda-home"),
        ("/bin/sh: /opt/cuda:/opt/cuda/bin/nvcc: No such file or directory", "cuda-home"),
        ("Command '['which', 'g++-11']' returned non-zero exit status 1.", "is not installed"),
    ],
)
def test_the_form_of_an_error_gives_its_cause(log, words):
    assert words in said(log)


@pytest.mark.parametrize(
    "log",
    [
        DLL + "_ssl: The specified module could not be found.",
        DLL + "fold_cuda: The paging file is too small for this operation to complete.",
        NO_MODULE + "'torch._fold_ops'",
        NO_MODULE + "'typing_extensions'",
        RELOADED,
        NO_SPLIT,
        "k.cu" + BUILTIN,
        NO_MODULE + "'numba.cuda.cudadrv'",
        DENIED + "'/data/weights.pt'",
        OWN_INIT + NO_MODULE + "'fold._version'",
        OWN_INIT.replace("/work/", "/env/site-packages/") + NO_MODULE + "'fold._rows'",
    ],
)
def test_a_like_form_with_another_cause_gets_no_answer(log):
    assert first_of(log) == {}


@pytest.mark.parametrize("content", ["", "a text in the place of a library\n" * 9])
def test_the_real_loader_refuses_a_damaged_module(tmp_path, content):
    (tmp_path / "fold.so").write_text(content)
    command = [sys.executable, "-c", "import fold"]
    environment = {**os.environ, "PYTHONPATH": str(tmp_path)}
    done = subprocess.run(command, capture_output=True, text=True, env=environment)
    assert first_of(done.stderr)["kind"] == "damaged"
