"""Is pip or uv, with only those of the user's settings that say how to reach packages.

It gives no answer of its own."""

import contextlib
import json
import os
import sys
import tempfile
from typing import Any, Dict, List, NoReturn

from extbuild.installers import settings
from extbuild.installers.pip_program import run_pip
from extbuild.toml import toml_text


def be_pip(request: Dict[str, Any]) -> None:
    with contextlib.suppress(ValueError):  # pip will say what is wrong with its file
        variables = settings.pip_variables_for_helpers()
        os.environ.clear()
        os.environ.update(variables)

    os.environ.update(PIP_DISABLE_PIP_VERSION_CHECK="1", PIP_ROOT_USER_ACTION="ignore")
    if request["offline"]:
        os.environ["PIP_NO_INDEX"] = "1"
    run_pip(request["place"], request["arguments"])


def become_uv(command: List[str]) -> NoReturn:
    variables = settings.uv_variables_for_helpers()
    # The settings may hold passwords, so their file has no name that could be left behind.
    with tempfile.TemporaryFile() as file:
        with contextlib.suppress(ValueError, ModuleNotFoundError):  # then uv reads its own files
            file.write(toml_text(settings.uv_settings_for_helpers()).encode())
            file.flush()
            os.set_inheritable(file.fileno(), True)
            command = [*command, f"--config-file=/dev/fd/{file.fileno()}"]
        os.execve(command[0], command, variables)


def main() -> None:
    request = json.loads(sys.argv[1])
    sys.path[:] = filter(None, sys.path)
    os.chdir(request["folder"])
    if request["uv"]:
        become_uv([request["uv"], "pip", *request["arguments"]])
    be_pip(request)


main()
