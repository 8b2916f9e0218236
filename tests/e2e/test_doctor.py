"""Each verdict is about a module that is really broken, and is held against a real import."""

import json
import shutil
import subprocess
import sysconfig
import zipfile
from pathlib import Path

import pytest
from broken import (
    OF_EITHER_TORCH,
    SUFFIX,
    WITH_STRING,
    compile_module,
    import_error,
    old_glibc,
    old_libstdcxx,
    old_torch_site,
    register,
)
from support import (
    TOOLS,
    TORCH_SITE,
    module_source,
    recipe_project,
    run,
    setup_project,
    snapshot,
    write_tree,
)

# The textbook case is basic_stringstream's constructor, but this torch has a copy of that.
TO_CHARS = (
    "#include <charconv>\nchar out[9];\nint text() { return *std::to_chars(out, out + 9, .5).ptr; }"
)
STABLE = module_source("aoti_torch_dtype_float32()", 'extern "C" int aoti_torch_dtype_float32();')


def findings(extbuild, *arguments, status=1, **options):
    return extbuild.json("doctor", *arguments, status=status, **options)["findings"]


def borrow(venv, site):
    (venv.site / "torch.pth").write_text(f"{site}\n")


@pytest.mark.real
def test_a_healthy_environment_is_described_and_left_alone(extbuild, uv_venv):
    stable = compile_module(uv_venv.site / "stable", STABLE, "-ltorch_cpu", site=TORCH_SITE)
    fine = compile_module(uv_venv.site / "fine", WITH_STRING, site=TORCH_SITE)
    register(uv_venv.site, "fine", [fine, stable])
    before = snapshot(uv_venv.site)
    said = extbuild("doctor", "--fix", python=uv_venv.python).stdout
    for row in (
        "python ",
        "torch ",
        "driver ",
        "GPUs ",
        "toolkits ",
        "compilers ",
        "would use  nvcc",
    ):
        assert f"\n{row}" in f"\n{said}"
    assert said.endswith("checked 2 modules in 1 package: no fault\n")
    after = snapshot(uv_venv.site)
    del before[uv_venv.site], after[uv_venv.site]  # the environment's lock lay there for a moment
    assert after == before
    assert not import_error(uv_venv.python, "fine, stable")


@pytest.mark.real
def test_a_bridge_that_borrows_torchs_c_interface_is_healthy(extbuild, uv_venv):
    """Packages that work without torch have such a module, as cuda-core does."""
    write_tree(uv_venv.site, {"bridge.cpp": STABLE.replace("tiny", "bridge")})
    module = uv_venv.site / f"bridge{SUFFIX}"
    include = f"-I{sysconfig.get_path('include')}"
    run("g++", "-shared", "-fPIC", include, "bridge.cpp", "-o", module, cwd=uv_venv.site)
    register(uv_venv.site, "bridge", [module])

    load = "ctypes.CDLL(torch._C.__file__, ctypes.RTLD_GLOBAL); import bridge; print(bridge.value)"
    assert uv_venv.evaluate(f"import ctypes, torch; {load}").isdigit()
    assert findings(extbuild, status=0, python=uv_venv.python) == []

    # A name that this torch lacks is still a fault.
    source = STABLE.replace("tiny", "bridge").replace("float32", "unheard_of")
    write_tree(uv_venv.site, {"bridge.cpp": source})
    run("g++", "-shared", "-fPIC", include, "bridge.cpp", "-o", module, cwd=uv_venv.site)
    assert [each["fault"] for each in findings(extbuild, python=uv_venv.python)] == [True]


@pytest.mark.real
def test_another_torch_and_the_other_abi_are_told_apart(extbuild, uv_venv):
    site = uv_venv.site
    module = compile_module(
        site / "abi", WITH_STRING, "-D_GLIBCXX_USE_CXX11_ABI=0", site=TORCH_SITE
    )
    register(site, "abi", [module])
    register(site, "old", [compile_module(site / "old", OF_EITHER_TORCH, site=old_torch_site())])
    abi, old = findings(extbuild, python=uv_venv.python)
    assert (abi["kind"], abi["package"], abi["library"]) == ("cxx11-abi", "abi", "libc10.so")
    assert "std::string" in abi["symbol"]
    assert (old["kind"], old["modules"], old["library"]) == ("other-torch", ["old"], "libc10.so")
    assert old["symbol"].startswith("c10::SymInt::sym_eq(")
    assert old["fix"] == f"extbuild doctor --fix --python {uv_venv.python}"
    assert "undefined symbol: _ZNK3c106SymInt6sym_eq" in import_error(uv_venv.python, "old")
    assert "Ss\n" in import_error(uv_venv.python, "abi")


