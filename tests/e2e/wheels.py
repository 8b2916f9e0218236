"""Compiled modules for the wheels of other people, which extbuild has not built."""

import sysconfig

from support import module_source, run


def compiled_module(folder, name, value="1", prelude=""):
    """The bytes of a module whose `value` is that C++ expression."""
    source, module = folder / f"{name}.cpp", folder / f"{name}.so"
    source.write_text(module_source(value, prelude).replace("tiny", name))
    run("g++", "-shared", "-fPIC", f"-I{sysconfig.get_path('include')}", source, "-o", module)
    return module.read_bytes()
