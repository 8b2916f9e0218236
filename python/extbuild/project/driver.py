"""Shows the targets to a build that loads NVIDIA's libraries with ctypes.

The driver and NVML are extbuild's own library, which is first on the library path. CUDA's runtime
accepts no driver but NVIDIA's, so its few questions are passed to that library from here.
"""

import os
import re
import sys
from typing import Any, Dict

SUCCESS = 0
# In cudaDeviceProp of CUDA 10 to 13, the name comes first and the capability's two ints lie here.
NAME_BYTES, CAPABILITY_OFFSET = 256, 360


def runtime_functions(ctypes: Any) -> Dict[str, Any]:
    driver = ctypes.CDLL("libcuda.so.1")
    number, address = ctypes.c_int, ctypes.c_void_p

    def properties(out: int, index: int) -> int:
        driver.cuDeviceGetName(address(out), NAME_BYTES, index)
        major, minor = address(out + CAPABILITY_OFFSET), address(out + CAPABILITY_OFFSET + 4)
        return int(driver.cuDeviceComputeCapability(major, minor, index))

    get_properties = ctypes.CFUNCTYPE(number, address, number)(properties)
    return {
        "cudaGetDeviceCount": driver.cuDeviceGetCount,
        "cudaDeviceGetAttribute": driver.cuDeviceGetAttribute,
        "cudaGetDeviceProperties": get_properties,
        "cudaGetDeviceProperties_v2": get_properties,
        "cudaSetDevice": ctypes.CFUNCTYPE(number, number)(lambda index: SUCCESS),
        "cudaGetDevice": ctypes.CFUNCTYPE(number, address)(
            lambda out: driver.cuDeviceGet(address(out), 0)
        ),
    }


def is_torchs_own_call() -> bool:
    """torch is shown the targets higher up, and needs the real runtime down here."""
    frame: Any = sys._getframe(2)
    while frame.f_back and re.match(r"ctypes|extbuild", frame.f_globals.get("__name__", "")):
        frame = frame.f_back
    return bool(re.match(r"torch\b", frame.f_globals.get("__name__", "")))


def show_to_ctypes(ctypes: Any) -> None:
    load = ctypes.CDLL.__init__

    def load_showing(library: Any, name: Any, *args: Any, **kwargs: Any) -> None:
        driver = re.match(r"lib(cuda|nvidia-ml)\.so", os.path.basename(str(name)))
        if driver:  # a whole path would lead past the library path
            load(library, driver.group() + ".1", *args, **kwargs)
            return
        if not os.path.basename(str(name)).startswith("libcudart.so") or is_torchs_own_call():
            load(library, name, *args, **kwargs)
            return

        try:
            load(library, name, *args, **kwargs)
        except OSError:  # there is no runtime by that name, so the object stands for the program
            load(library, None)
        vars(library).update(runtime_functions(ctypes))

    ctypes.CDLL.__init__ = load_showing


def show_to_find_library(util: Any) -> None:
    find = util.find_library
    drivers = {"cuda": "libcuda.so.1", "nvidia-ml": "libnvidia-ml.so.1"}
    util.find_library = lambda name: drivers.get(name) or find(name)
