"""The files and the interface of each release, which scripts/record-release saved."""

import hashlib
import json
import re

import pytest
from broken import WITH_STRING, compile_module, register
from released import PINNED_WHEEL, interface, options_in_help, write_pinned_release, write_project
from support import ROOT, compile_commands


@pytest.fixture(params=sorted(ROOT.glob("tests/data/release-*")), ids=lambda folder: folder.name)
def saved(request, tmp_path):
    """The release's files, beside the project that it wrote them for."""
    write_project(tmp_path / "sample")
    folder = tmp_path / "saved"
    folder.mkdir()
    for file in request.param.iterdir():
        (folder / file.name).write_text(file.read_text().replace("/work/", f"{tmp_path}/"))
    return folder


@pytest.mark.heavy
def test_its_options_statuses_and_json_fields_remain(extbuild, uv_venv, saved):
    then = json.loads((saved / "interface.json").read_text())
    assert then["options"].items() <= options_in_help(extbuild).items()

    now = interface(extbuild, uv_venv)
    for name, was in then["commands"].items():
        assert (now[name]["status"], now[name]["codes"]) == (was["status"], was["codes"]), name
        fields = now[name]["fields"]
        assert was["fields"].keys() - fields.keys() == set(), name
        typed = {path: kind for path, kind in was["fields"].items() if kind}
        assert {path: fields[path] for path in typed} == typed, name


def test_its_recipe_is_planned_for_its_facts(extbuild, saved):
    result = extbuild.json(saved / "recipe.yaml", "--dry-run", "--facts", saved / "facts.json")
    assert [module["name"] for module in result["modules"]] == ["sample.host", "sample.device"]
    commands = compile_commands(result)
    assert "-DVALUE=7" in commands["host.c"]
    assert re.fullmatch("/env/.*/nvcc", commands["device.cu"][0])


def test_its_lock_file_still_matches_the_project(extbuild, saved, tmp_path):
    locked = ("--locked", saved / "extbuild.lock", "--dry-run", "--facts", saved / "facts.json")
    assert extbuild.json(*locked)["modules"][1]["architectures"] == ["9.0"]
    (tmp_path / "sample/.hidden").write_text("edited")
    assert extbuild.json(*locked, status=1)["errors"][0]["code"] == "drift"


@pytest.mark.heavy
@pytest.mark.parametrize(
    "lock", sorted(ROOT.glob("tests/data/release-*/pinned.lock")), ids=lambda lock: lock.parent.name
)
def test_its_lock_file_still_pins_a_prebuilt_wheel(extbuild, venv, tmp_path, lock):
    """The release pinned a wheel whose value is 1. Its bytes vary with the compiler, so that
    wheel is not kept: the lock file is given the checksum of a new one."""
    text = lock.read_text()
    assert "format: 2" in text
    index = write_pinned_release(tmp_path / "index", value=2)
    said = extbuild.refusal("--locked", lock, python=venv.python, **index)
    assert "does not have the hash in the lock file" in said

    checksum = hashlib.sha256((tmp_path / "index" / PINNED_WHEEL).read_bytes()).hexdigest()
    (tmp_path / "extbuild.lock").write_text(re.sub(r"(?<=wheel_sha256: )\w+", checksum, text))
    assert extbuild.json("--locked", python=venv.python, **index)["reused"] == "prebuilt"
    assert venv.evaluate("import tiny; print(tiny.value)") == "2"


def test_its_install_record_says_how_to_build_again(extbuild, uv_venv, saved):
    """Nothing else names the source, the feature or the variable."""
    host = uv_venv.site / "sample/host"
    module = compile_module(host, WITH_STRING, "-D_GLIBCXX_USE_CXX11_ABI=0")
    record = uv_venv.site / "sample-1.0.dist-info/extbuild.json"
    register(uv_venv.site, "sample", [module, record])
    (saved / "extbuild.json").rename(record)

    result = extbuild.json("doctor", "--fix", "--arch", "9.0", python=uv_venv.python)
    assert (result["rebuilt"], result["findings"]) == (["sample"], [])
    assert len(list(uv_venv.site.glob("sample/device*.so"))) == 1
    assert uv_venv.evaluate("import torch, sample.host; print(sample.host.value)") == "7"
