"""A marker secret, given in each way that the manual allows, is in no output and no file."""

import base64
import hashlib
import json
import platform
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest
from servers import serving
from support import module_source, recipe_project, run, setup_project, write_script, write_tree
from test_sources import commit, git

MARKER = "hunter2marker"
LOGIN = f"ci:{MARKER}"
WHEEL = ("--wheel-dir", "dist")


def traces_of(text):
    """The text in its usual encodings, and the start of its usual hashes."""
    data = text.encode()
    yield from (data, data.hex().encode(), base64.b64encode(data).rstrip(b"="))
    for name in ("md5", "sha1", "sha256"):
        digest = hashlib.new(name, data).digest()
        yield from (digest.hex()[:16].encode(), base64.urlsafe_b64encode(digest)[:12])


def contents_of(path):
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            return b"".join(map(archive.read, archive.namelist()))
    if path.name.endswith(".tar.zst"):
        return subprocess.run(["zstd", "-dc", path], capture_output=True, check=True).stdout
    return path.read_bytes()


class Watch:
    """Runs extbuild, and searches what it prints, writes and uploads. The user's own files, which
    may hold the marker, lie in `given`."""

    def __init__(self, extbuild, site):
        self.extbuild, self.site = extbuild, site
        self.given = extbuild.folder / "given"
        self.texts, self.printed = {MARKER, LOGIN}, ""

    def __call__(self, *arguments, status=0, python=..., **variables):
        words = [*arguments, *variables.values(), *(f"{n}={v}" for n, v in variables.items())]
        self.texts |= {str(word) for word in words if MARKER in str(word)}
        done = self.extbuild("-v", *arguments, status=status, python=python, **variables)
        self.printed += done.stdout + done.stderr
        return done

    def leaks(self):
        places = {"the output": self.printed.encode()}
        answers = (self.extbuild.folder / "home/answers").iterdir()
        for path in [*self.extbuild.folder.rglob("*"), *answers]:
            if path.is_file() and not path.is_symlink() and self.given not in path.parents:
                places[str(path)] = bytes(path) + contents_of(path)
        traces = {trace for text in self.texts for trace in traces_of(text)}
        return [(place, t) for place, data in places.items() for t in traces if t in data]


@pytest.fixture
def watch(extbuild, tmp_path):
    with serving(tmp_path / "site", LOGIN) as site:
        site.private = f"http://{LOGIN}@{site.host}/private"
        watching = Watch(extbuild, site)
        yield watching
    assert watching.leaks() == []


def pack(project, place):
    shutil.make_archive(place, "gztar", project.parent, project.name)


def publish(project, place):
    commit(project, {})
    git(project, "clone", "--quiet", "--bare", ".", place)
    git(place, "update-server-info")


def test_the_search_finds_a_hash(extbuild, tmp_path):
    (tmp_path / "record").write_text(hashlib.sha256(LOGIN.encode()).hexdigest())
    subprocess.run(["zstd", "-q", "-o", tmp_path / "a.tar.zst"], input=MARKER * 99, text=True)
    assert len(Watch(extbuild, None).leaks()) == 2


def test_in_an_address_that_fails(watch, tmp_path):
    host = watch.site.host
    ssh = write_script(watch.given / "ssh", 'echo "$@: Permission denied" >&2; exit 255')
    for target, status in {
        f"ops>=2 @ git+http://{LOGIN}@{host}/ops.git": 1,
        f"git+http://{LOGIN}@{host}/private/gone.git": 1,
        f"git+ssh://{LOGIN}@{host}/ops.git": 1,
        f"http://ci:ab/{MARKER}@{host}/ops.tar.gz": 2,
        f"git+http://ci:{MARKER}/ab@{host}/ops.git": 2,
        f"http://ci:{MARKER}#ab@{host}/ops.tar.gz": 2,
        f"http://{MARKER}@{host}/gone.zip?X-Amz-Signature={MARKER}": 1,
        f"http://{host}/t/{MARKER}/gone.zip": 1,
    }.items():
        watch(target, "--dry-run", "--json", status=status, GIT_SSH_COMMAND=ssh)
    watch("probe", f"--no-such={watch.site.private}", status=2)

    log = f"Collecting git+https://{LOGIN}@{host}/ops.git\nBuilding wheel for ops (setup.py)\n"
    write_tree(watch.given, {"log": log + "ModuleNotFoundError: No module named 'torch'\n"})
    assert "ops.git" in watch("explain", watch.given / "log", python=None).stdout


