"""Signals at any moment, and crowds, for each command that changes an environment."""

import contextlib
import itertools
import os
import random
import signal
import time

import pytest
from environments import COMMANDS, Environment, kill_all, output_of

SIGNALS = [signal.SIGINT, signal.SIGTERM, signal.SIGKILL]
INSTALLERS = {"pip": "venv", "uv": "uv_venv"}


def cases(quick_counts, slow_count, real_count):
    """The quick form takes all commands in one environment, which saves its builds. That with real
    torch shares them out between the installers, since each import of torch takes seconds."""
    slow, real = [pytest.mark.slow], [pytest.mark.slow, pytest.mark.real]
    halves = {"pip": COMMANDS[1::2], "uv": COMMANDS[::2]}
    for installer in INSTALLERS:
        if installer in quick_counts:
            yield pytest.param(COMMANDS, installer, quick_counts[installer], id=f"all-{installer}")
        name = f"real_torch-{installer}"
        yield pytest.param(halves[installer], installer, real_count, marks=real, id=name)
        for command in COMMANDS:
            name = f"{command}-{installer}"
            yield pytest.param([command], installer, slow_count, marks=slow, id=name)


@pytest.fixture
def environment(extbuild, releases, request, installer):
    environment = Environment(extbuild, releases, request.getfixturevalue(INSTALLERS[installer]))
    environment.run("build", 1)
    return environment


def is_writing(environment):
    """Whether the journal has been told of a change to a package."""
    for log in environment.venv.site.glob(".extbuild-journal/log-*"):
        with contextlib.suppress(FileNotFoundError):
            return b"\0P" in log.read_bytes()
    return False


def await_moment(environment, process, chance, seconds):
    """Most of a command's time changes nothing, so two moments in three come after it begins to."""
    started = time.monotonic()
    if chance.random() < 2 / 3:
        while process.poll() is None and not is_writing(environment):
            time.sleep(0.001)
        rest = max(seconds - (time.monotonic() - started), 0.1)
        time.sleep(chance.random() ** 3 * rest)
    else:
        time.sleep(chance.random() * seconds)


def interrupt(process, number, reaches_all):
    """Returns whether any process was left to put things in order."""
    if process.poll() is not None:
        return True
    if not reaches_all:
        process.send_signal(number)
    elif number == signal.SIGKILL:
        kill_all(process)
        return False
    else:
        os.killpg(process.pid, number)
    return True


def signal_at_moments(environment, command, numbers, chance):
    started = time.monotonic()
    environment.run(command, 3 - environment.release())
    seconds = time.monotonic() - started
    release = environment.release()

    for number in numbers:
        started = time.monotonic()
        process = environment.start(command, 3 - release)
        await_moment(environment, process, chance, seconds)
        is_in_order = interrupt(process, number, reaches_all=chance.random() < 0.5)
        print(f"{command}, {number.name}: {output_of(process)}")
        assert process.returncode in (0, -number)
        if process.returncode == 0:
            seconds = min(seconds, time.monotonic() - started)

        if not is_in_order or command == "doctor":
            environment.extbuild("doctor", "--fix", python=environment.venv.python)
        before, release = release, environment.release()
        if process.returncode == 0 and command != "doctor":
            assert release != before


@pytest.mark.parametrize(
    ("commands", "installer", "moments"),
    list(cases({"pip": 1, "uv": 1}, slow_count=30, real_count=3)),
)
def test_after_a_signal_at_any_moment_each_package_is_whole(
    environment, commands, installer, moments
):
    chance = random.Random(f"{commands} {installer} {moments}")
    numbers = itertools.cycle(chance.sample(SIGNALS, len(SIGNALS)))
    for command in commands:
        signal_at_moments(environment, command, itertools.islice(numbers, moments), chance)


def run_at_once(environment, command, ranks):
    before = environment.release()
    arguments = environment.prepare(command, 3 - before)
    module = next(environment.venv.site.glob("listed.*.so"))
    with contextlib.ExitStack() as held:  # an open file keeps its number from being used again
        numbers = {os.fstat(held.enter_context(module.open("rb")).fileno()).st_ino}
        processes = [environment.start_prepared(arguments) for _ in range(ranks)]
        while any(process.poll() is None for process in processes):
            with contextlib.suppress(FileNotFoundError):
                # uv first tries to clone a file, which leaves an empty one for a moment.
                status = module.stat()
                if status.st_size and status.st_ino not in numbers:
                    numbers.add(os.fstat(held.enter_context(module.open("rb")).fileno()).st_ino)
            time.sleep(0.005)

    outputs = [output_of(process) for process in processes]
    assert [process.returncode for process in processes] == [0] * ranks, outputs
    assert len(numbers) == 2, outputs
    assert environment.release() == (before if command == "doctor" else 3 - before)


@pytest.mark.parametrize(
    ("commands", "installer", "ranks"), list(cases({"uv": 2}, slow_count=16, real_count=16))
)
def test_many_at_once_all_succeed_and_install_once(environment, commands, installer, ranks):
    for command in commands:
        run_at_once(environment, command, ranks)
