"""A package's trials run side by side, and none fails because of another."""

import os

import pytest
from support import recipe_project, write_script

# Each takes the one lock. The first to get it keeps it until the other has been turned away.
RIVAL = """
    - name: {name}
      python: |
        import fcntl, os, time
        with open("{folder}/lock", "w") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                open("{folder}/met", "w").close()
                raise
            for _ in range(3000):
                time.sleep(0 if os.path.exists("{folder}/met") else 0.01)
        open("{folder}/{name}", "w").close()
"""


@pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="one core runs one trial at a time")
def test_a_smoke_test_that_met_another_runs_again_alone(extbuild, tmp_path):
    tests = "".join(RIVAL.format(name=name, folder=tmp_path) for name in ("first", "second"))
    extbuild(recipe_project(tmp_path / "p", "smoke_tests:" + tests), "--wheel-dir", "dist")
    assert {"met", "first", "second"} <= set(os.listdir(tmp_path))


def test_the_python_for_the_trials_starts_before_the_compiles_end(extbuild, tmp_path):
    compiler = write_script(
        tmp_path / "g++", f'g++ "$@" || exit; cat /proc/uptime > {tmp_path}/last-compile'
    )
    check = f"""
    smoke_tests:
      - name: order
        python: |
          import os
          ticks = int(open(f"/proc/{{os.getppid()}}/stat").read().split()[21])
          with open("{tmp_path}/started", "w") as out:
              out.write(str(ticks / os.sysconf("SC_CLK_TCK")))
    """
    extbuild(recipe_project(tmp_path / "p", check), "--cxx", compiler, "--wheel-dir", "dist")
    last_compile = float((tmp_path / "last-compile").read_text().split()[0])
    assert float((tmp_path / "started").read_text()) < last_compile