def test_in_the_address_of_an_install_with_a_lock_file_and_a_team_cache(watch, uv_venv, tmp_path):
    pack(recipe_project(watch.given / "tiny"), watch.site.root / "private/tiny")
    address = f"{watch.site.private}/tiny.tar.gz?token={MARKER}"
    team = ("--cache-url", f"{watch.site.private}/team")
    done = watch(address, "--lock", "--json", *team, python=uv_venv.python)
    assert "stored the wheel in the team cache" in done.stderr
    watch(address, "--locked", "--offline", python=uv_venv.python)
    watch("doctor", "--json", python=uv_venv.python)
    watch("cache", "--json")

    # The lock file's address lacks the token, and is not fetched in its place.
    asked = len(watch.site.requests)
    assert "give the whole address" in watch("--locked", *WHEEL, status=2).stderr
    assert len(watch.site.requests) == asked


def test_in_a_git_address_it_serves_relative_submodules_only(watch):
    private = watch.site.root / "private"
    publish(write_tree(watch.given / "third", {"v.h": "#define V 5"}), private / "third.git")
    for name, url in {"near": "../third.git", "far": f"{watch.site.url}/private/third.git"}.items():
        project = recipe_project(watch.given / name)
        commit(project, {})
        git(project, "-c", "protocol.file.allow=always", "submodule", "add", watch.given / "third")
        git(project, "config", "-f", ".gitmodules", "submodule.third.url", url)
        publish(project, private / f"{name}.git")

    watch.extbuild.env["GIT_TERMINAL_PROMPT"] = "0"
    plan = watch(f"git+{watch.site.private}/near.git@HEAD", "--dry-run", "--json").stdout
    assert (watch.given / json.loads(plan)["source"] / "third/v.h").exists()
    watch("list", f"git+{watch.site.private}/far.git@HEAD", status=1)


def test_in_a_recipe_the_address_table_netrc_or_a_proxy(watch):
    site = watch.site
    project = recipe_project(watch.given / "tiny")
    pack(project, site.root / "private/tiny")
    address = f"{site.private}/tiny.tar.gz"
    sha256 = hashlib.sha256((site.root / "private/tiny.tar.gz").read_bytes()).hexdigest()
    recipe = (project / "extbuild.yaml").read_text()
    files = {
        "far.yaml": f"{recipe}source: {{url: '{address}', sha256: {sha256}}}\n",
        "recipes/addresses.yaml": f"addresses: [{{name: our-ops, url: '{address}'}}]",
        ".netrc": f"machine 127.0.0.1 login ci password {MARKER}\n",
    }
    write_tree(watch.given, files)
    watch(watch.given / "far.yaml", "--dry-run", "--json")
    watch("list", "our-ops", EXTBUILD_PATH=watch.given)
    assert "our-ops" in watch("list", EXTBUILD_PATH=watch.given).stdout
    watch("list", f"{site.url}/private/tiny.tar.gz", HOME=watch.given)
    proxy = {"http_proxy": f"http://{LOGIN}@{site.host}", "no_proxy": "", "NO_PROXY": ""}
    watch("list", f"{site.url}/gone.zip", status=1, **proxy)


def test_addresses_that_differ_only_in_a_secret_stay_apart(watch):
    site = watch.site
    for key in ("a", "b"):
        pack(recipe_project(watch.given / key, f"features: {{name: of-{key}}}"), site.root / key)

    def serve_by_key(request):
        request.path = f"/{request.path[-1]}.tar.gz"

    site.interfere = serve_by_key
    for options in ([], ["--offline"]):
        for key in ("a", "b"):
            address = f"{site.url}/source.tar.gz?key={MARKER}{key}"
            assert f"--of-{key}" in watch("list", address, *options).stdout


