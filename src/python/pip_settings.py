"""Asks pip where it would look for packages, after its files and variables."""

import importlib
import json
import sys
from typing import Any, Dict


def settings(request: Dict[str, Any]) -> Dict[str, Any]:
    if request["bundled_pip"]:
        sys.path.insert(0, request["bundled_pip"])
    commands = importlib.import_module("pip._internal.commands")
    if hasattr(commands, "create_command"):
        install = commands.create_command("install")
    else:
        install = commands.commands_dict["install"]()
    options, _ = install.parse_args([])
    indexes = [options.index_url, *options.extra_index_urls]
    return {
        "indexes": [] if options.no_index else indexes,
        "find_links": options.find_links,
        "ca_file": options.cert,
    }


print("\n@extbuild " + json.dumps(settings(json.loads(sys.argv[1]))))
