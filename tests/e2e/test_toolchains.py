"""Test compiles, and toolchains that are fetched: really, or from a server on loopback."""

import hashlib
import io
import json
import re
import tarfile
import zipfile

import pytest
from support import (
    KERNEL,
    TOOLKIT,
    module_source,
    recipe_project,
    run,
    setup_project,
    write_script,
    write_tree,
)

WHEEL = ("--wheel-dir", "dist", "--arch", "9.0")
STREAM = module_source(
    "text().size()",
    """#include <dlfcn.h>
    #include <cmath>
    #include <sstream>
    #include <libaio.h>
    volatile double two = 2;
    std::string text() {
        io_destroy(nullptr);
        std::stringstream out;
        out << std::pow(two, 10.5) << (dlopen("none", RTLD_LAZY) != nullptr);
        return out.str();
    }""",
)


def unpacked_module(result, folder):
    zipfile.ZipFile(result["wheel"]).extractall(folder)
    return next(folder.glob("tiny*.so"))


@pytest.mark.heavy
def test_a_build_for_an_old_node_needs_nothing_that_it_lacks(extbuild, venv, tmp_path):
    """CentOS 7's glibc and libstdc++, with a real gcc and sysroot from conda-forge."""
    node = extbuild.facts_file(
        machine={"glibc": "2.17"}, runtime={"glibcxx": "3.4.19", "versions": ["CXXABI_1.3.7"]}
    )
    project = recipe_project(
        tmp_path / "tiny",
        source=STREAM,
        module="sources: [tiny.cpp, k.cu], libraries: aio",
        files={"k.cu": KERNEL},
    )
    arguments = (project, *WHEEL, "--facts", node)
    said = extbuild.refusal(*arguments, "--offline", status=3)
    assert "and the target has 2.17" in said
    assert "extbuild toolchain install gcc-12-glibc2.17" in said
    assert extbuild.json(*arguments, "--dry-run")["toolchain"]["to_fetch"] == ["gcc-12-glibc2.17"]
    assert extbuild.json("toolchain", "list")["fetched"] == []

    result = extbuild.json(*arguments)
    assert result["toolchain"]["fetched"] == ["gcc-12-glibc2.17"]
    assert "linked libstdc++ statically" in result["repairs"][0]
    module = unpacked_module(result, venv.site)
    dynamic = run("readelf", "--wide", "--dynamic", "--dyn-syms", "--demangle", module)
    assert max(map(int, re.findall(r"GLIBC_2\.(\d+)", dynamic))) <= 17
    assert "GLIBCXX" not in dynamic
    assert not re.search(r"UND .*(basic_stringstream|single_threaded)", dynamic)
    assert extbuild.env["EXTBUILD_HOME"] not in dynamic

    assert extbuild.json("toolchain", "remove", "gcc-12")["removed"] == ["gcc-12-glibc2.17"]
    assert venv.evaluate("import torch, tiny; print(tiny.value)") == str(len("1448.150"))


@pytest.mark.heavy
def test_a_compiler_that_fails_the_test_compile_is_passed_over_once(extbuild, tmp_path):
    (tmp_path / "broken/functional").parent.mkdir()
    (tmp_path / "broken/functional").write_text("#error parameter packs not expanded\n")
    compiler = write_script(tmp_path / "g++", f'exec g++ -I{tmp_path}/broken "$@"')
    assert "testing" not in extbuild(recipe_project(tmp_path / "fine"), *WHEEL, CXX=compiler).stderr

    source = "#include <functional>\n" + module_source()
    project = recipe_project(tmp_path / "tiny", source=source)
    first = extbuild(project, *WHEEL, CXX=compiler).stderr
    assert "passing over g++" in first
    assert "it failed a test compile: functional:1" in first
    second = extbuild(project, *WHEEL, CXX=compiler).stderr
    assert "testing" not in second
    assert f"not using CXX ({compiler}): it failed a test compile: functional:1" in second
    assert "failed a test compile" in extbuild(project, "--dry-run", CXX=compiler).stdout

    assert "parameter packs" in extbuild.refusal(project, *WHEEL, "--cxx", compiler, status=3)
    (tmp_path / "broken/functional").unlink()
    assert extbuild.json(project, *WHEEL, "--cxx", compiler)["ok"]


