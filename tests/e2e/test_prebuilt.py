"""Wheels that somebody else has built: a release's own, a named place's, a team's signed ones."""

import contextlib
import hashlib
import http.server
import shutil
import socket
import tarfile
import threading
import time
import zipfile
from pathlib import Path

import pytest
from releases import extension, values
from support import KERNEL, module_source, recipe_project, run, setup_project, write_tree

pytestmark = pytest.mark.heavy

ARCH = ("--arch", "9.0")
WITH_KERNELS = 'modules = [CUDAExtension("tiny", ["tiny.cpp", "kernel.cu"])]'
DOWNLOADING = """
    import urllib.request
    from setuptools.command.bdist_wheel import bdist_wheel

    class Cached(bdist_wheel):
        def run(self):
            if os.environ.get("TINY_FORCE_BUILD"):
                return super().run()
            urllib.request.urlretrieve({url!r} + torch.__version__[:4] + "/{name}", "tiny.whl")

    extra["cmdclass"]["bdist_wheel"] = Cached
    modules = [CppExtension("tiny", ["tiny.cpp"])]
"""


def publish_source(releases, tree):
    (tree / "PKG-INFO").write_text("Metadata-Version: 2.1\nName: tiny\nVersion: 1.0\n")
    with tarfile.open(releases.folder("tiny") / "tiny-1.0.tar.gz", "w:gz") as archive:
        archive.add(tree, "tiny-1.0")


def makers_wheel(extbuild, tmp_path, value, *options, body=None, prelude=""):
    files = {"tiny.cpp": module_source(value, prelude), "kernel.cu": KERNEL}
    body = body or 'modules = [CppExtension("tiny", ["tiny.cpp"])]'
    project = setup_project(tmp_path / "maker", body, files)
    home = tmp_path / "home maker"
    home = home if home.exists() else extbuild.another_home("maker")
    env = {"EXTBUILD_HOME": home, "FORCE_CUDA": int("CUDA" in body)}
    made = extbuild.json(project, *options, "--wheel-dir", f"made{value}", **env)
    return Path(made["wheel"])


def relabelled(wheel, folder, label):
    name, _, tags = wheel.name.split("-", 2)
    return Path(shutil.copy(wheel, folder / f"{name}-1.0{label}-{tags}"))


@pytest.fixture
def ready(extbuild, releases, tmp_path):
    """A release whose source gives 1, and whose wheel on the index gives 2."""
    wheel = makers_wheel(extbuild, tmp_path, 2)
    publish_source(releases, extension(tmp_path / "source", "tiny"))
    return Path(shutil.copy(wheel, releases.folder("tiny")))


def test_the_makers_wheel_is_taken_unless_the_build_would_differ(extbuild, ready, target, server):
    def build(*options, **env):
        result = extbuild.json("tiny", *options, python=target.python, **env)
        return result["reused"], values(target, "tiny")

    first = extbuild.json("tiny", python=target.python)
    assert first["prebuilt"].startswith(f"{server.url}/tiny/tiny-1.0")
    assert (first["reused"], values(target, "tiny")) == ("prebuilt", "2")
    assert not list(extbuild.folder.glob("home/builds/*/ninja-*"))
    assert build() == ("install", "2")
    assert build("--fast-ext") == (None, "101")
    assert build(CXXFLAGS="-O1") == (None, "1")
    assert build("--exact") == (None, "1")
    assert build("--no-prebuilt") == (None, "1")


def test_each_unfit_wheel_is_passed_over_with_its_reason(extbuild, releases, venv, tmp_path):
    folder = releases.folder("tiny")
    publish_source(releases, setup_project(tmp_path / "source", WITH_KERNELS))
    fit = makers_wheel(extbuild, tmp_path, 2, *ARCH, body=WITH_KERNELS)
    other_gpu = makers_wheel(extbuild, tmp_path, 3, "--arch", "8.0", body=WITH_KERNELS)
    relabelled(fit, folder, "+cu13torch2.4")
    relabelled(fit, folder, "+cu12torch2.14")
    relabelled(other_gpu, folder, "+elsewhere")
    relabelled(makers_wheel(extbuild, tmp_path, 4), folder, "+kernelless")
    relabelled(fit, folder, "+short").write_bytes(fit.read_bytes()[:2000])
    relabelled(fit, folder, "+pt24")
    relabelled(fit, folder, "+tampered")

    def anchor(path):
        content = b"another" if "tampered" in path.name else path.read_bytes()
        return f'<a href="{path.name}#sha256={hashlib.sha256(content).hexdigest()}">x</a>'

    (folder / "index.html").write_text("\n".join(map(anchor, sorted(folder.iterdir()))))
    said = extbuild("tiny", *ARCH, python=venv.python).stderr
    reasons = {
        "torch2.4": "it is for torch 2.4",
        "pt24": "it is for torch '24',",
        "cu12": "with CUDA 12,",
        "elsewhere": "sm_90",
        "kernelless": "kernel",
        "short": "cut short",
        "tampered": "expected hash",
    }
    passed_over = [line for line in said.splitlines() if line.startswith("passed over tiny")]
    for label, reason in reasons.items():
        (line,) = [each for each in passed_over if label in each.split()[2]]
        assert reason in line.partition(": ")[2]
    assert values(venv, "tiny") == "42"


def test_a_pure_wheel_shows_that_kernels_are_optional(extbuild, releases, venv, tmp_path):
    body = f"""
        {WITH_KERNELS} if os.environ.get("TINY_KERNELS") else []
        extra["py_modules"] = ["pure"]
    """
    publish_source(releases, setup_project(tmp_path / "source", body, {"pure.py": "value = 7"}))
    assert "TINY_KERNELS" in extbuild.refusal("tiny", *ARCH, python=venv.python)

    releases.plain("tiny", "1.0")
    assert "compiles nothing" in extbuild("tiny", *ARCH, python=venv.python).stderr
    assert values(venv, "pure") == "7"
    assert "TINY_KERNELS" in extbuild.refusal("tiny", *ARCH, "--no-prebuilt", python=venv.python)
    assert extbuild.json("tiny", *ARCH, python=venv.python, TINY_KERNELS=1)["modules"]


