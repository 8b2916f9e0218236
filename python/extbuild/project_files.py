"""What a project's files tell without running any of them."""

import codecs
import os
import re

USUAL_BACKEND = "setuptools.build_meta"
OUR_BACKEND = "extbuild.backend"
CODE = (".c", ".cc", ".cpp", ".cxx", ".cu", ".cuh", ".h", ".hpp")
MOST_FILES_READ = 5000


def text_of(*path: str) -> str:
    try:
        with open(os.path.join(*path), "rb") as file:
            content = file.read()
    except OSError:
        return ""
    from_powershell = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = content.decode("utf-16" if from_powershell else "utf-8-sig", "replace")
    return text.replace("\r\n", "\n")


def nearest_folder_with(name: str, start: str) -> str:
    """That is `start` or a folder above it; "" if there is none."""
    folder = os.path.abspath(start)
    while not os.path.exists(os.path.join(folder, name)):
        if folder == os.path.dirname(folder):
            return ""
        folder = os.path.dirname(folder)
    return folder


def backend_of(folder: str) -> str:
    pattern = r"""(?m)^\s*build-backend\s*=\s*["']([\w.:]+)"""
    named = re.search(pattern, text_of(folder, "pyproject.toml"))
    return named.group(1) if named else USUAL_BACKEND


def name_of(folder: str) -> str:
    """As far as it shows without running anything."""
    patterns = {
        "PKG-INFO": r"(?m)^Name: *(\S+)",
        "pyproject.toml": r"""(?ms)^\[project\].*?^name\s*=\s*["']([\w.-]+)""",
        "extbuild.yaml": r"""(?m)^name: *["']?([\w.-]+)""",
        "setup.py": r"""(?s)\bsetup\(\s*name\s*=\s*["']([\w.-]+)""",
    }
    found = (re.search(pattern, text_of(folder, file)) for file, pattern in patterns.items())
    return next(
        (each.group(1) for each in found if each), os.path.basename(os.path.abspath(folder))
    )


def includes_torch(folder: str) -> bool:
    count = 0
    for here, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if name[0] != "." and "pyvenv.cfg" not in files]
        for name in filter(lambda name: name.endswith(CODE), files):
            count += 1
            if re.search(r'#\s*include\s*[<"](torch|ATen|c10)/', text_of(here, name)):
                return True
        if count > MOST_FILES_READ:
            break
    return False


def compiles_against_torch(folder: str) -> bool:
    script = text_of(folder, "setup.py")
    if os.path.exists(os.path.join(folder, "extbuild.yaml")):
        return True
    if re.search(r"(?m)^\s*(import|from)\s+torch\b|cpp_extension", script):
        return True
    builds = "ext_modules" in script or re.search("scikit|meson|cmake", backend_of(folder))
    return bool(builds) and includes_torch(folder)
