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


def conda_install(folder, specs, glibc=None):
    """`glibc` is that of the machines that it has to run on, if not this one's."""

    async def install():
        claimed = {"__cuda": "13.9", **({"__glibc": glibc} if glibc else {})}
        machine = [each.into_generic() for each in rattler.VirtualPackage.detect()]
        machine = [each for each in machine if each.name.normalized not in claimed] + [
            rattler.GenericVirtualPackage(
                rattler.PackageName(name), rattler.Version(version), rattler.BuildString("0")
            )
            for name, version in claimed.items()
        ]
        channel = os.environ.get("EXTBUILD_CONDA_CHANNEL", "conda-forge")
        gateway = rattler.Gateway(cache_dir=folder.with_name("index"))
        records = await rattler.solve(
            [channel], list(specs), gateway=gateway, virtual_packages=machine
        )
        await rattler.install(
            records, folder, cache_dir=folder.with_name("packages"), show_progress=False
        )

    asyncio.run(install())
    return folder


def kept_environment(home, *specs, glibc=None):
    """Made once below `home`, whichever process comes first."""
    folder = home / "conda" / re.sub(r"[^\w.]+", "-", " ".join(specs))[:60]
    folder.parent.mkdir(parents=True, exist_ok=True)
    with folder.with_name("lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "complete").exists():
            shutil.rmtree(folder, ignore_errors=True)
            conda_install(folder, specs, glibc).joinpath("complete").touch()
    return folder
