"""Other releases of pip, uv and Python than those of the tools, kept between runs."""

import fcntl
import re
import shutil
import sys
import zipfile

from support import DEV_HOME, ROOT, run


def supported(tool, end):
    """`end` is "oldest" or "newest"."""
    listed = (ROOT / "toolchains/installers/versions.yaml").read_text()
    return re.search(rf'(?ms)^{tool}:.*?{end}: "([^"]+)"', listed).group(1)


def kept_release(name, version):
    """A folder with its wheel, and with what is in the wheel."""
    folder = DEV_HOME / "installers" / f"{name}-{version}"
    folder.parent.mkdir(exist_ok=True)
    with folder.with_name("lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "complete").exists():
            shutil.rmtree(folder, ignore_errors=True)
            download = ["download", "--no-deps", "--dest", folder, f"{name}=={version}"]
            run(sys.executable, "-m", "pip", *download)
            with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
                wheel.extractall(folder)
            run(sys.executable, "-m", "compileall", "-q", folder)
            for program in folder.glob("*.data/scripts/*"):
                program.chmod(0o755)
            (folder / "complete").touch()
    return folder


def wheel_of(name, version):
    return next(kept_release(name, version).glob("*.whl"))


def give_pip(venv, version):
    """In place of the one that it has. Returns the folder of its code."""
    for link in venv.site.glob("pip*"):
        link.unlink()
    for path in kept_release("pip", version).glob("pip*"):
        if path.is_dir():
            shutil.copytree(path, venv.site / path.name)
    return venv.site / "pip"


def use_uv(extbuild, version):
    """Puts it first on extbuild's PATH, and returns it."""
    program = next(kept_release("uv", version).glob("*.data/scripts/uv"))
    extbuild.env["PATH"] = f"{program.parent}:{extbuild.env['PATH']}"
    extbuild.env.pop("UV", None)
    return program
