"""The names that a setup.py uses, with a plain builder for a project's own build."""

import os
import re
import shlex
import shutil
import subprocess
import sysconfig

import setuptools
from setuptools.command.build_ext import build_ext

__all__ = ["BuildExtension", "CUDAExtension", "CppExtension", "include_paths", "library_paths"]

TORCH = os.path.dirname(os.path.dirname(__file__))


def find_cuda_home():
    named = os.environ.get("CUDA_HOME") or os.environ.get("CUDA_PATH")
    nvcc = shutil.which("nvcc")
    return named or (nvcc and os.path.dirname(os.path.dirname(nvcc)))


CUDA_HOME = find_cuda_home()
ROCM_HOME = None


def include_paths(device_type="cpu"):
    own = [f"{TORCH}/include", f"{TORCH}/include/torch/csrc/api/include"]
    return own + [f"{CUDA_HOME}/include"] * (device_type == "cuda")


def library_paths(device_type="cpu"):
    return [f"{TORCH}/lib"] + [f"{CUDA_HOME}/lib64", f"{CUDA_HOME}/lib"] * (device_type == "cuda")


def make_extension(device_type, libraries, name, sources, options):
    additions = {
        "include_dirs": include_paths(device_type),
        "library_dirs": library_paths(device_type),
        "libraries": ["c10", "torch", "torch_cpu", "torch_python", *libraries],
    }
    for key, values in additions.items():
        options[key] = [*options.get(key, []), *values]
    return setuptools.Extension(name, sources, **{**options, "language": "c++"})


def CppExtension(name, sources, **options):
    return make_extension("cpu", [], name, sources, options)


def CUDAExtension(name, sources, dlink=False, **options):
    if dlink:
        options["extra_compile_args"]["nvcc_dlink"] = ["-dlink"]
    return make_extension("cuda", ["cudart", "c10_cuda", "torch_cuda"], name, sources, options)


def architecture_flags():
    for major, minor, ptx in re.findall(
        r"(\d+)\.(\d[af]?)(\+PTX)?", os.environ.get("TORCH_CUDA_ARCH_LIST", "")
    ):
        for kind in ["sm", "compute"] if ptx else ["sm"]:
            yield f"-gencode=arch=compute_{major}{minor},code={kind}_{major}{minor}"


def compile_command(source, given, pythons_flags):
    """`given` is an extension's extra_compile_args."""
    tool = "nvcc" if source.endswith(".cu") else "cxx"
    flags = list(given.get(tool, []) if isinstance(given, dict) else given or [])
    if not any(flag.startswith("-std=") for flag in flags):
        flags.append("-std=c++20")
    if tool == "cxx":
        return [*shlex.split(os.environ.get("CXX", "c++")), *pythons_flags, *flags]

    if not any("arch" in flag for flag in flags):
        flags += architecture_flags()
    if "CC" in os.environ:
        flags += ["-ccbin", os.environ["CC"]]
    nvcc = os.environ.get("PYTORCH_NVCC", f"{CUDA_HOME}/bin/nvcc")
    return [*shlex.split(nvcc), "--compiler-options", "-fPIC", *flags]


class BuildExtension(build_ext):
    no_python_abi_suffix = False
    use_ninja = True

    @classmethod
    def with_options(cls, **options):
        return type(cls.__name__, (cls,), options)

    def get_ext_filename(self, name):
        file = super().get_ext_filename(name)
        if self.no_python_abi_suffix:
            return file.replace(sysconfig.get_config_var("EXT_SUFFIX"), ".so")
        return file

    def build_extensions(self):
        def compile_one(output, source, _suffix, common, given, _preprocessor):
            command = compile_command(source, given, self.compiler.compiler_so[1:])
            command += [*common, source, "-o", output]
            if subprocess.call(command):
                raise RuntimeError("Error compiling objects for extension")

        for extension in self.extensions:
            extension.define_macros += [
                ("TORCH_API_INCLUDE_EXTENSION_H", None),
                ("TORCH_EXTENSION_NAME", extension.name.rpartition(".")[2]),
            ]
        self.compiler.src_extensions = [*self.compiler.src_extensions, ".cu"]
        self.compiler._compile = compile_one
        super().build_extensions()


def load(*_, **__):
    raise NotImplementedError("the stand-in for torch has no JIT: mark the test `real`")


load_inline = load
