#!/usr/bin/env python3
"""Compares two builds of one package: files, requirements, kernels, and what each module binds.

Usage: PYTHON scripts/compare_wheels.py CUOBJDUMP A.whl B.whl
PYTHON is the interpreter that the wheels were built for. Exits with 1 if they differ.
"""

import collections
import hashlib
import importlib
import importlib.util
import multiprocessing
import re
import struct
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from typing import Counter, Iterator, List, Tuple

# nvcc puts a hash of the source's path into the names of file-local kernels.
PATH_HASH = re.compile(r"(_GLOBAL__N__|_INTERNAL_)[0-9a-f]{8}(_\d+_\w+?_cu_)[0-9a-f]{8}(_\d+)?")


def elf_sections(image: bytes) -> Iterator[Tuple[str, bytes]]:
    (table,) = struct.unpack_from("<Q", image, 0x28)
    entry_size, count, names_index = struct.unpack_from("<HHH", image, 0x3A)
    headers = [struct.unpack_from("<I20xQQ", image, table + i * entry_size) for i in range(count)]
    for name, offset, size in headers:
        start = headers[names_index][1] + name
        yield image[start : image.index(b"\0", start)].decode(), image[offset : offset + size]


def kernels(cuobjdump: str, module: Path) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([cuobjdump, "-xelf", "all", module], cwd=folder, capture_output=True)
        for cubin in Path(folder).iterdir():
            for section, code in elf_sections(cubin.read_bytes()):
                if section.startswith(".text."):
                    name = PATH_HASH.sub(r"\1\2", section[len(".text.") :])
                    yield f"{cubin.suffixes[-2]} {name} {hashlib.sha256(code).hexdigest()[:16]}"


def operator_schemas(path: Path) -> List[str]:
    torch = importlib.import_module("torch")
    before = set(map(str, torch._C._jit_get_all_schemas()))
    torch.ops.load_library(path)
    return sorted(set(map(str, torch._C._jit_get_all_schemas())) - before)


def bindings(path: Path) -> List[str]:
    """Each attribute with its docstring, which is where pybind11 writes the signature."""
    if b"PyInit_" not in path.read_bytes():
        return operator_schemas(path)
    spec = importlib.util.spec_from_file_location(path.name.partition(".")[0], path)
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    public = {name: value for name, value in vars(module).items() if not name.startswith("__")}
    return [
        f"{name} {value.__doc__ if callable(value) else value!r}" for name, value in public.items()
    ]


def bindings_apart(path: Path) -> List[str]:
    """Loads the module in another process, since two builds of it cannot share one."""
    with multiprocessing.get_context("fork").Pool(1) as pool:
        return pool.apply(bindings, [path])


def describe(cuobjdump: str, wheel: str) -> Counter[Tuple[str, str]]:
    items: Counter[Tuple[str, str]] = collections.Counter()
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder)
        for name in archive.namelist():
            items["files", name] += 1
            if name.endswith(".dist-info/METADATA"):
                listed = re.findall(r"(?m)^Requires-Dist: (.*)", archive.read(name).decode())
                items.update(("requirements", each) for each in listed)
            if not name.endswith(".so"):
                continue
            path = Path(folder, name)
            items.update(("bindings", f"{name} {each}") for each in bindings_apart(path))
            items.update(("kernels", f"{name} {each}") for each in kernels(cuobjdump, path))
    return items


def main(cuobjdump: str, first_wheel: str, second_wheel: str) -> int:
    importlib.import_module("torch")
    first, second = describe(cuobjdump, first_wheel), describe(cuobjdump, second_wheel)
    for wheel, only in ((first_wheel, first - second), (second_wheel, second - first)):
        for kind, item in sorted(only):
            print(f"only in {wheel}: {kind}: {item}")
    same = collections.Counter(kind for kind, _ in (first & second).elements())
    kinds = ("files", "requirements", "kernels", "bindings")
    print("the same:", ", ".join(f"{same[kind]} {kind}" for kind in kinds))
    return int(first != second)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 4 else __doc__)
