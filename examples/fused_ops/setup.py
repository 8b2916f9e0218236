"""The same package as extbuild.yaml describes, in the style of projects that have no recipe."""

import sys

from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CppExtension, CUDAExtension

modules = [
    CppExtension(
        "fused_ops._cpu",
        ["csrc/cpu_adam.cpp"],
        extra_compile_args=["-O3", "-march=native", "-fopenmp"],
        extra_link_args=["-fopenmp"],
    )
]

if "--cuda_ext" in sys.argv:
    sys.argv.remove("--cuda_ext")
    modules.append(
        CUDAExtension(
            "fused_ops._cuda",
            ["csrc/bindings.cpp", "csrc/fused_adam.cu", "csrc/layer_norm.cu"],
            extra_compile_args={"cxx": [], "nvcc": ["-O3"]},
        )
    )

setup(
    name="fused-ops",
    version="0.1.0",
    description="A fused LayerNorm, a fused Adam and a SIMD Adam for the CPU",
    packages=["fused_ops"],
    install_requires=["torch"],
    entry_points={"console_scripts": ["fused-ops-check = fused_ops.check:main"]},
    ext_modules=modules,
    cmdclass={"build_ext": BuildExtension},
)
