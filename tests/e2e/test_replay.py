"""The benchmark's replay of a build on other numbers of cores."""

import importlib
import json
import sys

import pytest
from support import ROOT

sys.path.append(str(ROOT / "tests/benchmark"))
replay = importlib.import_module("replay")


def step(seconds, needs, makes, megabytes=1):
    costs = {"cpu_milliseconds": seconds * 1000, "milliseconds": seconds * 1000, "threads": 1}
    return {"needs": needs, "makes": makes, "megabytes": megabytes, **costs}


@pytest.mark.parametrize(("megabytes", "on_16"), [(1, 10), (30_000, 14)])
def test_steps_wait_for_their_inputs_and_for_memory(tmp_path, megabytes, on_16):
    parts = [step(4, ["bitcode"], [f"part{n}"], megabytes) for n in range(4)]
    steps = [step(2, [], ["bitcode"]), *parts, step(1, [f"part{n}" for n in range(4)], ["ptx"])]
    event = {"ts": 3e6, "dur": 11e6, "args": {"cpu_seconds": 19, "steps": steps}}
    (tmp_path / "trace.json").write_text(json.dumps({"traceEvents": [event]}))
    recording = replay.of_extbuild(tmp_path / "trace.json", 14)
    assert [recording.seconds_on(cores) for cores in (2, 16)] == [14 + 8 * (megabytes > 1), on_16]


def test_pip_builds_module_by_module_if_it_was_seen_to(tmp_path):
    spans = [(0, 5, False), (0, 3, False), (5, 6, True), (6, 10, False), (10, 11, True)]
    calls = [{"start": a, "end": b, "cpu": b - a, "links": c, "megabytes": 1} for a, b, c in spans]
    (tmp_path / "log").write_text("\n".join(map(json.dumps, calls)))
    recording = replay.of_pip(tmp_path / "log", 13)
    assert [recording.seconds_on(cores) for cores in (1, 64)] == [16, 13]