def test_a_wheel_that_fails_to_import_gives_way(extbuild, ready, venv):
    with zipfile.ZipFile(ready) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(ready, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content.replace(b"value\0", b"\xffalue\0"))
    assert "is not used" in extbuild("tiny", python=venv.python).stderr
    assert values(venv, "tiny") == "1"


def test_the_address_in_setup_py_is_tried(extbuild, releases, venv, server, tmp_path):
    wheel = makers_wheel(extbuild, tmp_path, 2)
    theirs = relabelled(wheel, releases.folder("files2.14"), "+any")
    body = DOWNLOADING.format(url=f"{server.url}/files", name=theirs.name)
    (setup_project(tmp_path / "source", body) / "kernel.cu").unlink()
    publish_source(releases, tmp_path / "source")

    assert extbuild.json("tiny", python=venv.python)["prebuilt"].endswith(theirs.name)
    assert values(venv, "tiny") == "2"
    extbuild("tiny", python=venv.python, TINY_FORCE_BUILD=1)
    assert values(venv, "tiny") == "42"


def test_only_named_places_count_and_a_dead_one_is_passed(extbuild, ready, venv, tmp_path):
    (tmp_path / "shelf").mkdir()
    shutil.move(ready, tmp_path / "shelf")
    with socket.create_server(("127.0.0.1", 0)) as silent:
        mute = f"http://127.0.0.1:{silent.getsockname()[1]}/"
        done = extbuild("tiny", "--wheels", mute, "--wheels", "shelf", python=venv.python)
    assert f"passed over the wheels of {mute}" in done.stderr
    assert values(venv, "tiny") == "2"
    extbuild("tiny", python=venv.python)
    assert values(venv, "tiny") == "1"


class Trickle(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        if not self.path.endswith(".whl"):
            self.wfile.write(f'<a href="/{self.server.wheel}">x</a>'.encode())
            return
        while not self.server.done.is_set():
            self.wfile.write(b"x")
            time.sleep(0.2)

    def handle(self):
        with contextlib.suppress(OSError):
            super().handle()

    def log_message(self, *_):
        pass


def test_a_download_that_trickles_is_given_up(extbuild, ready, venv):
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Trickle) as slow:
        slow.wheel, slow.done = ready.name, threading.Event()
        threading.Thread(target=slow.serve_forever, args=(0.05,), daemon=True).start()
        place = f"http://127.0.0.1:{slow.server_port}/"
        said = extbuild("tiny", "--wheels", place, python=venv.python).stderr
        slow.done.set()
        slow.shutdown()
    assert "it is too slow" in said
    assert values(venv, "tiny") == "2"


def test_the_lock_file_pins_the_wheel_or_the_compile(extbuild, ready, venv, tmp_path):
    extbuild("fetch", "tiny", "--lock", python=venv.python)
    extbuild("fetch", "tiny", "--no-prebuilt", "--lock", "source.lock", python=venv.python)
    pinned = (tmp_path / "extbuild.lock").read_text()
    assert hashlib.sha256(ready.read_bytes()).hexdigest() in pinned
    assert "format: 2" in pinned
    assert "format: 1" in (tmp_path / "source.lock").read_text()

    extbuild("--locked", "source.lock", python=venv.python)
    assert values(venv, "tiny") == "1"
    extbuild("--locked", "--offline", python=venv.python)
    assert values(venv, "tiny") == "2"

    shutil.copy(makers_wheel(extbuild, tmp_path, 3), ready)
    fresh = extbuild.another_home("fresh")
    said = extbuild.refusal("--locked", "--wheel-dir", "w", python=venv.python, EXTBUILD_HOME=fresh)
    assert "does not have the hash in the lock file" in said


def test_a_team_can_insist_on_its_own_signatures(extbuild, nginx, tmp_path):
    for name in ("ours", "theirs"):
        run("openssl", "genpkey", "-algorithm", "ed25519", "-out", tmp_path / f"{name}.pem")
        public = run("openssl", "pkey", "-pubout", "-in", tmp_path / f"{name}.pem")
        (tmp_path / f"{name}.pub").write_text(f"{public}\n")
    both = (tmp_path / "theirs.pub").read_text() + (tmp_path / "ours.pub").read_text()
    files = {"k.cu": KERNEL}
    project = recipe_project(tmp_path / "tiny", module="sources: [tiny.cpp, k.cu]", files=files)
    write_tree(tmp_path, {"both.pub": both})
    homes = iter(range(9))

    def build(**env):
        env |= {"EXTBUILD_HOME": extbuild.another_home(str(next(homes))), **nginx.env}
        return extbuild(project, *ARCH, "--wheel-dir", "dist", **env).stderr

    def take(trusted):
        return build(EXTBUILD_CACHE_TRUSTED_KEYS=trusted, EXTBUILD_CACHE_READ_ONLY=1)

    build(EXTBUILD_CACHE_SIGNING_KEY="ours.pem")
    assert "in the team cache" in take("both.pub")
    said = take("theirs.pub")
    assert "is not signed by a key" in said
    assert "came from the store" not in said

    (listing,) = nginx.wheels.glob("*.json")
    listing.write_text(listing.read_text().replace('"1.0"', '"1.1"'))
    said = take("ours.pub")
    assert "is not signed by a key" in said
    assert "came from the store" in said
