"""Times pip and extbuild on the same sources, cores, toolchain and architectures.

With no TARGET, runs the default subjects from the package index. Results are saved as they come:
a later run times extbuild again, and pip only with --again. Run nothing else meanwhile.
"""

import argparse
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

import replay
from measure import measure

ROOT = Path(__file__).resolve().parents[2]
EXTBUILD = os.environ.get("EXTBUILD", ROOT / "build/extbuild")
UV = Path(sys.executable).with_name("uv")
CORES = str(len(os.sched_getaffinity(0)))
SIMULATED_CORES = (int(CORES), 16, 64)  # the first checks the replay against the real run
SHORT_RUN = 180  # seconds; below it, the median of several pairs is quoted


@dataclass
class Subject:
    target: str
    features: list = field(default_factory=list)
    arch: str = "9.0"
    pip_env: dict = field(default_factory=dict)
    pip_options: list = field(default_factory=list)
    helpers: list = field(default_factory=list)  # that its setup.py imports

    @property
    def name(self):
        return " ".join([Path(self.target).name, *self.features, self.arch])


DEFAULT_SUBJECTS = [
    Subject(
        "deepspeed",
        ["--cpu-adam", "--fused-adam"],
        pip_env={"DS_ACCELERATOR": "cuda", "DS_BUILD_CPU_ADAM": "1", "DS_BUILD_FUSED_ADAM": "1"},
        pip_options=["build_ext", f"-j{CORES}"],
        helpers=["py-cpuinfo", "psutil"],
    ),
    # Its modules share object files, so it cannot take build_ext -j.
    Subject("torch-scatter"),
    Subject("causal-conv1d", pip_env={"CAUSAL_CONV1D_FORCE_BUILD": "TRUE"}),
    Subject("torch-scatter", arch="8.0,8.6,9.0"),
]


def output_of(*command, **options):
    return subprocess.check_output(list(map(str, command)), text=True, **options).strip()


def c_compiler_name(cxx):
    return cxx.replace("clang++", "clang").replace("g++", "gcc").replace("c++", "cc")


def simulated(recording):
    return {"simulated": [recording.seconds_on(cores) for cores in SIMULATED_CORES]}


