"""What sizes.py knows about one generated input."""

import csv
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Words = Sequence[str | int | Path]


@dataclass(frozen=True)
class Case:
    """Each of the three ways to solve it is a list of arguments, or empty if there is none."""

    # Takes the decisions as a flat list, asserts that they are valid, and returns their cost.
    cost_of: Callable[[list[int]], float]
    command: Words = ()
    decisions: Callable[[Any], list[int]] = list  # of the command's JSON solution
    own_model: Words = ()
    cp_sat: Words = ()  # a script in this folder, and its arguments before the time limit


def write_sheet(path: Path, rows: Iterable[Sequence[object]]) -> Path:
    """As a spreadsheet program saves it: a byte-order mark, semicolons and CRLF."""
    with open(path, "w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=";").writerows(rows)
    return path


def write_numbers(path: Path, rows: Iterable[Iterable[object]]) -> Path:
    path.write_text("".join(" ".join(map(str, row)) + "\n" for row in rows))
    return path
