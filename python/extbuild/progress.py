"""Tells the user what is compiling, from any process below an installer that hides its output."""

import contextlib
import os

PROGRESS = "EXTBUILD_PROGRESS"  # the path by which the script's own output can be written to
NOTE_MARK = "@extbuild-note "  # as in os/python.c


def open_to_descendants() -> None:
    os.environ[PROGRESS] = f"/proc/{os.getpid()}/fd/{os.dup(1)}"


def is_wanted() -> bool:
    return PROGRESS in os.environ


def say(text: str) -> None:
    if not is_wanted():
        return
    with contextlib.suppress(OSError), open(os.environ[PROGRESS], "ab", buffering=0) as output:
        output.write(f"\n{NOTE_MARK}{text}\n".encode("utf-8", "replace"))