def reading_project(watch, line):
    body = f'{line}\nmodules = [CppExtension("tiny", ["tiny.cpp"])]'
    return setup_project(watch.given / "tiny", body)


def builder(watch, project):
    """Builds with a team cache. Each home has a key of its own, as on another machine."""

    def build(name, **variables):
        home = watch.extbuild.folder / f"home {name}"
        if not home.exists():
            next(watch.extbuild.another_home(name).glob("key-*")).unlink()
        team = {"EXTBUILD_CACHE_URL": f"{watch.site.url}/team", "EXTBUILD_CACHE_TOKEN": MARKER}
        done = watch(project, *WHEEL, "--json", EXTBUILD_HOME=home, **team | variables)
        return json.loads(done.stdout)["reused"], done.stderr

    return build


def test_in_a_variable_that_setup_py_reads_and_prints(watch):
    line = 'print("using", os.environ["INDEX_PASSWORD"]); os.system("true $INDEX_PASSWORD")'
    build = builder(watch, reading_project(watch, line))
    reused, said = build("a", INDEX_PASSWORD=MARKER)
    assert reused is None
    assert "not shared: its build could read INDEX_PASSWORD, which may hold a secret" in said
    assert not list(watch.site.root.glob("team/*.json"))
    assert build("a", INDEX_PASSWORD=MARKER)[0] == "wheel"
    assert build("a", INDEX_PASSWORD="another")[0] is None


def test_under_an_innocent_name_nothing_goes_to_a_team(watch):
    line = 'os.environ.get("FLAVOUR") in ("fast", "small")'
    build = builder(watch, reading_project(watch, line))
    assert "not shared: its build could read FLAVOUR" in build("a", FLAVOUR=MARKER)[1]
    assert not list(watch.site.root.glob("team/*.json"))

    assert "stored the wheel in the team cache" in build("a", FLAVOUR="fast")[1]
    assert build("b", FLAVOUR="fast")[0] == "team"
    assert build("b", FLAVOUR="small")[0] is None


@pytest.mark.heavy
def test_a_build_that_may_read_any_variable_is_shared_only_if_all_are_harmless(watch):
    build = builder(watch, reading_project(watch, "dict(os.environ)"))
    env = watch.extbuild.env
    watch.extbuild.env = {n: v for n, v in env.items() if n == "PATH" or "EXTBUILD" in n}
    assert "could read DB, which may" in build("a", DB=MARKER, SIZE=256)[1]
    assert "stored the wheel in the team cache" in build("a", SIZE=256)[1]


@pytest.mark.real
def test_importing_the_real_torch_reads_no_variable_of_the_users(watch):
    build = builder(watch, reading_project(watch, ""))
    assert "stored the wheel in the team cache" in build("a", DB=MARKER)[1]
    assert build("a", DB="other")[0] == "wheel"


def test_in_a_compilers_flags(watch):
    body = """
        macros = [("LICENSE", '"%s"' % os.environ["HF_TOKEN"])]
        modules = [CUDAExtension("tiny", ["tiny.cpp", "kernel.cu"], define_macros=macros)]
    """
    lengths = "#define TEXT(x) #x\n#define LENGTH(x) sizeof(TEXT(x))"
    source = module_source("100 * sizeof(LICENSE) + LENGTH(API_TOKEN)", lengths)
    project = setup_project(watch.given / "tiny", body, {"tiny.cpp": source})
    team = ("--cache-url", f"{watch.site.url}/team")

    def value_with(secret):
        flags = dict.fromkeys(["CXXFLAGS", "LDFLAGS"], f"-DAPI_TOKEN={secret}")
        done = watch(project, *WHEEL, *team, "--arch=9.0", "--json", HF_TOKEN=secret, **flags)
        shutil.unpack_archive(json.loads(done.stdout)["wheel"], watch.given / secret, "zip")
        code = "import torch, tiny; print(tiny.value)"
        return int(run(watch.extbuild.python, "-c", code, cwd=watch.given / secret))

    assert value_with(MARKER) == 101 * (len(MARKER) + 1)
    assert value_with(f"{MARKER}s") == 101 * (len(MARKER) + 2)
    assert list(watch.extbuild.folder.glob("home/steps/*.tar.zst"))
    assert not [each for each in watch.site.requests if ".tar.zst" in str(each)]


