"""Several targets, the lock file, and fetching for a later step that is offline."""

import json
import shutil

import pytest
from support import edges, module_source, recipe_project, write_tree, write_wheel

WHEEL = ("--wheel-dir", "dist")


def named_project(folder, extra="", source=None):
    recipe_project(folder, extra, source)
    for file in folder.iterdir():
        file.write_text(
            file.read_text()
            .replace("tiny.cpp", "@")
            .replace("tiny", folder.name)
            .replace("@", "tiny.cpp")
        )
    return folder


@pytest.mark.heavy
def test_targets_share_one_graph_and_each_keeps_its_features(extbuild, uv_venv, tmp_path):
    loud = "features: {name: loud}\nadjust: {when: {feature: loud}, defines: LOUD=9}"
    named_project(
        tmp_path / "user", f"package: {{dependencies: base}}\n{loud}", module_source("LOUD")
    )
    named_project(
        tmp_path / "base", source=module_source("std::array<int, N>{1}[0]", '#include "n.h"')
    )
    write_tree(tmp_path / "base", {"n.h": "#define N 1"})
    command = ["./user", "--loud", "./base", "--json", "--offline"]
    done = extbuild(*command, python=uv_venv.python)
    assert "building 2 modules from 2 files" in done.stderr
    user, base = json.loads(done.stdout)["results"]
    assert (len(user["repairs"]), len(base["repairs"])) == (0, 1)
    assert uv_venv.evaluate("import user, base; print(user.value, base.value)") == "9 1"

    write_tree(
        tmp_path, {"base/n.h": "#define N 2", "user/README": "an edit that nothing includes"}
    )
    assert edges(extbuild(*command, python=uv_venv.python)) == ["link base", "tiny.cpp"]
    assert "is named twice" in extbuild.refusal("./user", "user/", status=2)
    assert "nor a feature of base" in extbuild.refusal("./user", "./base", "--loud", status=2)


def test_a_target_that_fails_its_checks_keeps_the_others_out(extbuild, uv_venv, tmp_path):
    index = write_wheel(tmp_path / "index", "helper", 3)
    named_project(tmp_path / "good", "package: {dependencies: helper}")
    named_project(tmp_path / "bad", "smoke_tests: {name: sums, python: assert 1 + 1 == 3}")
    before = set(uv_venv.site.iterdir())
    assert "'sums' failed" in extbuild.refusal("./good", "./bad", python=uv_venv.python, **index)
    assert {path for path in uv_venv.site.iterdir() if path.name != "__pycache__"} <= before


def publish(tmp_path, version):
    project = recipe_project(tmp_path / f"tiny-{version}", "package: {dependencies: helper}")
    (project / "extbuild.yaml").write_text(
        (project / "extbuild.yaml").read_text().replace("1.0", version)
    )
    shutil.make_archive(tmp_path / "index" / project.name, "gztar", tmp_path, project.name)
    return project


@pytest.mark.heavy
def test_a_lock_file_holds_the_release_and_refuses_drift(extbuild, tmp_path):
    extbuild.env.update(PIP_FIND_LINKS=str(tmp_path / "index"), PIP_NO_INDEX="1")
    extbuild.env.update(UV_FIND_LINKS=str(tmp_path / "index"), UV_NO_INDEX="1")
    (tmp_path / "uv.toml").write_text("no-index = true")
    first = publish(tmp_path, "1.0")
    assert "write it first" in extbuild.refusal("tiny", "--locked", status=2)
    extbuild("tiny", *WHEEL, "--lock")
    publish(tmp_path, "2.0")
    assert extbuild.json("--locked", *WHEEL)["version"] == "1.0"

    lock = (tmp_path / "extbuild.lock").read_text()
    for old, new, status, message in [
        ("torch: 2", "torch: 1", 1, "the torch of tiny would differ"),
        ("compiler: g++ ", "compiler: g++ 9", 3, "the lock file names g++ 9"),
        ("target: tiny", "target: other", 1, "locked: other"),
        ("format: 1", "format: 3", 2, "upgrade extbuild"),
    ]:
        (tmp_path / "edited.lock").write_text(lock.replace(old, new))
        assert message in extbuild.refusal("tiny", "--locked", "edited.lock", *WHEEL, status=status)

    (first / "tiny.cpp").write_text(module_source("666"))
    shutil.make_archive(tmp_path / "index" / first.name, "gztar", tmp_path, first.name)
    assert "checksum of tiny would differ" in extbuild.refusal("--locked", *WHEEL)
    assert (tmp_path / "extbuild.lock").read_text() == lock


def test_a_lock_file_holds_the_architectures(extbuild, example):
    extbuild(example, "--cuda-ext", "--arch", "8.0", "--dry-run", "--lock")
    result = extbuild.json(example, "--locked", "--dry-run", TORCH_CUDA_ARCH_LIST="9.0")
    assert result["toolchain"]["architectures"] == ["8.0"]
    assert "now:    9.0" in extbuild.refusal("--locked", "--dry-run", "--arch", "9.0")


@pytest.mark.heavy
def test_after_fetch_a_build_needs_no_network(extbuild, venv, server, tmp_path):
    publish(tmp_path, "1.0")
    write_wheel(tmp_path / "index", "helper", 3)
    for name in ("tiny", "helper"):
        (server.root / name).mkdir()
        shutil.move(next(tmp_path.glob(f"index/{name}-*")), server.root / name)
    secret = server.url.replace("//", "//user:sesame@")
    extbuild.env.update(PIP_INDEX_URL=secret, PIP_NO_CACHE_DIR="1")
    done = extbuild("fetch", "tiny", "--lock", python=venv.python)
    assert (done.stdout, edges(done)) == ("fetched tiny 1.0\n", [])
    assert "sesame" not in done.stderr + (tmp_path / "extbuild.lock").read_text()
    server.requests.clear()
    extbuild("--locked", "--offline", python=venv.python)
    assert venv.evaluate("import tiny, helper; print(tiny.value, helper.VERSION)") == "42 3"
    assert server.requests == []