@pytest.mark.heavy
def test_setup_py_goes_on_with_the_compiler_that_works(extbuild, uv_venv, tmp_path):
    """The module is optional, so its failure alone would not end the build."""
    broken = write_tree(tmp_path / "broken", {"functional": "#error parameter packs not expanded"})
    compiler = write_script(tmp_path / "g++", f'exec /usr/bin/g++ -I{broken} "$@"')
    body = 'modules = [CppExtension("tiny", ["tiny.cpp"], optional=True)]'
    files = {"tiny.cpp": "#include <functional>\n" + module_source()}
    project = setup_project(tmp_path / "tiny", body, files)
    (project / "kernel.cu").unlink()
    assert "passing over g++" in extbuild(project, python=uv_venv.python, CXX=compiler).stderr
    assert uv_venv.evaluate("import torch, tiny; print(tiny.value)") == "42"


STRICT = """
    import subprocess
    banner = subprocess.check_output([CUDA_HOME + "/bin/nvcc", "-V"], text=True)
    assert f"release {torch.version.cuda}," in banner, "nvcc and torch differ"
    headers = [CUDA_HOME + "/include"]
    modules = [CUDAExtension("tiny", ["tiny.cpp", "kernel.cu"], include_dirs=headers)]
"""


@pytest.mark.heavy
def test_a_project_that_insists_on_torchs_minor_gets_it_or_is_told_so(extbuild, venv, tmp_path):
    """torch is made to say CUDA 13.1, and NVIDIA's real wheels of that release are fetched."""
    (venv.site / "zz.pth").write_text("import torch; torch.version.cuda = '13.1'\n")
    project = setup_project(tmp_path / "tiny", STRICT)
    extbuild("import", project, python=venv.python)  # fetches setup.py's helpers
    offline = extbuild(project, *WHEEL, "--offline", python=venv.python).stderr
    assert "insists on CUDA 13.1, which is not at hand, so it was told that nvcc 13.0" in offline

    before = sorted(venv.site.iterdir())
    done = extbuild(project, *WHEEL, "--json", python=venv.python)
    assert re.search(r"fetching cuda-13.1 \(about \d+ MB", done.stderr)
    assert json.loads(done.stdout)["toolchain"]["toolkit"]["version"].startswith("13.1.")
    assert sorted(venv.site.iterdir()) == before


def test_a_toolkit_of_mixed_releases_is_never_used(extbuild, tmp_path):
    write_script(
        tmp_path / "cuda/bin/nvcc",
        f'case $1 in --dryrun) ;; *) exec {TOOLKIT}/bin/nvcc "$@";; esac',
    )
    (tmp_path / "cuda/include").mkdir()
    (tmp_path / "cuda/include/cuda_runtime.h").touch()
    (tmp_path / "cuda/include/cuda_runtime_api.h").write_text("#define CUDART_VERSION  13020\n")
    problem = extbuild.json("probe", CUDA_HOME=tmp_path / "cuda")["toolkits"][0]["problem"]
    assert problem == "its parts are mixed: the headers are from CUDA 13.2"


BANNER = "Cuda compilation tools, release 11.8, V11.8.89"
COMPONENTS = {
    "cuda_nvcc": {"bin/nvcc": f"#!/bin/sh\necho '{BANNER}'\n", "include/crt/host_config.h": ""},
    "cuda_cudart": {"include/cuda_runtime.h": "", "lib/libcudart.so": ""},
    "cuda_cccl": {"include/cub/cub.cuh": ""},
}


