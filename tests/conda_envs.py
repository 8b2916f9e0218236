"""Real tools and torches from conda-forge, for the tests, the matrix and the failure logs."""

import asyncio
import fcntl
import os
import re
import shutil
import sys

import rattler

SUBDIR = str(rattler.Platform.current())
OLD_TORCH = (
    "python={}.{}".format(*sys.version_info),
    "pytorch[version=2.1.2.*,build=cpu_generic*]",
    "libblas[build=*openblas]",
    "numpy<2",
    "setuptools<70",
)


def conda_install(folder, specs):
    async def install():
        machine = [each.into_generic() for each in rattler.VirtualPackage.detect()]
        machine = [each for each in machine if each.name.normalized != "__cuda"]
        driver = rattler.GenericVirtualPackage(
            rattler.PackageName("__cuda"), rattler.Version("13.9"), rattler.BuildString("0")
        )
        channel = os.environ.get("EXTBUILD_CONDA_CHANNEL", "conda-forge")
        gateway = rattler.Gateway(cache_dir=folder.with_name("index"))
        records = await rattler.solve(
            [channel], list(specs), gateway=gateway, virtual_packages=[*machine, driver]
        )
        await rattler.install(
            records, folder, cache_dir=folder.with_name("packages"), show_progress=False
        )

    asyncio.run(install())
    return folder


def kept_environment(home, *specs):
    """Made once below `home`, whichever process comes first."""
    folder = home / "conda" / re.sub(r"[^\w.]+", "-", " ".join(specs))[:60]
    folder.parent.mkdir(parents=True, exist_ok=True)
    with folder.with_name("lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "complete").exists():
            shutil.rmtree(folder, ignore_errors=True)
            conda_install(folder, specs).joinpath("complete").touch()
    return folder
