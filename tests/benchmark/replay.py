"""Replays the recorded compiles of a build on another number of cores. Its figures are simulated.

Each step keeps the CPU time and the memory that it had, and waits for the steps that it needs.
What the build did before, between and after its compiles is taken as serial, and added as it was.
Cores are taken to be as fast together as they were in the recorded run.
"""

import heapq
import itertools
import json
from dataclasses import dataclass, field

MEGABYTES_PER_CORE = 4096  # as on the usual cloud machines
MOST_THREADS = 9  # of ptxas


@dataclass(eq=False)
class Task:
    seconds: float  # of CPU
    megabytes: int
    needs: list = field(default_factory=list)
    parallel_share: float = 0  # of its work, that threads can take

    def duration(self, threads):
        return self.seconds * (1 - self.parallel_share + self.parallel_share / threads)


@dataclass
class Recording:
    tasks: list  # in the order in which they would like to start
    serial: float  # the seconds in which no compiler ran

    def seconds_on(self, cores):
        return self.serial + makespan(self.tasks, cores)


def makespan(tasks, cores):
    waiting, running, done = list(tasks), [], set()
    now, free_cores, free_memory = 0.0, cores, cores * MEGABYTES_PER_CORE
    while waiting or running:
        ready = [task for task in waiting if done.issuperset(task.needs)]
        for place, task in enumerate(ready):
            if not free_cores or (running and task.megabytes > free_memory):
                break
            idle = free_cores - (len(ready) - place - 1)
            threads = max(1, min(idle, MOST_THREADS)) if task.parallel_share else 1
            waiting.remove(task)
            free_cores, free_memory = free_cores - threads, free_memory - task.megabytes
            heapq.heappush(running, (now + task.duration(threads), id(task), threads, task))

        now, _, threads, task = heapq.heappop(running)
        free_cores, free_memory = free_cores + threads, free_memory + task.megabytes
        done.add(task)
    return now


def time_covered(spans):
    total = reached = 0.0
    for start, end in sorted(spans):
        total += max(0.0, end - max(start, reached))
        reached = max(reached, end)
    return total


def parallel_share(step):
    """By Amdahl's law. A step that was recorded on one thread shows none."""
    threads = min(step.get("threads", 1), MOST_THREADS)
    if threads < 2 or not step.get("cpu_milliseconds"):
        return 0
    saved = 1 - step["milliseconds"] / step["cpu_milliseconds"]
    return min(1, max(0, saved / (1 - 1 / threads)))


def tasks_of_file(compile_):
    """What is not in a step of the file, such as asking nvcc for them, comes first."""
    steps = compile_.get("steps") or []
    seconds = [step.get("cpu_milliseconds", 0) / 1000 for step in steps]
    own_memory = 0 if steps else compile_["peak_megabytes"]
    first = Task(max(0, compile_["cpu_seconds"] - sum(seconds)), own_memory)

    tasks = [
        Task(time, step.get("megabytes", 0), [first], parallel_share(step))
        for step, time in zip(steps, seconds, strict=True)
    ]
    pairs = list(zip(steps, tasks, strict=True))
    makers = {name: task for step, task in pairs for name in step.get("makes", [])}
    for step, task in pairs:
        task.needs += [makers[name] for name in step.get("needs", []) if name in makers]
    return [first, *tasks]


def of_extbuild(trace, wall):
    """From the file that --trace wrote."""
    events = [each for each in json.loads(trace.read_text())["traceEvents"] if "args" in each]
    spans = [(each["ts"] / 1e6, (each["ts"] + each["dur"]) / 1e6) for each in events]
    tasks = [task for each in events for task in tasks_of_file(each["args"])]
    return Recording(tasks, wall - time_covered(spans))


def of_pip(log, wall):
    """From the lines that timed.py wrote. This is pip at its best: a compile waits for the links
    before it only if the build never ran compilers side by side across a link."""
    calls = sorted(map(json.loads, log.read_text().splitlines()), key=lambda call: call["start"])
    links = [call for call in calls if call["links"]]
    is_module_by_module = not any(
        call["start"] < link["start"] < call["end"] or link["start"] < call["start"] < link["end"]
        for link in links
        for call in calls
    )
    is_file_by_file = all(a["end"] <= b["start"] for a, b in itertools.pairwise(calls))

    tasks = [Task(call["cpu"], call["megabytes"]) for call in calls]
    for call, task in zip(calls, tasks, strict=True):
        for earlier, other in zip(calls, tasks, strict=True):
            must_wait = call["links"] or (earlier["links"] and is_module_by_module)
            if earlier["end"] <= call["start"] and (must_wait or is_file_by_file):
                task.needs.append(other)
    return Recording(tasks, wall - time_covered((call["start"], call["end"]) for call in calls))
