"""Signals at any moment, and crowds, for each command that changes an environment."""

import contextlib
import os
import random
import signal
import time

import pytest
from environments import COMMANDS, Environment, kill_all

SIGNALS = [signal.SIGINT, signal.SIGTERM, signal.SIGKILL]
INSTALLERS = {"pip": "venv", "uv": "uv_venv"}


def cases(quick, quick_count, slow_count):
    """Each command with each installer. The quick form has only the pairs in `quick`, of which the
    first two run under the sanitizers."""
    pairs = [(command, installer) for command in COMMANDS for installer in INSTALLERS]
    return [
        *(pytest.param(*pair, quick_count) for pair in quick[:2]),
        *(pytest.param(*pair, quick_count, marks=pytest.mark.heavy) for pair in quick[2:]),
        *(pytest.param(*pair, slow_count, marks=pytest.mark.slow) for pair in pairs),
    ]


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


@pytest.mark.parametrize(
    ("command", "installer", "moments"),
    cases(
        [
            ("build", "uv"),
            ("requirements", "pip"),
            ("sync", "uv"),
            ("run", "pip"),
            ("doctor", "uv"),
        ],
        quick_count=3,
        slow_count=30,
    ),
)
def test_after_a_signal_at_any_moment_each_package_is_whole(
    extbuild, environment, command, installer, moments
):
    chance = random.Random(f"{command} {installer} {moments}")
    started = time.monotonic()
    environment.run(command, 2)
    seconds = time.monotonic() - started
    release = environment.release()

    for moment in range(moments):
        number = SIGNALS[moment % len(SIGNALS)]
        started = time.monotonic()
        process = environment.start(command, 3 - release)
        await_moment(environment, process, chance, seconds)
        is_in_order = interrupt(process, number, reaches_all=chance.random() < 0.5)
        output = process.communicate()[0]
        print(f"moment {moment}, {number.name}: {output}")
        assert process.returncode in (0, -number)
        if process.returncode == 0:
            seconds = min(seconds, time.monotonic() - started)

        if not is_in_order or command == "doctor":
            extbuild("doctor", "--fix", python=environment.venv.python)
        before, release = release, environment.release()
        if process.returncode == 0 and command != "doctor":
            assert release != before


@pytest.mark.parametrize(
    ("command", "installer", "ranks"),
    cases(
        [("build", "uv"), ("doctor", "uv"), ("requirements", "uv")], quick_count=4, slow_count=16
    ),
)
def test_many_at_once_all_succeed_and_install_once(environment, command, installer, ranks):
    arguments = environment.prepare(command, 2)
    module = next(environment.venv.site.glob("listed.*.so"))
    with contextlib.ExitStack() as held:  # an open file keeps its number from being used again
        numbers = {os.fstat(held.enter_context(module.open("rb")).fileno()).st_ino}
        processes = [environment.start_prepared(arguments) for _ in range(ranks)]
        while any(process.poll() is None for process in processes):
            with contextlib.suppress(FileNotFoundError):
                if module.stat().st_ino not in numbers:
                    numbers.add(os.fstat(held.enter_context(module.open("rb")).fileno()).st_ino)
            time.sleep(0.005)

    outputs = [process.communicate()[0] for process in processes]
    assert [process.returncode for process in processes] == [0] * ranks, outputs
    assert len(numbers) == 2, outputs
    assert environment.release() == (1 if command == "doctor" else 2)
