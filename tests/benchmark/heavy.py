"""Builds a large project whole under a memory limit, through two interruptions.

Then compiles five of its kernel files with pip's commands, since all would take hours more, and
compares their times and machine code.
"""

import argparse
import json
import os
import runpy
import shlex
import shutil
import signal
import sys
import zipfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmark import CORES, ROOT, Bench, Subject, cost
from measure import measure

SAMPLE = 5
kernels_in = runpy.run_path(ROOT / "scripts/compare_wheels.py")["kernels"]


def build_whole(bench, memory, stop_after):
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


def cpu_by_file(bench):
    """Of those that the last run compiled with nothing stored."""
    events = json.loads((bench.folder / "trace.json").read_text())["traceEvents"]
    compiles = [each for each in events if "args" in each]
    return {
        each["name"]: each["args"]["cpu_seconds"]
        for each in compiles
        if not each["args"]["steps_reused"]
    }


def built_kernels(bench, cuobjdump):
    folder = bench.folder / "unpacked"
    shutil.rmtree(folder, ignore_errors=True)
    with zipfile.ZipFile(next(bench.folder.glob("home/wheels/**/*.whl"))) as wheel:
        wheel.extractall(folder)
    return {kernel for module in folder.rglob("*.so") for kernel in kernels_in(cuobjdump, module)}


def kernel_commands_of_pip(bench):
    """Runs pip with recorders in place of its compilers. Returns nvcc's commands and variables."""
    command, env = bench.pip_command()
    log, recorder = bench.folder / "commands", ROOT / "tests/corpus/record_tool.py"
    log.write_text("")
    recording = dict(env)
    for name in "CXX", "PYTORCH_NVCC":
        words = [sys.executable, recorder, log, (bench.folder / "tree").resolve(), env[name]]
        script = bench.folder / Path(env[name]).name
        script.write_text(f'#!/bin/sh\nexec {shlex.join(map(str, words))} "$@"\n')
        script.chmod(0o755)
        recording[name] = str(script)
    measure(command, bench.folder / "pip.log", env=recording)
    commands = map(json.loads, log.read_text().splitlines())
    return [each for each in commands if each["words"][0] == env["PYTORCH_NVCC"]], env


def compile_as_pip(command, env, cuobjdump):
    words, folder = command["words"], command["folder"]
    output = Path(folder, words[words.index("-o") + 1])
    output.parent.mkdir(parents=True, exist_ok=True)
    figures, _ = measure(words, output.with_suffix(".log"), env=env, cwd=folder)
    return figures, set(kernels_in(cuobjdump, output))


def compare_sample(bench):
    """The sample is spread evenly from the slowest file to the quickest."""
    ours, cuobjdump = cpu_by_file(bench), bench.cuobjdump()
    commands, env = kernel_commands_of_pip(bench)
    theirs = {
        name: command
        for name in ours
        for command in commands
        if any(f"/{word}".endswith(f"/{name}") for word in command["words"])
    }
    names = sorted(theirs, key=ours.get, reverse=True)
    if not names:
        raise SystemExit("the last run compiled no kernel file afresh; lower --stop-after")
    places = {round(step * (len(names) - 1) / (SAMPLE - 1)) for step in range(SAMPLE)}
    built, differs = built_kernels(bench, cuobjdump), False

    print("\n| File | extbuild: CPU | pip: wall, CPU, peak | Times faster by CPU | Same kernels |")
    print("|---" * 5 + "|")
    with ProcessPoolExecutor(int(CORES)) as pool:  # so that the cores are as busy as they were
        jobs = {
            name: pool.submit(compile_as_pip, theirs[name], env, cuobjdump)
            for name in (names[place] for place in sorted(places))
        }
        for name, job in jobs.items():
            pip, kernels = job.result()
            cells = [name, f"{ours[name]:.0f} s", cost(pip), f"{pip['cpu'] / ours[name]:.2f}"]
            print(f"| {' | '.join(cells)} | {len(kernels & built)} of {len(kernels)} |", flush=True)
            differs |= not kernels <= built
    return differs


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
    parser.add_argument("--sample-only", action="store_true", help="take the last whole build")
    options = parser.parse_args()

    # A shell's background job ignores SIGINT, and so would the build.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    pip_env = dict(setting.split("=", 1) for setting in options.pip_env)
    subject = Subject(options.target, arch=options.arch, pip_env=pip_env, helpers=options.helper)
    bench = Bench(subject, options.python, options.scratch)
    if not options.sample_only:
        build_whole(bench, options.memory, options.stop_after)
    return compare_sample(bench)


if __name__ == "__main__":
    sys.exit(main())
