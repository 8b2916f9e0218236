"""Times a cold build of a project, and then each reason for which people build it again."""

import argparse
import json
import os
import shutil
from pathlib import Path

from benchmark import Bench, Subject
from measure import measure


def edit_host_code(tree, result):
    """Adds a host function to the largest kernel file."""
    paths = [tree / source["path"] for module in result["modules"] for source in module["sources"]]
    largest = max((path for path in paths if path.suffix == ".cu"), key=os.path.getsize)
    with largest.open("a") as file:
        file.write("\n__attribute__((used)) static int edited() { return 1; }\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", metavar="TARGET")
    parser.add_argument("--python", required=True, help="one that has torch")
    parser.add_argument("--scratch", type=Path, required=True)
    parser.add_argument("--other-python", help="another version of Python, with the same torch")
    parser.add_argument("--other-torch", help="the same Python, with another torch for that CUDA")
    parser.add_argument("--other-arch", help="the list after adding one, such as 8.0,9.0")
    parser.add_argument("--without-audit", action="store_true")
    options = parser.parse_args()

    bench = Bench(Subject(options.target), options.python, options.scratch)
    tree, home, trace = bench.fresh_tree(), bench.folder / "home", bench.folder / "trace.json"
    shutil.rmtree(home, ignore_errors=True)
    env, walls = {**os.environ, "EXTBUILD_HOME": str(home)}, []

    def run(title, *more, lender=None):
        bench.torch_python = lender
        python = bench.new_venv(f"venv{len(walls)}") if lender else None
        command, log = [*bench.command(tree, python), *more], bench.folder / f"{len(walls)}.log"
        figures, output = measure([*command, "--trace", trace], log, env=env)
        events = [each for each in json.loads(trace.read_text())["traceEvents"] if "args" in each]
        ran = sorted({step for each in events for step in each["args"]["steps_run"]})
        walls.append(figures["wall"])
        cells = [
            f"{figures['wall']:.0f} s",
            f"{figures['cpu']:.0f} s",
            f"{walls[0] / walls[-1]:.1f}",
        ]
        print(f"| {title} | {' | '.join(cells)} | {', '.join(ran)} |", flush=True)
        if len(walls) > 1 and not options.without_audit:  # not timed; a difference ends the run
            measure([*command, "--audit"], log.with_suffix(".audit"), env=env)
        return json.loads(output)

    print("| Build | Wall | CPU | Times faster than cold | Steps that ran |\n" + "|---" * 5 + "|")
    cold = run("cold")
    if options.other_python:
        run("another Python", lender=options.other_python)
    if options.other_torch:
        run("another torch", lender=options.other_torch)
    edit_host_code(tree, cold)
    run("an edit to host code")
    if options.other_arch:
        run("another architecture", "--arch", options.other_arch)


if __name__ == "__main__":
    main()
