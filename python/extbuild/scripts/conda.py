"""Installs conda packages into a folder with py-rattler, which needs no conda."""

import asyncio
import importlib
import json
import re
import sys
from typing import Any, Dict


async def install(request: Dict[str, Any]) -> None:
    sys.path.insert(0, request["client"])
    rattler = importlib.import_module("rattler")
    # This machine's driver says nothing about what a compiler can build.
    machine = [each.into_generic() for each in rattler.VirtualPackage.detect()]
    records = await rattler.solve(
        [request["channel"]],
        request["packages"],
        gateway=rattler.Gateway(cache_dir=request["cache"] + "/index"),
        virtual_packages=[each for each in machine if each.name.normalized != "__cuda"],
    )
    if request["only_named"]:
        names = [re.split("[=<>]", package)[0] for package in request["packages"]]
        records = [record for record in records if record.name.normalized in names]
    await rattler.install(
        records,
        target_prefix=request["folder"],
        cache_dir=request["cache"] + "/packages",
        show_progress=False,
    )


answer = {}
try:
    asyncio.run(install(json.loads(sys.argv[1])))
except Exception as error:
    answer["error"] = f"{type(error).__name__}: {error}"
print("\n@extbuild " + json.dumps(answer), flush=True)
