"""--matrix: a folder of wheels for several torches and Pythons, which pip can choose from."""

import pytest
from conda_envs import kept_environment
from support import DEV_HOME, KERNEL, TOOLS, recipe_project, run


def test_its_axes_are_checked_before_anything_is_fetched(extbuild, tmp_path):
    project = recipe_project(tmp_path / "tiny")
    for axes, words in [("python=3.12", "names no torch"), ("torch=2 gpu=9.0", "'gpu=9.0'")]:
        assert words in extbuild.refusal(project, "--matrix", axes, "--wheel-dir", "w", status=2)
    assert "--wheel-dir DIR" in extbuild.refusal(project, "--matrix", "torch=2", status=2)


@pytest.mark.slow
@pytest.mark.real
def test_pip_takes_the_wheel_for_its_own_torch(extbuild, tmp_path):
    files = {"k.cu": KERNEL}
    project = recipe_project(tmp_path / "tiny", module="sources: [tiny.cpp, k.cu]", files=files)
    axes = "torch=2.11.0,2.14.1 python=3.11,3.12"
    for version in ("3.11", "3.12"):  # or uv would download them, from no registry
        extbuild.env["PATH"] += f":{kept_environment(DEV_HOME, f'python={version}')}/bin"
    done = extbuild(project, "--matrix", axes, "--arch", "9.0", "--wheel-dir", "index")
    assert len(set(done.stdout.split())) == 4
    assert done.stderr.count("steps came from the store") == 3

    for python in tmp_path.glob("home/matrix/*/bin/python"):
        run(TOOLS / "uv", "pip", "install", "--python", python, "pip")
        run(python, "-m", "pip", "install", "tiny", "--index-url", (tmp_path / "index").as_uri())
        torch, tiny = run(python, "-c", VERSIONS).split()
        assert tiny.startswith(f"1.0+torch{torch}.cu")


VERSIONS = (
    "import torch, tiny; from importlib.metadata import version as v; print(v('torch'), v('tiny'))"
)