@pytest.mark.parametrize("versioned", [True, False])
@pytest.mark.real
def test_an_old_libstdcxx_is_named_with_the_reason_that_it_is_loaded(extbuild, uv_venv, versioned):
    old = old_libstdcxx()
    flags = ["-Wl,-rpath,/usr/lib/x86_64-linux-gnu"] if versioned else [f"-L{old}"]
    compile_module(
        uv_venv.site / "tiny", module_source("text()", TO_CHARS), *flags, site=TORCH_SITE
    )
    assert findings(extbuild, status=0, python=uv_venv.python) == []
    (finding,) = findings(extbuild, python=uv_venv.python, LD_LIBRARY_PATH=old)
    assert finding["kind"] == "libstdc++"
    assert finding["library"].startswith(f"{old}/libstdc++.so.6")
    assert f"because LD_LIBRARY_PATH has {old}" in " ".join(finding["details"])
    error = import_error(uv_venv.python, "tiny", LD_LIBRARY_PATH=old)
    if versioned:
        assert f"{finding['version']}' not found" in error
    else:
        assert finding["symbol"] == "std::to_chars(char*, char*, double)"
        assert "undefined symbol: _ZSt8to_charsPcS_d" in error


@pytest.mark.heavy
def test_an_old_glibc_on_the_target(extbuild, tmp_path):
    source = module_source("pow(two, two)", "#include <math.h>\nvolatile double two = 2;")
    module = compile_module(tmp_path / "tiny", source)
    assert findings(extbuild, module, status=0) == []
    (finding,) = findings(
        extbuild, module, "--facts", extbuild.facts_file(machine={"glibc": "2.17"})
    )
    assert (finding["kind"], finding["version"]) == ("glibc", "GLIBC_2.29")
    loader = [next(old_glibc().glob("ld-2.17.so")), "--library-path", old_glibc(), module]
    listed = subprocess.run(
        loader, capture_output=True, text=True, env={"LD_TRACE_LOADED_OBJECTS": "1"}
    )
    assert "version `GLIBC_2.29' not found" in listed.stdout + listed.stderr


@pytest.mark.heavy
def test_another_cudas_runtime_is_a_fault_only_if_it_is_not_found(extbuild, uv_venv, tmp_path):
    install = [
        TOOLS / "uv",
        "pip",
        "install",
        "--python",
        uv_venv.python,
        "--target",
        tmp_path / "cu12",
    ]
    run(*install, "nvidia-cuda-runtime-cu12")
    runtime = next(tmp_path.glob("cu12/nvidia/*/lib/libcudart.so.12"))
    compile_module(uv_venv.site / "tiny", module_source(), runtime)
    (finding,) = findings(extbuild, python=uv_venv.python)
    assert (finding["kind"], finding["library"]) == ("cuda-runtime", "libcudart.so.12")
    assert "built for CUDA 12" in finding["cause"]
    assert "libcudart.so.12: cannot open" in import_error(uv_venv.python, "tiny")

    found = {"LD_LIBRARY_PATH": runtime.parent}
    assert not findings(extbuild, status=0, python=uv_venv.python, **found)[0]["fault"]
    assert not import_error(uv_venv.python, "tiny", **found)


@pytest.mark.heavy
def test_device_code_is_held_against_the_gpu_and_the_driver(extbuild, tmp_path):
    def verdict(module, sm, cuda):
        facts = json.loads(probed)
        facts["driver"].update(cuda=cuda, gpus=[{"sm": sm}])
        (tmp_path / "gpu.json").write_text(json.dumps(facts))
        done = subprocess.run(
            extbuild.command("doctor", module, "--facts", tmp_path / "gpu.json", "--json"),
            capture_output=True,
            env=extbuild.env,
        )
        found = json.loads(done.stdout)["findings"]
        return [(each["kind"], each["version"]) for each in found if each["package"] != "torch"]

    probed = extbuild("probe").stdout
    native = compile_module(
        tmp_path / "a", module_source(), kernel=["-gencode=arch=compute_80,code=sm_80"]
    )
    with_ptx = compile_module(tmp_path / "b", module_source(), kernel=["-arch=sm_80"])
    specific = compile_module(
        tmp_path / "c",
        module_source(),
        kernel=["-gencode=arch=compute_90a,code=[sm_90a,compute_90a]"],
    )
    assert verdict(native, 86, "13.0") == []
    assert verdict(native, 90, "13.0") == [("no-device-code", "sm_90")]
    assert verdict(with_ptx, 75, "13.0") == [("no-device-code", "sm_75")]
    assert verdict(with_ptx, 90, "13.0") == []
    assert verdict(with_ptx, 90, "12.9") == [("ptx-too-new", "PTX 9.0")]
    assert verdict(with_ptx, 80, "12.9") == []
    assert verdict(specific, 90, "13.0") == []
    assert verdict(specific, 100, "13.0") == [("no-device-code", "sm_100")]
    assert "it holds sm_80" in extbuild("doctor", native, "--arch", "Hopper", status=1).stdout