def test_in_the_index_of_a_matrix(watch, releases):
    releases.lend_torch()
    releases.plain("numpy", "1.0")
    shutil.copytree(releases.root, watch.site.root / "private/simple")
    project = recipe_project(watch.given / "tiny")
    index = {"UV_DEFAULT_INDEX": f"{watch.site.private}/simple", "UV_CACHE_DIR": watch.given / "uv"}
    watch(project, "--matrix", "torch=2.99", *WHEEL, status=3, **index)
    watch(project, "--matrix", "torch=2.14.1", *WHEEL, "--json", HF_TOKEN=MARKER, **index)

    # Its module uses nothing of torch, so any later torch will do.
    (wheel,) = watch.extbuild.folder.glob("dist/tiny/*.whl")
    assert b"Requires-Dist: torch>=2.14\n" in contents_of(wheel)


def test_a_wheel_that_holds_the_caches_token_is_not_shared(watch):
    line = """
        open("made.py", "w").write(repr(os.environ["EXTBUILD_CACHE_TOKEN"]))
        extra["py_modules"] = ["made"]"""
    project = reading_project(watch, line.replace("\n        ", "\n"))
    said = builder(watch, project)("a", EXTBUILD_CACHE_TOKEN="another-token")[1]
    assert "not shared: its build has written a secret into it" in said
    assert not list(watch.site.root.glob("team/*.whl"))


def test_in_an_option_for_setup_py(watch, uv_venv):
    line = 'sys.argv = [word for word in sys.argv if not word.startswith("--api-token=")]'
    options = ("--lock", "--json", "--trace", "--cache-url", f"{watch.site.url}/team")
    project = reading_project(watch, line)
    done = watch(project, f"--build-option=--api-token={MARKER}", *options, python=uv_venv.python)
    assert "not shared: there may be a secret in the features" in done.stderr
    assert "lacks the secret" in watch("--locked", *WHEEL, status=2).stderr


def test_in_a_build_that_fails(watch):
    line = 'sys.exit("cannot log in with " + os.environ["HF_TOKEN"])'
    said = watch(reading_project(watch, line), *WHEEL, "--json", status=1, HF_TOKEN=MARKER).stderr
    assert "cannot log in with REDACTED" in said


def test_the_shell_is_not_given_a_team_cache_without_its_login(watch):
    address = f"{watch.site.private}/team"
    assert "export CXX=" in watch("env", EXTBUILD_CACHE_URL=address).stdout
    assert "export it yourself" in watch("env", "--cache-url", address, status=2).stderr


@pytest.mark.heavy
@pytest.mark.parametrize("way", ["variable", "option", "requirements", "git"])
def test_in_the_address_of_an_index(watch, target, releases, way):
    site = watch.site
    body = 'modules = [CppExtension("tiny", ["tiny.cpp"])]'
    project = setup_project(watch.given / "tiny-1.0", body, {"tiny.cpp": module_source()})
    subprocess.run([target.python, "setup.py", "-q", "sdist"], cwd=project, check=True)
    index = shutil.copytree(releases.folder("setuptools").parent, site.root / "private/simple")
    shutil.copytree(project / "dist", index / "tiny")

    address = f"{site.private}/simple"
    caches = {"PIP_CACHE_DIR": watch.given / "pip", "UV_CACHE_DIR": watch.given / "uv"}
    env = watch.extbuild.env
    watch.extbuild.env = {n: v for n, v in env.items() if "INDEX" not in n} | caches
    if way == "variable":
        watch("tiny", "--lock", python=target.python, PIP_INDEX_URL=address, UV_INDEX_URL=address)
    elif way == "option":
        watch("tiny", "--index-url", address, python=target.python)
    else:
        source = f"{address}/tiny/tiny-1.0.tar.gz"
        if way == "git":
            publish(project, site.root / "private/tiny.git")
            source = f"git+{site.private}/tiny.git"
        listed = f"--index-url {address}\ntiny @ {source}\n"
        write_tree(watch.given, {"requirements.txt": listed})
        watch("-r", watch.given / "requirements.txt", python=target.python)
    assert target.evaluate("import torch, tiny; print(tiny.value)") == "42"


