"""doctor --fix builds the same thing again, or says what it cannot restore."""

import json

import pytest
from broken import SUFFIX
from support import KERNEL, module_source, recipe_project, run, setup_project, write_script

SIZED = """
    macros = [("SIZE", os.environ.get("SIZE", "1")), ("LATE", os.environ.get("LATE", "0"))]
    macros += [("FAST", str(int(os.environ.get("MODE") == "fast")))]
    macros += [("FLAVOUR", str(len(os.environ.get("FLAVOUR", ""))))]
    os.environ.get("INDEX_TOKEN")
    modules = [CppExtension("tiny", ["tiny.cpp"], define_macros=macros)]
"""
VALUE = "SIZE * 10000 + LATE * 1000 + FAST * 100 + FLAVOUR * 10 + EXTRA"


@pytest.fixture
def project(tmp_path):
    source = module_source(VALUE, "#ifndef EXTRA\n#define EXTRA 0\n#endif")
    return setup_project(tmp_path / "tiny", SIZED, {"tiny.cpp": source})


def damage(venv):
    (venv.site / f"tiny{SUFFIX}").write_bytes(b"\x7fELF")


def value(venv):
    return int(venv.evaluate("import torch, tiny; print(tiny.value)"))


def obstacles(extbuild, venv, **env):
    said = extbuild.refusal("doctor", "--fix", python=venv.python, **env)
    assert "error[restore]: tiny cannot be built again as it was" in said
    return said


@pytest.mark.parametrize("observe", [1, 0])
def test_the_recorded_variables_outrank_the_present_ones(extbuild, uv_venv, project, observe):
    then = {"SIZE": 256, "MODE": "fast", "CXXFLAGS": "-O1 -DEXTRA=7"}
    extbuild(project, python=uv_venv.python, EXTBUILD_OBSERVE=observe, **then)
    damage(uv_venv)
    now = {"SIZE": 2, "LATE": 5, "CPPFLAGS": "-DEXTRA=3"}
    extbuild("doctor", "--fix", python=uv_venv.python, **now)
    assert value(uv_venv) == 2560107

    damage(uv_venv)
    (project / "notes.txt").write_text("This is no part of the build.")
    source = project / "tiny.cpp"
    source.write_text(source.read_text().replace("10000", "20000"))
    said = obstacles(extbuild, uv_venv)
    assert f"{source} has changed" in said
    assert f"CXXFLAGS='-O1 -DEXTRA=7' MODE=fast SIZE=256 extbuild {project}" in said


def test_a_value_that_may_be_secret_is_asked_for_and_never_kept(extbuild, uv_venv, project):
    then = {"FLAVOUR": "qzjxkv", "INDEX_TOKEN": "wvkqzjxq"}
    extbuild(project, python=uv_venv.python, **then)
    kept = "".join(path.read_text() for path in uv_venv.site.glob("tiny-*.dist-info/*.*"))
    kept += (uv_venv.site / "tiny-1.0.dist-info/WHEEL").read_text()
    assert "FLAVOUR" in kept
    assert not [secret for secret in then.values() if secret in kept]

    damage(uv_venv)
    said = obstacles(extbuild, uv_venv)
    assert "FLAVOUR was set" in said
    assert "INDEX_TOKEN was set" in said
    assert "FLAVOUR is not known" in obstacles(extbuild, uv_venv, **then | {"FLAVOUR": "other"})

    extbuild("doctor", "--fix", python=uv_venv.python, **then | {"INDEX_TOKEN": "renewed"})
    assert value(uv_venv) == 10060


def test_a_variable_that_only_a_script_reads_is_restored(extbuild, uv_venv, tmp_path):
    body = """
        import subprocess
        subprocess.check_call(["./generate"])
        modules = [CppExtension("tiny", ["tiny.cpp"])]
    """
    source = module_source("DEPTH", '#include "depth.h"')
    project = setup_project(tmp_path / "tiny", body, {"tiny.cpp": source})
    write_script(project / "generate", 'echo "#define DEPTH ${DEPTH:-1}" >depth.h')
    extbuild(project, python=uv_venv.python, DEPTH=48, MOOD="qzjxkv", UNRELATED_TOKEN="wvkqzjxq")
    damage(uv_venv)
    assert "MOOD is not known" in obstacles(extbuild, uv_venv, MOOD="kvxjzq")
    extbuild("doctor", "--fix", python=uv_venv.python, MOOD="qzjxkv")
    assert value(uv_venv) == 48


def test_the_gpus_are_kept_though_no_file_shows_them(extbuild, uv_venv, tmp_path):
    files, module = {"kernel.cu": KERNEL}, "sources: [tiny.cpp, kernel.cu]"
    project = recipe_project(tmp_path / "tiny", module=module, files=files)
    extbuild(project, "--arch", "8.6", python=uv_venv.python)
    damage(uv_venv)
    extbuild("doctor", "--fix", python=uv_venv.python, TORCH_CUDA_ARCH_LIST="9.0")
    assert "Gpu-Targets: 8.6\n" in (uv_venv.site / "tiny-1.0.dist-info/WHEEL").read_text()


def test_an_archive_that_has_changed_is_not_the_same_source(extbuild, uv_venv, tmp_path):
    def pack(number):
        recipe_project(tmp_path / "tiny", source=module_source(number))
        run("tar", "-czf", "tiny.tar.gz", "tiny", cwd=tmp_path)

    pack(1)
    extbuild("tiny.tar.gz", python=uv_venv.python)
    damage(uv_venv)
    pack(2)
    assert "tiny.cpp has changed" in obstacles(extbuild, uv_venv)
    pack(1)
    extbuild("doctor", "--fix", python=uv_venv.python)
    assert value(uv_venv) == 1


def test_variables_that_are_known_only_by_name_are_not_dropped(extbuild, uv_venv, project):
    extbuild(project, python=uv_venv.python, SIZE=256, CXXFLAGS="-DEXTRA=7")
    damage(uv_venv)

    # A record of release c8cfee4 has no such values.
    path = uv_venv.site / "tiny-1.0.dist-info/extbuild.json"
    record = json.loads(path.read_text())
    del record["read_variables"], record["settings"]
    path.write_text(json.dumps(record))
    said = obstacles(extbuild, uv_venv)
    assert "CXXFLAGS was set" in said
    assert "SIZE was set" in said

    # With no record at all, a value that is set now may be another one.
    path.unlink()
    said = obstacles(extbuild, uv_venv, SIZE=2, CXXFLAGS="-DEXTRA=3")
    assert f"build it anew: CXXFLAGS=... SIZE=... extbuild {project}" in said


def test_a_features_value_is_restored_from_a_record_and_never_guessed(extbuild, uv_venv, tmp_path):
    body = """
        given = [word for word in sys.argv if word.startswith("--size=")]
        sys.argv = [word for word in sys.argv if word not in given]
        size = given[0].partition("=")[2] if given else "1"
        modules = [CppExtension("tiny", ["tiny.cpp"], define_macros=[("SIZE", size)])]
    """
    project = setup_project(tmp_path / "tiny", body, {"tiny.cpp": module_source("SIZE")})
    extbuild(project, "--setup-arg=--size=9", python=uv_venv.python)
    damage(uv_venv)
    extbuild("doctor", "--fix", python=uv_venv.python)
    assert value(uv_venv) == 9

    damage(uv_venv)
    (uv_venv.site / "tiny-1.0.dist-info/extbuild.json").unlink()
    assert "it was given --setup-arg=" in obstacles(extbuild, uv_venv)
