"""Lines that were written for pip or uv, and the help of each command."""

import re
import sys

import pytest
from support import module_source, recipe_project, run, setup_project, write_wheel


def pips_help(*command):
    return run(sys.executable, "-m", "pip", *command, "--help")


def test_no_verb_of_pip_is_fetched_as_a_package(extbuild, server):
    listed = pips_help().partition("Commands:")[2].partition("General")[0]
    verbs = set(re.findall(r"(?m)^  (\w+) ", listed)) - {"install", "list", "cache", "help"}
    assert "download" in verbs

    lines = [[verb, "./p"] for verb in [*verbs, "add", "Uninstall"]]
    lines += [["pip", "install", "."], ["setup.py", "install"], ["-v", "setup.py", "build_ext"]]
    for line in lines:
        said = extbuild.refusal(*line, status=2, PIP_INDEX_URL=server.url)
        assert "extbuild has no '" in said, line
    assert server.requests == []


def test_a_package_named_like_a_verb_can_still_be_asked_for(extbuild, venv, releases):
    for command in ("build", "install"):
        said = extbuild.refusal(command, "download", python=venv.python, status=2)
        assert "nothing is named 'download'" in said


def test_each_option_of_pip_install_is_taken_or_refused_by_name(extbuild):
    options = re.findall(r"(?m)^  (?:-\w, )?(--[\w-]+)( <)?", pips_help("install"))
    assert len(options) > 50
    for option, takes_value in options:
        if option in ("--help", "--version", "--requirement", "--editable", "--config-settings"):
            continue

        # With nothing to build, a value that passed for a target would be looked for.
        words = [option, "1"] if takes_value else [option]
        said = extbuild.refusal("install", *words, status=2)
        assert re.search(f"nothing to build|no target was|{option} is an option of pip", said), said


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["tiny", "--target", "out"], "make a wheel with --wheel-dir"),
        (["tiny", "-tout"], "-t is an option of pip"),
        (["tiny", "--user", "-r", "list.txt"], "--user is an option of pip"),
        (["tiny", "--require-hashes"], "only with -r"),
        (["tiny", "--index-url"], "it needs a value"),
        (["tiny", "--torch-backend", "cpu"], "cannot pass --torch-backend on to pip"),
        (["sync", "--frozen"], "extbuild sync -- --frozen"),
        (["sync", "--dry-run"], "sync takes neither"),
    ],
)
def test_a_refusal_says_what_to_do_instead(extbuild, venv, tmp_path, words, message):
    recipe_project(tmp_path / "tiny")
    assert message in extbuild.refusal(*words, python=venv.python, status=2)


@pytest.mark.parametrize("switch", ["--strict", "--compile"], ids=["refused", "taken"])
def test_a_projects_own_switch_may_be_named_like_one_of_pips(extbuild, tmp_path, switch):
    body = f"""
        if "{switch}" in sys.argv:
            sys.argv.remove("{switch}")
            extra["version"] = "2.0"
        modules = [CppExtension("tiny", ["tiny.cpp"])]
    """
    project = setup_project(tmp_path / "tiny", body)
    assert extbuild.json(project, switch, "--dry-run")["version"] == "2.0"


def test_a_dockerfiles_line_reaches_the_installer(extbuild, venv, server, tmp_path):
    for version in ("1.0", "2.0rc1", "3.0"):
        write_wheel(tmp_path / "shelf", "helper", version, files={"helper.py": f"V = '{version}'"})
    (tmp_path / "my pins.txt").write_text("helper<3\n")
    recipe_project(tmp_path / "tiny", "package: {dependencies: [helper]}")
    other = recipe_project(tmp_path / "other", source=module_source().replace("tiny", "other"))
    recipe = other / "extbuild.yaml"
    recipe.write_text(recipe.read_text().replace("name: tiny", "name: other"))

    line = "install -qqU --root-user-action ignore --no-index -fshelf --pre --no-compile"
    words = [*line.split(), "-c", "my pins.txt", "-ve", "./tiny", "./other"]
    extbuild(*words, python=venv.python, PIP_INDEX_URL=server.url)
    assert server.requests == []
    assert not list(venv.site.glob("__pycache__/helper*"))
    assert venv.evaluate("import helper; print(helper.V)") == "2.0rc1"
    assert [path.name.split(".")[0] for path in venv.site.glob("*.so")] == ["other"]
    assert list((tmp_path / "tiny").glob("*.so"))


def test_each_command_has_its_own_help(extbuild):
    overview = extbuild("help", python=None).stdout
    assert overview == extbuild("--help", python=None).stdout
    commands = {"build", *re.findall(r"(?m)^ {7}extbuild ([a-z]+)", overview)} - {"help"}
    assert len(commands) == 12

    texts = {name: extbuild(name, "--help", python=None).stdout for name in commands}
    for name, text in texts.items():
        assert re.match(rf"usage: extbuild \[?{name}\b", text)
        assert text == extbuild("help", name, python=None).stdout
    assert [name for name, text in texts.items() if "--fix" in text] == ["doctor"]
    assert [name for name, text in texts.items() if "--wheel-dir" in text] == ["build"]
