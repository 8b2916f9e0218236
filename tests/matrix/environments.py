"""The matrix: a torch, and the nvcc and g++ that its user's variables point at."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Environment:
    name: str
    torch: tuple  # pip requirements, or conda specs
    nvcc: str
    gcc: int
    conda: bool = False
    nvcc_from_wheels: bool = False
    offline_wants: str = ""  # what --offline must refuse for, before anything is fetched


def wheel(version, nvcc, gcc, **more):
    # torch's builder needs pkg_resources before 2.3, and its NumPy bridge needs NumPy 1.
    old = tuple(map(int, version.split("."))) < (2, 3)
    helpers = ("setuptools<70", "numpy<2") if old else ("setuptools", "numpy")
    return Environment(f"pip-{version}", (f"torch=={version}", *helpers), nvcc, gcc, **more)


def conda(version, specs, nvcc, gcc):
    return Environment(f"conda-{version}", tuple(specs.split()), nvcc, gcc, conda=True)


ENVIRONMENTS = [
    wheel("2.1.2", nvcc="12.1", gcc=13),
    wheel("2.2.2", nvcc="12.0", gcc=9),
    wheel("2.4.1", nvcc="12.2", gcc=14),
    wheel("2.5.1", nvcc="12.4", gcc=13),
    wheel("2.6.0", nvcc="12.6", gcc=10),
    wheel("2.8.0", nvcc="13.0", gcc=12, offline_wants="cuda-12.8"),
    wheel("2.9.1", nvcc="12.8", gcc=14),
    wheel("2.11.0", nvcc="13.3", gcc=11, nvcc_from_wheels=True),
    wheel("2.14.1", nvcc="13.1", gcc=9),
    wheel("2.16.0", nvcc="13.2", gcc=15),
    conda(
        "2.3.1",
        "python=3.10 pytorch[version=2.3.1.*,build=cuda120*] cuda-version=12.1"
        " setuptools<70 numpy<2",
        nvcc="12.1",
        gcc=12,
    ),
    conda(
        "2.10.0",
        "pytorch[version=2.10.0.*,build=cuda129*] cuda-version=12.9 cuda-nvcc-impl cuda-cudart-dev",
        nvcc="13.0",
        gcc=12,
    ),
]