@pytest.mark.heavy
@pytest.mark.parametrize("command", ["sync", "run", "doctor"])
def test_in_the_index_of_each_command_that_installs(watch, request, releases, command):
    venv = request.getfixturevalue("uv_venv" if command == "sync" else "venv")
    body = 'modules = [CppExtension("tiny", ["tiny.cpp"])]'
    project = setup_project(watch.given / "tiny-1.0", body)
    subprocess.run([venv.python, "setup.py", "-q", "sdist"], cwd=project, check=True)
    simple = watch.site.root / "private/simple"
    shutil.copytree(releases.folder("setuptools").parent, simple)
    shutil.copytree(project / "dist", simple / "tiny")

    address = f"{watch.site.private}/simple"
    caches = {"PIP_CACHE_DIR": watch.given / "pip", "UV_CACHE_DIR": watch.given / "uv"}
    watch.extbuild.env = {n: v for n, v in watch.extbuild.env.items() if "INDEX" not in n} | caches
    index = {"PIP_INDEX_URL": address, "UV_INDEX_URL": address}
    if command == "sync":
        listed = '[project]\nname = "app"\nversion = "1"\ndependencies = ["tiny"]\n'
        write_tree(watch.extbuild.folder, {"pyproject.toml": listed})
        watch("sync", python=venv.python, **index)
    elif command == "run":
        pip = [venv.python, "-m", "pip", "install", "--no-build-isolation", "tiny"]
        watch("run", "--", *pip, python=None, **index)
    else:
        watch("tiny", python=venv.python, **index)
        next(venv.site.glob("tiny.*.so")).write_bytes(b"")
        watch("doctor", "--fix", "--json", python=venv.python, **index)
    assert venv.evaluate("import torch, tiny; print(tiny.value)") == "42"


def conda_channel(folder, scratch):
    """With the smallest of the toolchain's parts, which is one header."""
    subdir = {"x86_64": "linux-64", "aarch64": "linux-aarch64"}[platform.machine()]
    packages = {}
    for name in ("cuda-profiler-api", "cuda-version"):
        index = {"name": name, "version": "13.0", "build": "0", "build_number": 0, "depends": []}
        header = {"_path": f"include/{name}.h", "path_type": "hardlink"}
        files = {
            header["_path"]: "",
            "info/index.json": json.dumps(index),
            "info/paths.json": json.dumps({"paths": [header], "paths_version": 1}),
        }
        tree = write_tree(scratch / name, files)
        made = Path(shutil.make_archive(folder / subdir / f"{name}-13.0-0", "bztar", tree))
        sha256 = hashlib.sha256(made.read_bytes()).hexdigest()
        packages[made.name] = {**index, "subdir": subdir, "sha256": sha256}
    listing = json.dumps({"packages": packages})
    write_tree(folder, {f"{subdir}/repodata.json": listing, "noarch/repodata.json": "{}"})


@pytest.mark.real
def test_in_the_address_of_a_mirror_of_toolchains(watch):
    site = watch.site
    site.interfere = lambda request: setattr(request, "path", request.path.replace(MARKER, "x"))
    channel = {"EXTBUILD_CONDA_CHANNEL": f"{site.private}/t/{MARKER}/forge"}
    install = ("toolchain", "install", "cuda-profiler-13.0")
    assert "/private/t/REDACTED/forge" in watch(*install, status=3, **channel).stderr

    conda_channel(site.root / "private/t/x/forge", watch.given)
    watch(*install, **channel)
    assert list(watch.extbuild.folder.glob("home/toolchains/*/include/cuda-profiler-api.h"))
    watch("toolchain", "install", "cuda-profiler-11.8", status=1, EXTBUILD_CUDA_REDIST=site.private)
