"""What every benchmark shares: running a program, finding peers, and printing a table."""

import argparse
import json
import math
import os
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
GRACE_SECONDS = 2.0

Command = Sequence[str | int | float | Path]


@dataclass(frozen=True)
class Run:
    """One finished process."""

    seconds: float
    cpu_seconds: float
    # Linux counts the Python process that launched it, so this never falls below some 15 MB.
    peak_mb: float
    status: int
    timed_out: bool
    stdout: str
    stderr: str

    def json(self) -> Any:
        """Standard output, parsed; for commands run with --json."""
        try:
            return json.loads(self.stdout)
        except json.JSONDecodeError:
            sys.exit(f"no JSON from a run that ended with status {self.status}: {self.stderr}")


def run(
    command: Command,
    timeout: float | None = None,
    keep_stdout: bool = True,
    env: Mapping[str, str] | None = None,
) -> Run:
    """Run a command. After `timeout` seconds it gets SIGTERM, and soon afterwards SIGKILL."""
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        start = time.perf_counter()
        process = subprocess.Popen(
            [str(word) for word in command],
            stdin=subprocess.DEVNULL,
            stdout=out if keep_stdout else subprocess.DEVNULL,
            stderr=err,
            env={**os.environ, **(env or {})},
            start_new_session=True,
        )
        finished = threading.Event()
        threading.Thread(target=_enforce, args=(process.pid, timeout, finished)).start()
        try:
            _, wait_status, usage = os.wait4(process.pid, 0)
        except KeyboardInterrupt:
            os.killpg(process.pid, signal.SIGKILL)
            raise
        finally:
            finished.set()
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(wait_status)
        out.seek(0)
        err.seek(0)
        return Run(
            seconds=seconds,
            cpu_seconds=usage.ru_utime + usage.ru_stime,
            peak_mb=usage.ru_maxrss / 1024,
            status=process.returncode,
            timed_out=timeout is not None and seconds >= timeout,
            stdout=out.read().decode(errors="replace"),
            stderr=err.read().decode(errors="replace"),
        )


def _enforce(group: int, timeout: float | None, finished: threading.Event) -> None:
    for wait, ending in ((timeout, signal.SIGTERM), (GRACE_SECONDS, signal.SIGKILL)):
        if finished.wait(wait):
            return
        with suppress(ProcessLookupError):
            os.killpg(group, ending)


def fastest(repeats: int, command: Command, timeout: float | None = None) -> Run:
    """The quickest of several runs, which is the one least disturbed by the rest of the machine."""
    return min((run(command, timeout) for _ in range(repeats)), key=lambda one: one.seconds)


def argument_parser(description: str | None, **peers: str) -> argparse.ArgumentParser:
    """A parser with --bezzel, and one option for each peer: `cp_sat="help"` makes --cp-sat PATH."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "--bezzel", type=Path, default=ROOT / "build" / "bezzel", help="the program to measure"
    )
    for name, meaning in peers.items():
        parser.add_argument("--" + name.replace("_", "-"), metavar="PATH", help=meaning)
    return parser


def find_peer(name: str, path: str | None) -> Path | None:
    """The peer's file, folder or program on PATH. Says so when it is absent."""
    found = path and (path if Path(path).exists() else shutil.which(path))
    if not found:
        print(f"{name}: absent" + (f" (nothing at {path})" if path else ""), file=sys.stderr)
        return None
    return Path(found).absolute()


def geometric_mean(values: Iterable[float]) -> float:
    """NaN for no values, which a table shows as a dash."""
    numbers = list(values)
    return statistics.geometric_mean(numbers) if numbers else math.nan


def cell(value: object) -> str:
    """Fractions get three significant digits, and a missing value gets a dash."""
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return "-"
    if isinstance(value, float):
        return f"{value:.0f}" if abs(value) >= 100 else f"{value:.3g}"
    return str(value)


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A table with its first column flush left and the others flush right."""
    lines = [list(header), *([cell(value) for value in row] for row in rows)]
    widths = [max(3, *map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])])

    def padded(line: list[str]) -> list[str]:
        return [line[0].ljust(widths[0]), *map(str.rjust, line[1:], widths[1:])]

    return "\n".join("| " + " | ".join(padded(line)) + " |" for line in lines)
