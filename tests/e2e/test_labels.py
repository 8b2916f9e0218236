"""What a wheel or an install says that it was built for, and how it is held to that."""

import hashlib
import shutil
import zipfile
from pathlib import Path

import pytest
from broken import SUFFIX, WITH_STRING, compile_module, register
from support import (
    PROGRAM,
    STAND_IN_SITE,
    TORCH_SITE,
    module_source,
    recipe_project,
    run,
    setup_project,
    write_tree,
    write_wheel,
)

PLAIN = 'modules = [CppExtension("tiny", ["tiny.cpp"])]'


def bound_project(folder, body=PLAIN):
    """Its module uses torch's C++ interface."""
    return setup_project(folder, body, {"tiny.cpp": WITH_STRING})


def change_torch(venv, version):
    """Gives the environment a stand-in that differs only in its version."""
    site = venv.folder / f"torch-{version}"
    site.mkdir()
    for path in STAND_IN_SITE.iterdir():
        if path.name.startswith("torch"):
            copy = site / path.name.replace("2.14.1", version)
            shutil.copytree(path, copy, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            (site / path.name).symlink_to(path)
    for path in [site / "torch/version.py", *site.glob("torch-*/METADATA")]:
        path.write_text(path.read_text().replace("2.14.1", version))
    (venv.site / "torch.pth").write_text(f"{site}\n")


def member(wheel, name):
    with zipfile.ZipFile(wheel) as archive:
        (path,) = (each for each in archive.namelist() if each.endswith(f".dist-info/{name}"))
        return archive.read(path).decode()


def verdicts(extbuild, *arguments, **options):
    found = extbuild.json("doctor", *arguments, **options)["findings"]
    return [(each["package"], each["kind"], each["fault"]) for each in found]


@pytest.mark.parametrize(
    ("label", "objection"),
    [
        ("cu.13.0.torch.2.14", ""),
        ("cu13torch2.14cxx11abiTRUE", ""),
        ("torch2.14.1.cu130", ""),
        ("pt214cu131", ""),
        ("torch2141cu130", ""),
        ("CUDA13_PyTorch-2.14", ""),
        ("opt21.chip.g1234abc", ""),
        ("cu.12.8.torch.2.11", "torch 2.11 with CUDA 12.8"),
        ("cu.12.8.torch.2.14", "torch 2.14 with CUDA 12.8"),
        ("torch2.1", "torch 2.1,"),
        ("torch2.14.0", "torch 2.14.0,"),
        ("pt21cu130", "torch '21'"),
        ("cu118", "CUDA 11.8"),
        ("pt214cpu", "no CUDA"),
        ("rocm6.2", "ROCm"),
        ("cu13torch2.14cxx11abiFALSE", "other C++11 ABI"),
    ],
)
def test_the_labels_of_makers_are_read(label, objection):
    said = run(PROGRAM, "internal-label", f"1.0+{label}", "2.14.1+cu130", "13.0", "", "1")
    assert objection in said
    assert bool(said) == bool(objection)


def test_a_wheel_to_share_is_held_to_its_torch_wherever_it_goes(extbuild, uv_venv, venv, tmp_path):
    wheel = Path(extbuild.json(bound_project(tmp_path / "tiny"), "--wheel-dir", "dist")["wheel"])
    assert "Torch-Version: 2.14.1+cu130\nTorch-Cuda: 13.0\n" in member(wheel, "WHEEL")
    assert "Requires-Dist: torch==2.14.1\n" in member(wheel, "METADATA")

    # As a target it needs no compiler, and is installed once.
    options = {"python": uv_venv.python, "CXX": "/nowhere"}
    assert extbuild.json(wheel, "--offline", **options)["reused"] == "prebuilt"
    assert uv_venv.evaluate("import torch, tiny; print(tiny.value)") == "42"
    assert extbuild.json("install", wheel, **options)["reused"] == "install"
    (uv_venv.site / f"tiny{SUFFIX}").write_text("")
    assert extbuild.json("doctor", "--fix", **options)["rebuilt"] == ["tiny"]

    change_torch(venv, "2.15.0")
    said = extbuild.refusal(wheel, "--no-deps", python=venv.python)
    assert "was built for torch 2.14.1+cu130, and this is 2.15.0" in said
    assert not list(venv.site.glob("tiny*"))
    assert verdicts(extbuild, wheel, python=venv.python, status=1) == [("tiny", "stale", True)]

    # The name on the index may be a stranger's, so nothing is fetched.
    venv.pip("install", "--no-deps", "--no-index", wheel)
    done = extbuild("doctor", "--fix", python=venv.python, status=1)
    assert "fault[stale]: tiny: it was built for torch 2.14.1" in done.stdout
    assert "a wheel does not name its source" in done.stdout
    assert "rebuilding" not in done.stderr


def test_a_wheel_of_the_stable_abi_requires_no_torch(extbuild, uv_venv, tmp_path):
    project = recipe_project(tmp_path / "tiny", module="sources: [tiny.cpp, k.cu]")
    write_tree(project, {"k.cu": "__global__ void k(int *x) { *x = 1; }"})
    wheel = extbuild.json(project, "--wheel-dir", "dist", "--arch", "9.0")["wheel"]
    assert "Gpu-Targets: 9.0\n" in member(wheel, "WHEEL")
    assert "Requires-Dist" not in member(wheel, "METADATA")

    change_torch(uv_venv, "2.15.0")
    assert "sm_80" in extbuild.refusal(wheel, "--arch", "8.0", python=uv_venv.python)
    extbuild(wheel, "--arch", "9.0", python=uv_venv.python)
    assert verdicts(extbuild, python=uv_venv.python) == []


@pytest.mark.parametrize("kind", ["setup.py", "recipe"])
def test_an_editable_install_goes_stale_and_is_mended(extbuild, uv_venv, tmp_path, kind):
    if kind == "recipe":
        project = recipe_project(tmp_path / "my-project", source=WITH_STRING)
    else:
        project = bound_project(tmp_path / "my-project")
    extbuild("-e", project, python=uv_venv.python, CXXFLAGS="-DMARK=7")

    change_torch(uv_venv, "2.14.2")
    assert verdicts(extbuild, python=uv_venv.python) == [("tiny", "stale", False)]
    change_torch(uv_venv, "2.15.0")
    assert verdicts(extbuild, python=uv_venv.python, status=1) == [("tiny", "stale", True)]

    result = extbuild.json("doctor", "--fix", python=uv_venv.python)
    assert (result["rebuilt"], result["findings"]) == (["tiny"], [])
    assert "-DMARK=7" in (uv_venv.site / "tiny-1.0.dist-info/extbuild.json").read_text()
    assert uv_venv.evaluate("import torch, tiny; print(tiny.__file__)").startswith(str(project))


def test_what_others_built_is_held_to_its_label(extbuild, uv_venv):
    site = uv_venv.site
    module = compile_module(site / "made/ops", WITH_STRING)
    pin = "Requires-Dist: torch (==2.11.0)\n"
    packages = {
        "fitting": ("1.0+cu13torch2.14", "", "linux"),
        "named": ("1.0", "", "linux"),
        "older": ("1.0+cu.12.8.torch.2.11", "", "linux"),
        "patched": ("1.0+torch2.14.0", "", "linux"),
        "published": ("1.0", pin, "manylinux_2_28"),
        "selfmade": ("1.0", pin, "linux"),
    }
    for name, (version, requires, platform) in packages.items():
        (site / name).mkdir()
        info = register(site, name, [shutil.copy(module, site / name)], version, requires)
        write_tree(info, {"WHEEL": f"Tag: cp311-cp311-{platform}_x86_64\n"})
    module.unlink()
    origin = '{"url": "https://example.org/named-1.0%2Bcu12torch2.4-cp311-cp311-linux_x86_64.whl"}'
    write_tree(site, {"named-1.0.dist-info/direct_url.json": origin})

    assert verdicts(extbuild, python=uv_venv.python, status=1) == [
        ("named", "stale", True),
        ("older", "stale", True),
        ("patched", "stale", False),
        ("published", "stale", True),
    ]


def test_a_wheel_is_taken_from_an_address_or_refused_for_what_it_is(
    extbuild, uv_venv, server, tmp_path
):
    index = write_wheel(server.root, "helper", "1.0")
    write_wheel(server.root, "pure", "1.0", "Requires-Dist: helper\n")
    file = server.root / "pure-1.0-py3-none-any.whl"
    address = f"{server.url}/{file.name}#sha256="
    options = {"python": uv_venv.python, **index}

    assert "expected SHA-256" in extbuild.refusal(address + "0" * 64, **options)
    assert "compiler" not in extbuild(file, "--dry-run", **options).stdout
    assert not list(uv_venv.site.glob("pure*"))
    extbuild(address + hashlib.sha256(file.read_bytes()).hexdigest(), **options)
    assert uv_venv.evaluate("import helper, pure; print(pure.VERSION)") == "1.0"
    assert server.url in (uv_venv.site / "pure-1.0.dist-info/direct_url.json").read_text()

    extbuild(file, "--lock", **options)
    write_wheel(server.root, "pure", "1.0")
    assert "lock file" in extbuild.refusal("--locked", **options)

    (tmp_path / file.name).write_bytes(file.read_bytes()[:200])
    assert "is not a whole wheel" in extbuild.refusal(file.name, **options)
    shutil.copy(file, tmp_path / "pure.whl")
    assert "not named as a wheel" in extbuild.refusal("pure.whl", status=2, **options)
    assert "there is no wheel at" in extbuild.refusal("dist/*.whl", status=2, **options)
    assert "in place" in extbuild.refusal("-e", file, status=2, **options)


def test_a_wheel_that_does_not_import_is_not_installed(extbuild, uv_venv, tmp_path):
    module = compile_module(tmp_path / "tiny", module_source("(abort(), 1)"))
    write_wheel(tmp_path / "dist", "tiny", "1.0", files={module.name: module.read_bytes()})
    said = extbuild.refusal(*(tmp_path / "dist").iterdir(), python=uv_venv.python)
    assert "importing tiny failed" in said
    assert not list(uv_venv.site.glob("tiny*"))


@pytest.mark.real
def test_with_real_torch_a_wheel_requires_it_and_is_a_target(extbuild, uv_venv, tmp_path):
    wheel = extbuild.json(bound_project(tmp_path / "tiny"), "--wheel-dir", "dist")["wheel"]
    version = next(TORCH_SITE.glob("torch-*.dist-info")).stem.partition("-")[2].partition("+")[0]
    assert f"Requires-Dist: torch=={version}\n" in member(wheel, "METADATA")
    extbuild(wheel, python=uv_venv.python)
    assert uv_venv.evaluate("import torch, tiny; print(tiny.value)") == "42"