def median_run(runs):
    return sorted(runs, key=lambda figures: figures["wall"])[len(runs) // 2]


class Bench:
    def __init__(self, subject, python, scratch):
        self.subject, self.torch_python = subject, python
        self.folder = scratch / re.sub(r"\W+", "-", subject.name)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.python = self.new_venv("venv")
        env = {**os.environ, "EXTBUILD_HOME": str(scratch / "sources")}
        self.plan = json.loads(output_of(*self.command(subject.target), "--dry-run", "-q", env=env))

    def new_venv(self, name):
        """One that borrows torch. All have the same packages, since those are a build's inputs."""
        folder = self.folder / name
        packages = ["pip", "wheel", "ninja", *self.subject.helpers]
        output_of(UV, "venv", "-q", "--clear", "--python", self.torch_python, folder)
        output_of(UV, "pip", "install", "-q", "--compile-bytecode", "--python", folder, *packages)
        site = output_of(self.torch_python, "-c", "import torch; print(torch.__path__[0][:-6])")
        next(folder.glob("lib/python*/site-packages")).joinpath("torch.pth").write_text(site)
        return folder / "bin/python"

    def command(self, target, python=None):
        subject = self.subject
        options = ["--arch", subject.arch, "--python", python or self.python, "--no-deps", "--json"]
        return [EXTBUILD, target, *subject.features, *options]

    def fresh_tree(self):
        source = Path(self.plan["source"])
        shutil.rmtree(self.folder / "tree", ignore_errors=True)
        return shutil.copytree(source, self.folder / "tree" / source.name, symlinks=True)

    def pip_command(self):
        """With its variables. It builds in a fresh copy of the sources."""
        toolchain, subject = self.plan["toolchain"], self.subject
        env = {**os.environ, "MAX_JOBS": CORES, "CXX": toolchain["compiler"]["path"]}
        env["PATH"] = f"{self.python.parent}:{env['PATH']}"
        env["TORCH_NO_COMPILER_WRAPPER"] = "1"  # or torch uses any ccache that it finds
        if toolchain["toolkit"]:
            env.update(CUDA_HOME=toolchain["toolkit"]["path"], FORCE_CUDA="1")
            env["PYTORCH_NVCC"] = str(ROOT / "scripts/nvcc-for-pip")
            env["TORCH_CUDA_ARCH_LIST"] = ";".join(toolchain["architectures"])
        shutil.rmtree(self.folder / "pip", ignore_errors=True)
        command = [self.python, "-m", "pip", "wheel", "-v", "--no-build-isolation", "--no-deps"]
        command += [f"-C--build-option={option}" for option in subject.pip_options]
        command += ["--no-cache-dir", "-w", self.folder / "pip", self.fresh_tree()]
        return command, {**env, **subject.pip_env}

    def time_pip(self):
        command, env = self.pip_command()
        log = self.folder / "pip-calls.json"
        log.unlink(missing_ok=True)
        compiler = Path(env["CXX"])
        programs = {"CXX": compiler, "CC": compiler.with_name(c_compiler_name(compiler.name))}
        if "PYTORCH_NVCC" in env:
            programs["PYTORCH_NVCC"] = Path(env["PYTORCH_NVCC"])
        env |= {name: self.timed(program, log) for name, program in programs.items()}

        figures = measure(command, self.folder / "pip.log", env=env)[0]
        return figures | simulated(replay.of_pip(log, figures["wall"]))

    def timed(self, program, log):
        """A script of the same name, since torch judges a compiler by that."""
        script = self.folder / "timed" / program.name
        script.parent.mkdir(exist_ok=True)
        words = [sys.executable, "-S", Path(__file__).with_name("timed.py"), log, program]
        script.write_text(f'#!/bin/sh\nexec {shlex.join(map(str, words))} "$@"\n')
        script.chmod(0o755)
        return str(script)

    def time_extbuild(self, more):
        shutil.rmtree(self.folder / "home", ignore_errors=True)
        env = {**os.environ, "EXTBUILD_HOME": str(self.folder / "home")}
        tree, trace = self.fresh_tree(), self.folder / "trace.json"

        def run(name, *options, python=None):
            command = [*self.command(tree, python), *more, *options]
            return measure(command, self.folder / f"{name}.log", env=env)

        figures, output = run("cold", "--trace", self.folder / "cold.json")
        figures |= simulated(replay.of_extbuild(self.folder / "cold.json", figures["wall"]))
        events = json.loads((self.folder / "cold.json").read_text())["traceEvents"]
        figures["start"] = min(event["ts"] for event in events if "args" in event) / 1e6
        result = json.loads(output)
        shutil.copy(result["wheel"], self.folder / "extbuild.whl")
        figures["unchanged"] = run("unchanged")[0]["wall"]
        figures["fresh_venv"] = run("fresh", python=self.new_venv("fresh"))[0]["wall"]
        sources = [source["path"] for module in result["modules"] for source in module["sources"]]
        with (tree / next((path for path in sources if path.endswith(".cpp")), sources[0])).open(
            "a"
        ) as file:
            file.write("\n// edited\n")
        run("edited", "--trace", trace)
        events = json.loads(trace.read_text())["traceEvents"]
        figures["first_compile"] = min(event["ts"] for event in events if "args" in event) / 1e6
        return figures

    def audit(self):
        """Not timed. A difference ends the benchmark."""
        env = {**os.environ, "EXTBUILD_HOME": str(self.folder / "home")}
        command = [*self.command(self.folder / "tree" / Path(self.plan["source"]).name), "--audit"]
        _, output = measure(command, self.folder / "audit.log", env=env)
        return f"{json.loads(output)['audited']} files the same"

    def cuobjdump(self):
        tools = self.folder / "tools"
        install = [UV, "pip", "install", "-q", "--python", self.python, "--target", tools]
        output_of(*install, "nvidia-cuda-cuobjdump")
        return next(tools.glob("nvidia/*/bin/cuobjdump"))

    def compare(self):
        wheels = [next(self.folder.glob("pip/*.whl")), self.folder / "extbuild.whl"]
        command = [self.python, ROOT / "scripts/compare_wheels.py", self.cuobjdump(), *wheels]
        done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
        (self.folder / "compare.log").write_text(done.stdout)
        return (
            f"DIFFERENT: see {self.folder}/compare.log" if done.returncode else done.stdout.strip()
        )


def time_planning(python, scratch):
    """A recipe with 10,000 sources."""
    folder = scratch / "many"
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "tree").mkdir(parents=True)
    for number in range(10_000):
        (folder / f"tree/file{number}.{'cu' if number % 2 else 'cpp'}").touch()
    names = "".join(f"      - {path.name}\n" for path in (folder / "tree").iterdir())
    recipe = f"name: many\nversion: 1\nmodules:\n  - name: many\n    sources:\n{names}"
    (folder / "tree/extbuild.yaml").write_text(recipe)
    env = {**os.environ, "EXTBUILD_HOME": str(folder / "home")}
    output_of(EXTBUILD, "probe", "--python", python, env=env)
    command = [EXTBUILD, folder / "tree", "--dry-run", "--arch", "9.0", "--python", python]
    command = [sys.executable, "-c", PEAK_OF_ONE, *command]
    figures, output = measure(command, folder / "log", env=env)
    return f"10,000 sources: planned in {figures['wall']:.2f} s and {int(output) / 1024:.0f} MB"


