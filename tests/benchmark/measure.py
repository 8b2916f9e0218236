"""Wall time, CPU time and peak memory of a command and all that it starts."""

import contextlib
import os
import resource
import subprocess
import threading
import time
from pathlib import Path


def resident_bytes(pid):
    with contextlib.suppress(OSError):
        own = int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE")
        lists = Path(f"/proc/{pid}/task").glob("*/children")
        return own + sum(
            resident_bytes(child) for each in lists for child in each.read_text().split()
        )
    return 0


def children_cpu():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(command, log, stop=None, **options):
    """Returns the figures and the standard output. A failure ends the benchmark.

    `stop` is a number of seconds, and a signal that the command gets after them.
    """
    peak, ended = 0, threading.Event()

    def sample(pid):
        nonlocal peak
        while not ended.wait(0.1):
            peak = max(peak, resident_bytes(pid))
            if stop and time.monotonic() - started > stop[0]:
                os.kill(pid, stop[1])
                return

    cpu, started = children_cpu(), time.monotonic()
    with log.open("w") as errors:
        process = subprocess.Popen(
            list(map(str, command)), stdout=subprocess.PIPE, stderr=errors, text=True, **options
        )
        threading.Thread(target=sample, args=[process.pid], daemon=True).start()
        output, _ = process.communicate()
        ended.set()
        errors.write(output)
    if process.returncode and not stop:
        raise SystemExit(f"{command[0]} failed; see {log}")
    return {"wall": time.monotonic() - started, "cpu": children_cpu() - cpu, "peak": peak}, output
