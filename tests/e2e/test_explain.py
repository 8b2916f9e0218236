"""explain, on the logs of real failures that tests/logs/produce.py makes."""

import json
import subprocess
import textwrap

import pytest
from support import PROGRAM, ROOT

LOGS = sorted((ROOT / "tests/data/logs").glob("*.log"))
NEED_A_GPU = {4, 25}


def explain(log):
    done = subprocess.run([PROGRAM, "explain", "--json"], input=log, capture_output=True)
    verdict = json.loads(done.stdout)
    assert (done.returncode, done.stderr) == (0 if verdict["ok"] else 1, b"")
    return verdict


def kind_of(text):
    return (explain(text.encode())["first"] or {}).get("kind")


def each_line(change):
    return lambda text: "".join(change(line) for line in text.splitlines())


def broken_at(line, width):
    return [line[at : at + width] for at in range(0, len(line), width)]


def boxed(line):
    return "".join(f"│ {part:76} │\n" for part in textwrap.wrap(line, 76, break_on_hyphens=False))


PASTES = {
    "as it is": str,
    "coloured": each_line(lambda line: f"\033[1;31m{line[:20]}\033[0m{line[20:]}\033[K\r\n"),
    "escape lost": each_line(lambda line: f"[31m{line}[0m\n"),
    "ranks": each_line(lambda line: f"[rank3]: {line}\n"),
    "docker": each_line(lambda line: f"#12 34.56 {line}\n"),
    "slurm in CI": each_line(lambda line: f"2026-01-02T03:04:05.678Z 7: {line}\n"),
    "terminal": each_line(lambda line: "".join(f"{part}\n" for part in broken_at(line, 80))),
    "boxed": each_line(boxed),
}


def test_there_is_a_log_for_each_kind_that_needs_no_gpu():
    assert {int(log.name[:2]) for log in LOGS} == set(range(1, 41)) - NEED_A_GPU


@pytest.mark.parametrize("log", LOGS, ids=lambda log: log.stem)
def test_the_cause_is_found_however_the_log_is_pasted(log):
    text, kind = log.read_text(), log.stem[3:].partition(".")[0]
    assert {way: kind_of(paste(text)) for way, paste in PASTES.items()} == dict.fromkeys(
        PASTES, kind
    )
    assert explain(text.encode("utf-16"))["first"]["kind"] == kind


@pytest.mark.parametrize(
    ("message", "kind"),
    [
        (
            "RuntimeError: CUDA error: no kernel image is available for execution on the device",
            "no-device-code",
        ),
        (
            "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 131060.03 GiB",
            "no-device-code",
        ),
        ("CUDA error: the provided PTX was compiled with an unsupported toolchain.", "ptx-too-new"),
        (
            "std_function.h:435:145: error: parameter packs not expanded with \u2018...\u2019:",
            "nvcc-and-gcc-headers",
        ),
        ("ImportError: x.so: undefined symbol: _ZNK3c107SymBool10guard_boolEPKcl", "other-torch"),
    ],
)
def test_messages_from_reports(message, kind):
    assert kind_of(message) == kind


@pytest.mark.parametrize(
    "symptom",
    [
        "AttributeError: 'DeepSpeedCPUAdam' object has no attribute 'ds_opt_adam'",
        "RuntimeError: apex.optimizers.FusedAdam requires cuda extensions",
    ],
)
def test_a_symptom_gives_way_to_its_cause_even_from_a_later_rank(symptom):
    assert explain(symptom.encode())["first"]["follow_up"]
    cause = next(log for log in LOGS if "libstdc++" in log.name).read_text()
    verdict = explain(f"[rank1]: {symptom}\n{cause}".encode())
    assert verdict["first"]["kind"] == "libstdc++"
    assert [each["line"] for each in verdict["consequences"]] == [1]


@pytest.mark.parametrize(
    "log",
    [
        "",
        "\0\xff\x1b[",
        "Traceback (most recent call last):\n  File \"a.py\", line 1\nKeyError: 'loss'",
        "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 20.00 GiB",
        "Epoch 3: 45%\nKilled",
        "ImportError: _ssl.so: undefined symbol: OPENSSL_sk_num",
        "ModuleNotFoundError: No module named 'yaml'",
        'raise RuntimeError("Ninja is required to load C++ extensions")\nValueError: bad shape',
    ],
)
def test_an_unrelated_error_is_not_recognised(log):
    assert kind_of(log) is None


def test_the_text_names_the_cause_the_line_the_symbol_and_the_cure(extbuild):
    log = next(log for log in LOGS if log.name.startswith("02-"))
    said = extbuild("explain", log, python=None).stdout
    assert said.startswith("cause[other-torch]: the module was built for another torch")
    assert "that symbol is c10::SymInt::sym_eq(" in said
    assert "fix: extbuild doctor --fix" in said
    assert "recognises nothing" in extbuild("explain", ROOT / "ruff.toml", status=1).stdout
