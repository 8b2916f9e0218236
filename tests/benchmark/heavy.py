"""Builds a large project whole under a memory limit, through two interruptions.

Then times five of its kernel files with pip's commands, since all would take hours more.
"""

import argparse
import json
import os
import shlex
import shutil
import signal
import sys
from pathlib import Path

from benchmark import ROOT, Bench, Subject, cost
from measure import measure

SAMPLE = 5


def build_whole(bench, memory, stop_after):
    """Returns the CPU seconds of each file that the last run compiled with nothing stored."""
    home, trace = bench.folder / "home", bench.folder / "trace.json"
    shutil.rmtree(home, ignore_errors=True)
    env = {**os.environ, "EXTBUILD_HOME": str(home)}
    command = [*bench.command(bench.subject.target), "--memory", memory, "--trace", trace]
    print("| Run | Wall, CPU, peak |\n|---|---|")
    for stop in signal.SIGINT, signal.SIGKILL, None:
        title = f"until {stop.name}" if stop else "to the end"
        log = bench.folder / f"{title}.log"
        figures, _ = measure(command, log, env=env, stop=stop and (stop_after, stop))
        print(f"| {title} | {cost(figures)} |", flush=True)
    compiles = [each for each in json.loads(trace.read_text())["traceEvents"] if "args" in each]
    return {
        each["name"]: each["args"]["cpu_seconds"]
        for each in compiles
        if not each["args"]["steps_reused"]
    }


def kernel_commands_of_pip(bench):
    """Runs pip with a recorder in place of nvcc. Returns what it noted, and pip's variables."""
    command, env = bench.pip_command()
    log, recorder = bench.folder / "commands", ROOT / "tests/corpus/record_tool.py"
    log.write_text("")
    words = [sys.executable, recorder, log, (bench.folder / "tree").resolve(), env["PYTORCH_NVCC"]]
    recording = {**env, "PYTORCH_NVCC": shlex.join(map(str, words))}
    measure(command, bench.folder / "pip.log", env=recording)
    return list(map(json.loads, log.read_text().splitlines())), env


def compare_sample(bench, ours):
    """The sample is spread evenly from the quickest file to the slowest."""
    commands, env = kernel_commands_of_pip(bench)
    theirs = {
        name: command
        for name in ours
        for command in commands
        if any(f"/{word}".endswith(f"/{name}") for word in command["words"])
    }
    names = sorted(theirs, key=ours.get)
    if not names:
        raise SystemExit("the last run compiled no kernel file afresh; lower --stop-after")
    places = {round(step * (len(names) - 1) / (SAMPLE - 1)) for step in range(SAMPLE)}
    print("\n| File | extbuild: CPU | pip: wall, CPU, peak | Times faster by CPU |")
    print("|---" * 4 + "|")
    for name in (names[place] for place in sorted(places)):
        words, folder = theirs[name]["words"], theirs[name]["folder"]
        pip, _ = measure(words, bench.folder / "file.log", env=env, cwd=folder)
        ratio = pip["cpu"] / ours[name]
        print(f"| {name} | {ours[name]:.0f} s | {cost(pip)} | {ratio:.1f} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", metavar="TARGET")
    parser.add_argument("--python", required=True, help="one that has torch")
    parser.add_argument("--scratch", type=Path, required=True)
    parser.add_argument("--arch", default="8.0")
    parser.add_argument("--memory", default="12G")
    parser.add_argument("--stop-after", type=float, default=300, metavar="SECONDS")
    parser.add_argument("--pip-env", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--helper", action="append", default=[], help="a package that it imports")
    options = parser.parse_args()

    # A shell's background job ignores SIGINT, and so would the build.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    pip_env = dict(setting.split("=", 1) for setting in options.pip_env)
    subject = Subject(options.target, arch=options.arch, pip_env=pip_env, helpers=options.helper)
    bench = Bench(subject, options.python, options.scratch)
    compare_sample(bench, build_whole(bench, options.memory, options.stop_after))


if __name__ == "__main__":
    main()