# Sampling would miss the peak of so short a run.
PEAK_OF_ONE = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def cost(figures):
    return f"{figures['wall']:.0f} s, {figures['cpu']:.0f} s, {figures['peak'] / 2**30:.1f} GB"


def row(name, result):
    ours, pip = result["extbuild"], result.get("pip")
    against_pip = (
        [cost(pip), f"{pip['wall'] / ours['wall']:.1f}", result["outputs"]] if pip else [""] * 3
    )
    warm = [f"{ours[key]:.2f} s" for key in ("unchanged", "fresh_venv", "first_compile")]
    return "| " + " | ".join([name, cost(ours), *against_pip, *warm, result["audit"]]) + " |"


def simulated_row(name, result):
    ours, pip = result["extbuild"]["simulated"], result.get("pip", {}).get("simulated")
    cells = [f"{seconds:.0f} s" for seconds in ours]
    if pip:
        cells = [f"{a:.0f} s, {b:.0f} s: {b / a:.1f}" for a, b in zip(ours, pip, strict=True)]
    return "| " + " | ".join([name, f"{result['extbuild']['start']:.1f} s", *cells]) + " |"


def time_pairs(bench, options, result):
    """Each tool in turn, so that a slow spell of the machine falls on both."""
    times_pip = not options.without_pip and (options.again or "pip" not in result)
    ours, pips = [], []
    for _ in range(options.pairs):
        if times_pip and (not pips or pips[0]["wall"] < SHORT_RUN):
            pips.append(bench.time_pip())
        if not ours or ours[0]["wall"] < SHORT_RUN:
            ours.append(bench.time_extbuild(options.extbuild_option))

    result["extbuild"] = median_run(ours)
    if pips:
        result["pip"] = median_run(pips)


def parse_arguments():
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="Other options are features.", allow_abbrev=False
    )
    parser.add_argument("target", nargs="?", metavar="TARGET", help="a source tree or a package")
    parser.add_argument("--arch", default="9.0")
    parser.add_argument("--pip-env", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--pip-option", action="append", default=[], help="for its setup.py")
    parser.add_argument("--extbuild-option", action="append", default=[], help="such as =-j8")
    parser.add_argument("--python", required=True, help="one that has torch")
    parser.add_argument("--scratch", type=Path, required=True)
    parser.add_argument("--again", action="store_true", help="ignore pip's saved results")
    parser.add_argument("--pairs", type=int, default=3, help="of runs under three minutes")
    parser.add_argument("--without-pip", action="store_true")
    parser.add_argument("--without-audit", action="store_true")
    options, features = parser.parse_known_args()
    if not options.target:
        return options, DEFAULT_SUBJECTS
    pip_env = dict(setting.split("=", 1) for setting in options.pip_env)
    given = Subject(options.target, features, options.arch, pip_env, options.pip_option)
    known = [
        each
        for each in DEFAULT_SUBJECTS
        if each == given or (each.name == given.name and not pip_env)
    ]
    return options, known or [given]


def main():
    options, subjects = parse_arguments()
    saved = options.scratch / "results.json"
    results = json.loads(saved.read_text()) if saved.exists() else {}
    for subject in subjects:
        print(f"== {subject.name}", file=sys.stderr, flush=True)
        bench, result = (
            Bench(subject, options.python, options.scratch),
            results.setdefault(subject.name, {}),
        )
        time_pairs(bench, options, result)
        saved.write_text(json.dumps(results, indent=2))
        result["audit"] = "not run" if options.without_audit else bench.audit()
        result["outputs"] = bench.compare() if "pip" in result else None
        saved.write_text(json.dumps(results, indent=2))

    replayed = [f"simulated on {cores} cores: extbuild, pip" for cores in SIMULATED_CORES]
    print("| " + " | ".join(["subject", "until the first compile", *replayed]) + " |")
    print("|---" * 5 + "|")
    for subject in subjects:
        print(simulated_row(subject.name, results[subject.name]))
    print()

    columns = ["subject", "extbuild: wall, CPU, peak", "pip", "times faster", "outputs"]
    print("| " + " | ".join([*columns, "unchanged", "fresh venv", "first compile", "audit"]) + " |")
    print("|---" * 9 + "|")
    for subject in subjects:
        print(row(subject.name, results[subject.name]))
    print(time_planning(options.python, options.scratch))
    return any(
        str(results[subject.name]["outputs"]).startswith("DIFFERENT") for subject in subjects
    )


if __name__ == "__main__":
    sys.exit(main())
