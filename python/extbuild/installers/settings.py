"""The user's settings for pip and uv, read from the places that their manuals give.

Some say how to reach packages: the index, the proxy, certificates and credentials. Only those apply
to extbuild's private helpers. All others, such as constraints, are about the user's own packages.

pip: "Configuration" in its topic guides. uv: "Configuration files" in its concepts."""

import configparser
import contextlib
import fnmatch
import os
import sys
from typing import Any, Dict, List

from extbuild.project_files import text_of
from extbuild.toml import read_toml

Table = Dict[str, Any]

PIP_REACHING = (
    *("index-url", "pypi-url", "extra-index-url", "no-index", "find-links"),
    *("proxy", "no-proxy-env", "cert", "client-cert", "trusted-host", "keyring-provider"),
    *("timeout", "default-timeout", "retries", "resume-retries", "cache-dir", "no-cache-dir"),
    *("use-feature", "use-deprecated"),  # they choose the store of certificates
)
UV_REACHING = (
    *("index", "index-url", "extra-index-url", "no-index", "find-links", "index-strategy"),
    *("http-proxy", "https-proxy", "no-proxy", "offline", "concurrent-downloads"),
    *("native-tls", "system-certs", "tls-ca-store", "cert", "allow-insecure-host"),
    *("keyring-provider", "preview", "preview-features", "cache-dir", "no-cache"),
)
# Beside the variables that are named after those keys.
UV_REACHING_VARIABLES = (
    *("UV_DEFAULT_INDEX", "UV_INDEX_*", "UV_INSECURE_HOST", "UV_CREDENTIALS_DIR"),
    *("UV_HTTP_*", "UV_REQUEST_TIMEOUT", "UV_*_ENDPOINT_URL"),
)
UV_PATH_KEYS = ("url", "index-url", "extra-index-url", "find-links", "cache-dir", "cert")


def is_true(text: str) -> bool:
    return text.lower() in ("y", "yes", "t", "true", "on", "1")


def variable_for(prefix: str, key: str) -> str:
    return prefix + key.upper().replace("-", "_")


def users_config_folder() -> str:
    return os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config")


def system_config_folders() -> List[str]:
    return (os.environ.get("XDG_CONFIG_DIRS") or "/etc/xdg").split(os.pathsep)


def pip_files() -> List[str]:
    """Whether or not they exist. A later one outranks an earlier one."""
    named = os.environ.get("PIP_CONFIG_FILE", "")
    if named == os.devnull:
        return []

    files = [os.path.join(folder, "pip/pip.conf") for folder in system_config_folders()]
    files.append("/etc/pip.conf")
    if not os.path.exists(named):
        files.append(os.path.expanduser("~/.pip/pip.conf"))
        files.append(os.path.join(users_config_folder(), "pip/pip.conf"))
    files.append(os.path.join(sys.prefix, "pip.conf"))
    return [*files, named] if named else files


def pip_key(name: str) -> str:
    return name.lower().replace("_", "-").lstrip("-")


def pip_settings() -> Dict[str, str]:
    """Those of `pip install`, by the option's name. Raises ValueError for an unreadable file."""
    sections: Dict[str, Dict[str, str]] = {"global": {}, "install": {}}
    for file in pip_files():
        parser = configparser.RawConfigParser()
        try:
            parser.read(file)
        except configparser.Error as error:
            raise ValueError(str(error)) from error
        for title in filter(parser.has_section, sections):
            sections[title].update((pip_key(name), each) for name, each in parser.items(title))

    sections["variables"] = {
        pip_key(name[len("PIP_") :]): value
        for name, value in os.environ.items()
        if name.startswith("PIP_")
    }
    return {key: value for each in sections.values() for key, value in each.items() if value}


def files_named_by_pip_settings() -> List[str]:
    """The constraints and requirements that pip reads unasked."""
    with contextlib.suppress(ValueError):  # pip will report that itself
        settings = pip_settings()
        return " ".join(settings.get(key, "") for key in ("constraint", "requirement")).split()
    return []


def pip_variables_for_helpers() -> Dict[str, str]:
    variables = {name: each for name, each in os.environ.items() if not name.startswith("PIP_")}
    for key, value in pip_settings().items():
        if key in PIP_REACHING:
            variables[variable_for("PIP_", key)] = value
    return {**variables, "PIP_CONFIG_FILE": os.devnull}


