"""The features that a user asks for in pyproject.toml, or by an installer's config settings."""

import os
from typing import Any, Dict, List, Optional

from extbuild.installed import canonical
from extbuild.project_files import text_of
from extbuild.toml import read_toml

Settings = Optional[Dict[str, Any]]


def features_in(project: str) -> Dict[str, List[str]]:
    """[tool.extbuild.features], by the name of the package."""
    path = os.path.join(project, "pyproject.toml")
    if "tool.extbuild" not in text_of(path):
        return {}
    table = read_toml(path).get("tool", {}).get("extbuild", {})
    named = table.get("features", {})
    is_table = isinstance(named, dict) and all(isinstance(x, (str, list)) for x in named.values())
    if set(table) - {"features"} or not is_table:
        raise ValueError(f'{path}: [tool.extbuild] takes only features = {{NAME = ["FEATURE"]}}')
    words = {name: each.split() if isinstance(each, str) else each for name, each in named.items()}
    return {
        canonical(name): [str(word).lstrip("-") for word in each] for name, each in words.items()
    }


def setting_words(settings: Settings) -> List[str]:
    return [
        f"{key}={value}"
        for key, values in (settings or {}).items()
        for value in ([values] if isinstance(values, str) else values)
    ]