def test_the_loaders_search_order_is_followed(extbuild, uv_venv, tmp_path):
    """An RPATH comes before LD_LIBRARY_PATH, and a RUNPATH after it."""
    for folder, name in (("good", "helper"), ("bad", "other")):
        write_tree(tmp_path / folder, {"helper.c": f"int {name}(void) {{ return 1; }}"})
        run("gcc", "-shared", "-o", "libhelper.so", "helper.c", cwd=tmp_path / folder)
    source = module_source("helper()", 'extern "C" int helper();')
    link = [f"-L{tmp_path}/good", "-lhelper", f"-Wl,-rpath,{tmp_path}/good"]
    compile_module(uv_venv.site / "by_rpath", source, *link, "-Wl,--disable-new-dtags")
    compile_module(uv_venv.site / "by_runpath", source, *link, "-Wl,--enable-new-dtags")
    bad = {"LD_LIBRARY_PATH": tmp_path / "bad"}
    (finding,) = findings(extbuild, python=uv_venv.python, **bad)
    assert (finding["modules"], finding["symbol"]) == (["by_runpath"], "helper")
    assert not import_error(uv_venv.python, "by_rpath", **bad)
    assert "undefined symbol: helper" in import_error(uv_venv.python, "by_runpath", **bad)


def test_a_wheel_is_checked_before_it_is_installed(extbuild, tmp_path):
    tree = tmp_path / "tree"
    module = compile_module(tree / "pkg/_C", WITH_STRING, "-D_GLIBCXX_USE_CXX11_ABI=0")
    other = shutil.copy(module, module.with_name("_D.cpython-38-x86_64-linux-gnu.so"))
    register(tree, "pkg", [module, other], version="2.0+cu12")
    with zipfile.ZipFile(tmp_path / "pkg.whl", "w") as wheel:
        for file in filter(Path.is_file, tree.rglob("*")):
            wheel.write(file, file.relative_to(tree))
    abi, python = findings(extbuild, "pkg.whl")
    assert (abi["kind"], abi["files"]) == ("cxx11-abi", [f"pkg/_C{SUFFIX}"])
    assert abi["fix"].startswith("extbuild pkg==2.0 ")
    assert (python["kind"], python["modules"]) == ("other-python", ["pkg._D"])
    (tmp_path / "notes.txt").write_text("hello")
    assert "neither a shared library nor" in extbuild.refusal("doctor", "notes.txt", status=2)


@pytest.mark.heavy
def test_apex_without_extensions_and_the_unrelated_apex(extbuild, venv, tmp_path):
    ours = write_tree(
        tmp_path / "apex",
        {"apex/__init__.py": "", "setup.py": "import setuptools\nsetuptools.setup(name='apex')"},
    )
    venv.pip("install", ours)
    (finding,) = findings(extbuild, python=venv.python)
    assert finding["kind"] == "no-extensions"
    assert finding["fix"].startswith(f"extbuild {ours} --cpp-ext --cuda-ext")
    venv.pip("install", "--no-deps", "apex==0.9.10.dev0")
    (finding,) = findings(extbuild, python=venv.python)
    assert finding["kind"] == "wrong-package"
    assert finding["fix"].startswith("extbuild apex --cpp-ext --cuda-ext")


def test_a_source_folder_that_shadows_the_install(extbuild, uv_venv, tmp_path):
    write_tree(uv_venv.site, {"pkg/__init__.py": "from . import _C"})
    register(uv_venv.site, "pkg", [compile_module(uv_venv.site / "pkg/_C", module_source())])
    checkout = write_tree(tmp_path / "checkout", {"pkg/__init__.py": "from . import _C"})
    assert findings(extbuild, status=0, python=uv_venv.python) == []
    (finding,) = findings(extbuild, python=uv_venv.python, cwd=checkout)
    assert finding["kind"] == "shadowed"
    assert f"{checkout}/pkg" in finding["cause"]
    assert "cannot import name '_C'" in import_error(uv_venv.python, "pkg", cwd=checkout)


