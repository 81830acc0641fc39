"""Waits for the library's threads, in short turns between which Python sees Ctrl-C."""

import atexit
from collections.abc import Generator
from typing import Any
from weakref import WeakSet

from ._core import Job, Solution

_running: WeakSet[Job] = WeakSet()


@atexit.register
def _stop_all() -> None:
    """No search may call into an interpreter that is shutting down."""
    for job in list(_running):
        job.stop()


def solutions_of(job: Job) -> Generator[Solution, None, None]:
    """Whatever the job lists. However this ends, the job has then stopped."""
    _running.add(job)
    return _take_all(job)


def _take_all(job: Job) -> Generator[Solution, None, None]:
    try:
        while (batch := job.take()) is not None:
            yield from batch
    finally:
        job.stop()


def answer_of(job: Job) -> Any:
    for _ in solutions_of(job):
        pass
    return job.finish()
