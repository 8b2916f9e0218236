"""Servers that are slow, or that redirect."""

import shutil
import time
from pathlib import Path

import pytest
from servers import serving
from support import KERNEL, recipe_project

BUILD = ("tiny", "--wheel-dir", "dist")


@pytest.fixture
def site(tmp_path):
    recipe_project(tmp_path / "tiny")
    with serving(tmp_path / "www") as server:
        yield server


def trickle(request):
    """Never ends, and never stands still."""
    request.answer(200, {"Content-Length": 10**9})
    while True:
        request.wfile.write(b" " * 20)
        time.sleep(0.1)


def test_a_team_cache_that_trickles_is_asked_once(extbuild, site):
    site.interfere = trickle
    said = extbuild(*BUILD, "--cache-url", site.url).stderr
    assert ("going on without the team cache" in said, len(site.requests)) == (True, 1)


@pytest.mark.heavy
def test_a_team_cache_that_trickles_steps_is_asked_for_one(extbuild, site, tmp_path):
    files = {"a.cu": KERNEL, "b.cu": "__global__ void other(int *x) { *x = 1; }"}
    recipe_project(tmp_path / "tiny", module="sources: [tiny.cpp, a.cu, b.cu]", files=files)
    site.interfere = lambda request: request.path.endswith(".zst") and trickle(request)
    extbuild(*BUILD, "--arch", "9.0", "-j", "1", "--cache-url", site.url, "--cache-read-only")
    assert sum(request.endswith(".zst") for request in site.requests) == 1


def test_a_download_that_trickles_is_tried_once(extbuild, site):
    site.interfere = trickle
    said = extbuild.refusal(f"{site.url}/tiny.zip", EXTBUILD_HTTP_TIMEOUT=1)
    assert ("EXTBUILD_HTTP_TIMEOUT" in said, len(site.requests)) == (True, 1)


@pytest.mark.heavy
def test_a_download_goes_on_after_a_dead_connection_and_through_a_short_trickle(
    extbuild, site, tmp_path
):
    body = Path(shutil.make_archive(tmp_path / "tiny", "gztar", tmp_path, "tiny")).read_bytes()

    def serve(request):
        request.answer(200, {"Content-Length": len(body)}, body[:-100])
        if len(site.requests) == 1:
            return request.rfile.read() == b""  # It waits until the client hangs up.
        for byte in body[-100:]:
            request.wfile.write(bytes([byte]))
            time.sleep(0.025)
        return True

    site.interfere = serve
    extbuild("list", f"{site.url}/tiny.tar.gz", EXTBUILD_HTTP_TIMEOUT=2)
    assert len(site.requests) == 2


@pytest.mark.parametrize(("methods", "status"), [("PUT", 302), ("PUT", 303), ("GET PUT", 307)])
def test_a_login_page_does_not_count_as_stored(extbuild, site, methods, status):
    def ask_to_log_in(request):
        if request.path == "/login":
            request.answer(200, body=b"<html>log in</html>")
        elif request.command in methods:
            request.answer(status, {"Location": "/login"})
        return request.path == "/login" or request.command in methods

    site.interfere = ask_to_log_in
    said = extbuild(*BUILD, "--cache-url", site.url).stderr
    assert "perhaps to log in" in said
    assert "stored the wheel" not in said


def test_a_team_cache_that_has_moved_still_serves(extbuild, site, tmp_path):
    def send_on(request):
        if request.path.startswith("/old/"):
            request.answer(307, {"Location": request.path.replace("/old/", "/new/")})
            return True
        return False

    site.interfere = send_on
    team = ("--cache-url", f"{site.url}/old?tenant=a")
    assert "stored the wheel in the team cache" in extbuild(*BUILD, *team).stderr
    shutil.rmtree(tmp_path / "home/wheels")
    assert extbuild.json(*BUILD, *team)["reused"] == "team"