def test_a_torch_that_does_not_import_is_the_finding(extbuild):
    (finding,) = findings(extbuild, python=TOOLS / "python")
    assert finding["details"] == ["ModuleNotFoundError: No module named 'torch'"]


def switched_project(folder):
    body = """
        modules = [CppExtension("tiny", ["tiny.cpp"])]
        for switch in ("--unwanted", "--extra"):
            if switch in sys.argv or os.environ.get("WITH" + switch[2:].upper()):
                sys.argv = [word for word in sys.argv if word != switch]
                modules.append(CppExtension(switch[2:], [switch[2:] + ".cpp"]))
    """
    files = {f"{name}.cpp": module_source().replace("tiny", name) for name in ("extra", "unwanted")}
    return setup_project(folder, body, {**files, "tiny.cpp": OF_EITHER_TORCH})


@pytest.mark.parametrize("builder", ["extbuild", "pip"])
@pytest.mark.real
def test_after_a_torch_upgrade_fix_is_the_only_command(extbuild, venv, tmp_path, builder):
    project = switched_project(tmp_path / "tiny")
    borrow(venv, old_torch_site())
    if builder == "extbuild":
        extbuild(project, python=venv.python, WITHEXTRA=1)
    else:
        venv.pip("install", "wheel", "setuptools<70")
        install = [venv.python, "-m", "pip", "install", "--no-build-isolation", project]
        run(*install, env={**extbuild.env, "WITHEXTRA": "1"})
    assert not import_error(venv.python, "tiny, extra")
    borrow(venv, TORCH_SITE)
    assert "undefined symbol" in import_error(venv.python, "tiny")

    (project / "tiny.cpp").write_text("#error not yet")
    before = (venv.site / f"tiny{SUFFIX}").read_bytes()
    reason = "tiny.cpp has changed" if builder == "extbuild" else "not yet"
    assert reason in extbuild.refusal("doctor", "--fix", python=venv.python)
    assert (venv.site / f"tiny{SUFFIX}").read_bytes() == before

    (project / "tiny.cpp").write_text(OF_EITHER_TORCH)
    result = extbuild.json("doctor", "--fix", python=venv.python)
    assert (result["rebuilt"], result["findings"], result["packages"]) == (["tiny"], [], 1)
    assert venv.evaluate("import torch, tiny, extra; print(tiny.value)") == "42"


def test_a_package_whose_source_is_gone_is_left_as_it_is(extbuild, uv_venv, tmp_path):
    module = compile_module(uv_venv.site / "abi", WITH_STRING, "-D_GLIBCXX_USE_CXX11_ABI=0")
    origin = json.dumps({"url": f"file://{tmp_path}/my%20source", "dir_info": {}})
    write_tree(register(uv_venv.site, "abi", [module]), {"direct_url.json": origin})
    (finding,) = findings(extbuild, "--fix", python=uv_venv.python)
    assert f"its source at {tmp_path}/my source is gone" in finding["fix"]
    assert module.exists()


def test_a_newer_install_record_is_refused_and_kept(extbuild, uv_venv, tmp_path):
    module = compile_module(uv_venv.site / "tiny", WITH_STRING, "-D_GLIBCXX_USE_CXX11_ABI=0")
    record = register(uv_venv.site, "tiny", [module]) / "extbuild.json"
    record.write_text('{"format": 2, "unheard_of": true}')
    warning, fault = findings(extbuild, "--fix", python=uv_venv.python)
    assert (fault["kind"], warning["kind"]) == ("cxx11-abi", "newer-record")
    assert "upgrade extbuild" in fault["fix"]
    said = extbuild.refusal(recipe_project(tmp_path / "tiny"), python=uv_venv.python, status=2)
    assert "format 2 is newer than this extbuild" in said
    assert record.exists()


def test_of_a_module_for_each_torch_only_this_ones_counts(extbuild, uv_venv):
    broken = compile_module(
        uv_venv.site / "pkg/a_torch21", WITH_STRING, "-D_GLIBCXX_USE_CXX11_ABI=0"
    )
    files = [broken, shutil.copy(broken, broken.with_name("a_torch24.so"))]
    register(uv_venv.site, "pkg", files)
    assert findings(extbuild, status=0, python=uv_venv.python) == []
    register(uv_venv.site, "pkg", [*files, shutil.copy(broken, broken.with_name("a_torch214.so"))])
    assert findings(extbuild, python=uv_venv.python)[0]["modules"] == ["pkg.a_torch214"]
