"""The command line, before anything is built."""

import re

import pytest
from support import ROOT, recipe_project


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "nothing to build"),
        (["list", "a", "b"], "unexpected 'b'"),
        (["a", "-j", "0"], "not a number of jobs"),
        (["a", "--memory", "lots"], "not a size"),
        (["a", "--arch"], "--arch needs a value"),
        (["a", "--exact=1"], "takes no value"),
        (["probe", "--what"], "unknown option --what"),
        (["freeze"], "no 'freeze' command"),
        (["install"], "nothing to build was named"),
        (["run"], "nothing to run"),
        (["a", "--fix"], "--fix belongs to doctor"),
        (["doctor", "--fix", "a.so"], "not a file"),
        (["explain", "nowhere.log"], "cannot read nowhere.log"),
        (["./nowhere"], "there is nothing at"),
        (["."], "neither a setup.py nor an extbuild.yaml"),
        (["deepspeed", "--cpu-adm"], "did you mean '--cpu-adam'"),
        (["deepspeed", "--dryrun"], "did you mean '--dry-run'"),
        (["deepspeed", "--cpu-adam", "--arch", "nine"], "not a GPU architecture"),
        (["deepspeed@main", "--cpu-adam"], "use ==VERSION"),
        (["probe", "--python", "/no/python"], "there is no Python at"),
    ],
)
def test_misuse_exits_with_2_and_says_why(extbuild, arguments, message):
    done = extbuild(*arguments, status=2, python=None)
    assert message in done.stderr
    assert done.stdout == ""


def test_a_bad_recipe_is_located_in_json_too(extbuild, tmp_path):
    recipe_project(tmp_path / "tiny", module="source: tiny.cpp")
    (error,) = extbuild.json("tiny", status=2)["errors"]
    assert (error["file"], error["line"]) == (str(tmp_path / "tiny/extbuild.yaml"), 4)
    assert error["fix"] == "did you mean 'sources'?"


def test_list_shows_names_and_features(extbuild):
    names = extbuild.json("list")
    assert names["recipes"] == ["deepspeed"]
    assert names["addresses"]["apex"].endswith("/NVIDIA/apex")
    features = [feature["name"] for feature in extbuild.json("list", "deepspeed")["features"]]
    released = ["cpu-adam", "fused-adam", "cpu-adagrad", "cpu-lion", "fused-lion", "fused-lamb"]
    assert {*released, "async-io", "all-ops"} < set(features)


def test_the_manual_names_every_option(extbuild):
    manual = (ROOT / "docs/commands.md").read_text()
    listed = extbuild("--help").stdout.partition("options:")[2].partition("examples:")[0]
    options = [word for word in listed.split() if word.startswith("--")]
    assert len(options) > 10
    assert [option for option in options if option not in manual] == []


def test_the_manual_names_every_error_code():
    sources = "".join(path.read_text() for path in ROOT.glob("src/*/*.c"))
    codes = set(re.findall(r'STATUS_\w+,\s+"([a-z-]+)"', sources))
    codes |= set(re.findall(r'\[FINDING_\w+\] = \{"[^"]+",\s+"([a-z-]+)"', sources))
    table = (ROOT / "docs/diagnosis.md").read_text().partition("## Error codes")[2]
    assert len(codes) > 40
    assert [code for code in codes if f"`{code}`" not in table] == []


def test_the_manuals_links_lead_somewhere():
    broken = []
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            titles = re.findall(r"^#+ (.*)", target.read_text(), re.M) if anchor else []
            anchors = [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]
            if not target.exists() or (anchor and anchor not in anchors):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []


def test_the_table_of_failures_has_forty_kinds_and_names_real_tests():
    rows = re.findall(r"^\| (\d+) \|.*\|(.*)\|$", (ROOT / "docs/failures.md").read_text(), re.M)
    assert [int(number) for number, _ in rows] == list(range(1, 41))
    tests = "".join(path.read_text() for path in ROOT.glob("tests/*/test_*.*"))
    named = [name for _, cell in rows for name in re.findall(r"`(\w+)`", cell)]
    assert [name for name in named if not re.search(rf"(def |TEST\(){name}", tests)] == []