def uv_project_file() -> List[str]:
    """The nearest one with settings. A workspace's members leave them to its root."""
    folders = [os.getcwd()]
    while folders[-1] != "/":
        folders.append(os.path.dirname(folders[-1]))
    roots = [each for each in folders if "[tool.uv.workspace]" in text_of(each, "pyproject.toml")]
    if roots:
        folders = folders[folders.index(roots[0]) :]

    for folder in folders:
        if os.path.exists(os.path.join(folder, "uv.toml")):
            return [os.path.join(folder, "uv.toml")]
        if "tool.uv" in text_of(folder, "pyproject.toml"):
            return [os.path.join(folder, "pyproject.toml")]
    return []


def uv_files() -> List[str]:
    """Whether or not they exist. An earlier one outranks a later one."""
    if os.environ.get("UV_CONFIG_FILE"):
        return [os.path.abspath(os.environ["UV_CONFIG_FILE"])]
    if is_true(os.environ.get("UV_NO_CONFIG", "")):
        return []

    system = [os.path.join(folder, "uv/uv.toml") for folder in [*system_config_folders(), "/etc"]]
    if is_true(os.environ.get("UV_NO_SYSTEM_CONFIG", "")):
        system = []
    users = os.path.join(users_config_folder(), "uv/uv.toml")
    return [*uv_project_file(), users, *list(filter(os.path.exists, system))[:1]]


def anchored(value: Any, keys: Any, folder: str, key: str = "") -> Any:
    """The same TOML value, with the relative paths under those keys starting from that folder."""
    if isinstance(value, dict):
        return {name: anchored(each, keys, folder, name) for name, each in value.items()}
    if isinstance(value, list):
        return [anchored(each, keys, folder, key) for each in value]
    is_path = key in keys and isinstance(value, str) and "://" not in value
    return os.path.join(folder, value) if is_path else value


def merged(higher: Any, lower: Any) -> Any:
    if isinstance(higher, list) and isinstance(lower, list):
        return higher + lower
    if isinstance(higher, dict) and isinstance(lower, dict):
        both = {key: merged(higher[key], lower[key]) for key in higher if key in lower}
        return {**lower, **higher, **both}
    return higher


def uv_settings() -> Table:
    """Raises ValueError for an unreadable file, and ModuleNotFoundError with no reader of TOML."""
    settings: Table = {}
    for file in uv_files():
        table = read_toml(file)
        if os.path.basename(file) == "pyproject.toml":
            table = table.get("tool", {}).get("uv", {})
        settings = merged(settings, anchored(table, UV_PATH_KEYS, os.path.dirname(file)))
    return settings


def uv_settings_for_helpers() -> Table:
    def reaching(table: Table) -> Table:
        return {key: value for key, value in table.items() if key in UV_REACHING}

    settings = uv_settings()
    kept = {**reaching(settings), "pip": reaching(settings.get("pip", {}))}

    # Files may name an index again, and the first then counts. One file may not.
    indexes: List[Table] = []
    for index in kept.get("index", []):
        is_named_again = any(each.get("name") == index.get("name", False) for each in indexes)
        is_second_default = index.get("default") and any(each.get("default") for each in indexes)
        if not is_named_again and not is_second_default:
            indexes.append(index)
    return {**kept, "index": indexes} if indexes else kept


def uv_variables_for_helpers() -> Dict[str, str]:
    """Those that choose the files of settings are kept too."""
    patterns = [*UV_REACHING_VARIABLES, *(variable_for("UV_", key) for key in UV_REACHING)]
    patterns += ["UV_CONFIG_FILE", "UV_NO_CONFIG", "UV_NO_SYSTEM_CONFIG"]
    return {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("UV_") or any(fnmatch.fnmatchcase(name, each) for each in patterns)
    }


def files_named_by_uv_variables() -> List[str]:
    return " ".join(os.environ.get(name, "") for name in ("UV_CONSTRAINT", "UV_OVERRIDE")).split()


def other_destination(by_uv: bool) -> str:
    """The setting that sends installs out of the environment, as "target = FOLDER"; or ""."""
    try:
        settings = uv_settings().get("pip", {}) if by_uv else pip_settings()
    except ValueError:
        return ""
    named = [key for key in ("target", "prefix", "root") if key in settings]
    return ", ".join(f"{key} = {settings[key]}" for key in named)


def may_break_system(by_uv: bool) -> bool:
    """Whether that installer would install into a Python that is marked as by PEP 668."""
    try:
        if not by_uv:
            return is_true(pip_settings().get("break-system-packages", ""))
        if os.environ.get("UV_BREAK_SYSTEM_PACKAGES"):
            return is_true(os.environ["UV_BREAK_SYSTEM_PACKAGES"])
        return bool(uv_settings().get("pip", {}).get("break-system-packages"))
    except ValueError:
        return True  # so that the installer gets to say what is wrong with its file
