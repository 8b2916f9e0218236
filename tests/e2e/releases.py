"""Small extensions, and an index of their releases on loopback."""

import hashlib
import tarfile

from support import STAND_IN_SITE, module_source, setup_project, write_tree, write_wheel

SWITCHED = """
    fast = "--fast_ext" in sys.argv
    if fast:
        sys.argv.remove("--fast_ext")
    modules = [CppExtension({name!r}, ["tiny.cpp"], define_macros=[("FAST", str(int(fast)))])]
    extra.update(name={name!r}, version={version!r}, install_requires={requires!r})
    extra.update(extras_require={{"more": ["spare"]}})
"""
ISOLATED = '[build-system]\nrequires = ["setuptools"]\nbuild-backend = "setuptools.build_meta"\n'


def extension(folder, name, version="1.0", requires=(), value=1):
    """Its `value` is 100 more with --fast_ext."""
    body = SWITCHED.format(name=name, version=version, requires=list(requires))
    source = module_source(f"{value} + 100 * FAST").replace("tiny", name)
    project = setup_project(folder, body, {"tiny.cpp": source})
    (project / "kernel.cu").unlink()
    return project


class Index:
    def __init__(self, server, scratch):
        self.root, self.scratch = server.root, scratch
        self.env = {"PIP_INDEX_URL": server.url, "UV_DEFAULT_INDEX": server.url}
        self.env |= {"UV_CACHE_DIR": scratch / "uv", "PIP_CACHE_DIR": scratch / "pip"}
        self.env |= {"PIP_EXTRA_INDEX_URL": "", "PIP_CONFIG_FILE": "/dev/null"}

    def folder(self, name):
        (self.root / name).mkdir(exist_ok=True)
        return self.root / name

    def release(self, name, version, requires=(), edit=("", ""), **more):
        """`edit` is a text in its setup.py, and what to put in its place."""
        tree = extension(self.scratch / f"{name}-{version}", name, version, requires, **more)
        (tree / "setup.py").write_text((tree / "setup.py").read_text().replace(*edit))
        lines = "".join(f"Requires-Dist: {each}\n" for each in requires)
        lines += 'Provides-Extra: more\nRequires-Dist: spare; extra == "more"\n'
        metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{lines}"
        write_tree(tree, {"PKG-INFO": metadata, "pyproject.toml": ISOLATED})
        path = self.folder(name) / f"{tree.name}.tar.gz"
        with tarfile.open(path, "w:gz") as archive:
            archive.add(tree, tree.name)
        return hashlib.sha256(path.read_bytes()).hexdigest()

    def plain(self, name, version, requires=""):
        write_wheel(self.folder(name), name, version, requires)

    def lend_torch(self):
        write_wheel(self.folder("torch"), "torch", "2.14.1", files={"t.pth": str(STAND_IN_SITE)})


def values(venv, *names):
    shown = ", ".join(f"{name}.value" for name in names)
    return venv.evaluate(f"import torch, {', '.join(names)}; print({shown})")


def installed(venv):
    return sorted(path.name.split(".")[0] for path in venv.site.glob("[!p]*.dist-info"))
