"""Shows the targets to a build that loads CUDA's driver, its runtime or NVML with ctypes."""

import os
import re
import sys
from typing import Any, Callable, Dict, List

LIBRARIES = r"lib(cuda|cudart|nvidia-ml)\.so"
SUCCESS, INVALID_DEVICE = 0, 101
# CUdevice_attribute and cudaDeviceAttr agree on these.
MAJOR, MINOR = 75, 76
# In cudaDeviceProp of CUDA 10 to 13, the name comes first and these two ints lie here.
CAPABILITY_OFFSET = 360


class Answers:
    """Each method takes the C function's arguments as plain numbers, and returns its status."""

    def __init__(self, ctypes: Any, shown: List[str], asked: Callable[[int], None]) -> None:
        self.ctypes, self.shown, self.asked = ctypes, shown, asked

    def put(self, address: int, value: int) -> int:
        self.ctypes.c_int.from_address(address).value = value
        return SUCCESS

    def succeed(self) -> int:
        return SUCCESS

    def count(self, out: int) -> int:
        self.asked(-1)
        return self.put(out, len(self.shown))

    def current(self, out: int) -> int:
        return self.put(out, 0)

    def device(self, out: int, index: int) -> int:
        return self.put(out, index) if 0 <= index < len(self.shown) else INVALID_DEVICE

    def capability(self, major: int, minor: int, index: int) -> int:
        if not 0 <= index < len(self.shown):
            return INVALID_DEVICE
        self.asked(index)
        self.put(major, int(self.shown[index]) // 10)
        return self.put(minor, int(self.shown[index]) % 10)

    def attribute(self, out: int, which: int, index: int) -> int:
        other = self.ctypes.c_int()
        if which == MAJOR:
            return self.capability(out, self.ctypes.addressof(other), index)
        if which == MINOR:
            return self.capability(self.ctypes.addressof(other), out, index)
        return INVALID_DEVICE

    def name(self, out: int, size: int, index: int) -> int:
        if not 0 <= index < len(self.shown):
            return INVALID_DEVICE
        text = f"NVIDIA sm_{self.shown[index]}".encode()[: size - 1] + b"\0"
        self.ctypes.memmove(out, text, len(text))
        return SUCCESS

    def properties(self, out: int, index: int) -> int:
        self.name(out, 256, index)
        return self.capability(out + CAPABILITY_OFFSET, out + CAPABILITY_OFFSET + 4, index)

    def nvml_handle(self, index: int, out: int) -> int:
        """A handle must not be null, so it is the index plus one."""
        self.ctypes.c_void_p.from_address(out).value = index + 1
        return SUCCESS

    def nvml_capability(self, handle: int, major: int, minor: int) -> int:
        return self.capability(major, minor, handle - 1)

    def functions(self) -> Dict[str, Any]:
        number, address = self.ctypes.c_int, self.ctypes.c_void_p
        table: List[Any] = [
            ("cuInit cudaSetDevice nvmlInit nvmlShutdown", self.succeed),
            ("cuDeviceGetCount cudaGetDeviceCount nvmlDeviceGetCount", self.count, address),
            ("cudaGetDevice", self.current, address),
            ("cuDeviceGet", self.device, address, number),
            ("cuDeviceComputeCapability", self.capability, address, address, number),
            (
                "cuDeviceGetAttribute cudaDeviceGetAttribute",
                self.attribute,
                address,
                number,
                number,
            ),
            ("cuDeviceGetName", self.name, address, number, number),
            ("cudaGetDeviceProperties", self.properties, address, number),
            ("nvmlDeviceGetHandleByIndex", self.nvml_handle, number, address),
            ("nvmlDeviceGetCudaComputeCapability", self.nvml_capability, number, address, address),
        ]
        return {
            name + version: self.ctypes.CFUNCTYPE(number, *parameters)(answer)
            for names, answer, *parameters in table
            for name in names.split()
            for version in ("", "_v2")
        }


def is_librarys_own_call() -> bool:
    """torch and pynvml are shown the targets higher up, and need the real thing down here."""
    frame: Any = sys._getframe(2)
    while frame.f_back and re.match(r"ctypes|extbuild", frame.f_globals.get("__name__", "")):
        frame = frame.f_back
    return bool(re.match(r"(torch|pynvml)\b", frame.f_globals.get("__name__", "")))


def show_to_ctypes(ctypes: Any, shown: List[str], asked: Callable[[int], None]) -> None:
    load = ctypes.CDLL.__init__

    def load_showing(library: Any, name: Any, *args: Any, **kwargs: Any) -> None:
        is_nvidias = re.match(LIBRARIES, os.path.basename(str(name)))
        if not is_nvidias or is_librarys_own_call():
            load(library, name, *args, **kwargs)
            return

        try:
            load(library, name, *args, **kwargs)
        except OSError:  # there is no driver here, so the object stands for the program itself
            load(library, None)
        vars(library).update(Answers(ctypes, shown, asked).functions())

    ctypes.CDLL.__init__ = load_showing


def show_to_find_library(util: Any) -> None:
    find = util.find_library
    drivers = {"cuda": "libcuda.so.1", "nvidia-ml": "libnvidia-ml.so.1"}
    util.find_library = lambda name: drivers.get(name) or find(name)