def publish(root):
    """Archives and a manifest, laid out as NVIDIA's are."""
    manifest = {"release_date": "2022-10-03"}
    for name, files in COMPONENTS.items():
        manifest[name] = {"name": name, "license": "CUDA Toolkit", "version": "11.8.89"}
        for platform in ("linux-x86_64", "linux-sbsa"):
            top = f"{name}-{platform}-11.8.89-archive"
            path = root / name / platform / f"{top}.tar.xz"
            path.parent.mkdir(parents=True)
            with tarfile.open(path, "w:xz") as archive:
                for file, text in {"LICENSE": name, **files}.items():
                    entry = tarfile.TarInfo(f"{top}/{file}")
                    entry.size, entry.mode = len(text), 0o755
                    archive.addfile(entry, io.BytesIO(text.encode()))
            manifest[name][platform] = {
                "relative_path": str(path.relative_to(root)),
                "sha256": hashlib.sha256(path.read_bytes()).hexdigest(),
                "md5": hashlib.md5(path.read_bytes()).hexdigest(),
                "size": str(path.stat().st_size),
            }
    (root / "redistrib_11.8.0.json").write_text(json.dumps(manifest))


def test_nvidias_archives_are_checked_merged_listed_and_removed(extbuild, server, tmp_path):
    publish(server.root)
    extbuild.env["EXTBUILD_CUDA_REDIST"] = server.url
    store = tmp_path / "home/toolchains"
    archives = {path: path.read_bytes() for path in server.root.glob("cuda_cccl/*/*")}
    for path, content in archives.items():
        path.write_bytes(content + b"\0")
    assert "does not have the SHA-256" in extbuild.refusal(
        "toolchain", "install", "cuda-11.8", status=3
    )
    assert not (store / "cuda-11.8").exists()

    for path, content in archives.items():
        path.write_bytes(content)
    assert extbuild("toolchain", "install", "nvcc", "11.8").stdout == "installed cuda-11.8\n"
    assert (store / "cuda-11.8/include/cub/cub.cuh").exists()
    assert (store / "cuda-11.8/lib64/libcudart.so").exists()
    listed = extbuild.json("toolchain", "list")
    assert listed["fetched"] == ["cuda-11.8"]
    assert {"name": "nvcc 11.8.89", "path": str(store / "cuda-11.8"), "problem": None} in listed[
        "found"
    ]

    requests = len(server.requests)
    extbuild("toolchain", "install", "cuda==11.8.0", "--offline")
    assert len(server.requests) == requests
    extbuild("toolchain", "remove", "cuda-11.8")
    assert not (store / "cuda-11.8").exists()


def test_conda_packages_come_from_the_users_mirror(extbuild, server, tmp_path):
    (tmp_path / "condarc").write_text(f"channel_alias: {server.url}\n")
    said = extbuild.refusal(
        "toolchain", "install", "gcc-11", status=3, CONDARC=tmp_path / "condarc"
    )
    assert f"from {server.url}/conda-forge" in said
    assert server.requests[0].startswith("/conda-forge/")


@pytest.mark.heavy
def test_headers_alone_are_fetched_for_a_cuda_library(extbuild, tmp_path):
    extbuild("toolchain", "install", "cuda-math-13.0")
    folder = tmp_path / "home/toolchains/cuda-math-13.0"
    assert sum(path.lstat().st_size for path in folder.rglob("*")) < 20e6
    assert (
        next(folder.glob("targets/*/include/cusparse.h")).parent.as_posix()
        in (extbuild.json("probe")["toolkits"][0]["include_dirs"])
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["install", "cuda-12.7"], "did you mean 'cuda-12."),
        (["remove", "../builds"], "not something that extbuild has fetched"),
        (["remove"], "toolchain remove NAME"),
        (["upgrade"], "cannot do 'toolchain upgrade'"),
    ],
)
def test_a_wrong_toolchain_command_exits_with_2(extbuild, arguments, message):
    assert message in extbuild.refusal("toolchain", *arguments, status=2)
