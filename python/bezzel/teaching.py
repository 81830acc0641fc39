"""A search in words, in a table or on a page, and a schedule as a chart."""

import html
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from . import _core
from ._core import Goal, Model, MultiModeTask, Picture, Solution, Task, Var
from ._jobs import answer_of

Question = Literal["one", "all", "count"]
Timed = Task | MultiModeTask


@dataclass(frozen=True, repr=False)
class Page:
    """A whole web page that works offline. A notebook shows it inline."""

    html: str
    height: int

    def save(self, path: str | os.PathLike[str]) -> None:
        Path(path).write_text(self.html, encoding="utf-8")

    def _repr_html_(self) -> str:
        return (
            f'<iframe sandbox="allow-scripts" style="width: 100%; height: {self.height}px;'
            f' border: 0" srcdoc="{html.escape(self.html)}"></iframe>'
        )


@dataclass(frozen=True, repr=False)
class Comparison:
    """It prints as a table. Each row maps the headings to one solver's figures, as text."""

    text: str
    html: str
    rows: list[dict[str, str]]

    def __repr__(self) -> str:
        return self.text.rstrip()

    def _repr_html_(self) -> str:
        return self.html


def _goal(question: Question) -> Goal:
    if question not in Goal.__members__:
        raise _core.Error(f"the goal is 'one', 'all' or 'count', not {question!r}")
    return Goal[question]


def _entries(solvers: str | Iterable[str]) -> list[str]:
    return solvers.replace(" ", "").split(",") if isinstance(solvers, str) else list(solvers)


def trace(
    model: Model,
    *,
    goal: Question = "one",
    queens: Iterable[Var] | None = None,
    steps: int = 10_000,
    **options: Any,
) -> str:
    """The first steps of a textbook solver in words. Given queens, it speaks of a chessboard."""
    picture = Picture(model, queens, None, 1)
    return str(answer_of(_core.start_tracing(model, _goal(goal), picture, steps, options)))


def compare(
    model: Model,
    solvers: str | Iterable[str] = "bt,fc,fc+mrv",
    *,
    goal: Question = "one",
    **options: Any,
) -> Comparison:
    """Puts one question to several solvers, each perhaps with its own orders, as in "fc+mrv"."""
    job = _core.start_comparing(model, _goal(goal), _entries(solvers), options)
    text, markup, (headings, *rows) = answer_of(job)
    return Comparison(text, markup, [dict(zip(headings, row)) for row in rows])


def replay(
    model: Model,
    solvers: str | Iterable[str] = (),
    *,
    goal: Question = "one",
    queens: Iterable[Var] | None = None,
    grid: Iterable[Iterable[Var]] | None = None,
    box: int = 1,
    title: str = "Search",
    steps: int | None = None,
    **options: Any,
) -> Page:
    """A page that plays textbook solvers step by step, side by side if there are several.

    It draws the constraint graph, or a chessboard with a queen for each row, or the rows of a
    grid with a thick line round each box.
    """
    picture = Picture(model, queens, grid, box)
    job = _core.start_page(model, _goal(goal), picture, _entries(solvers), title, steps, options)
    return Page(answer_of(job), height=800)


def gantt(
    solution: Solution,
    lanes: Mapping[str, Mapping[str, Timed] | Sequence[Timed]],
    title: str = "Schedule",
) -> Page:
    """A Gantt chart. Each lane has its tasks by label, and bars with one label have one colour."""
    colours: dict[str, int] = {}
    drawn = []
    for name, tasks in lanes.items():
        labelled = tasks.items() if isinstance(tasks, Mapping) else enumerate(tasks, 1)
        bars = [
            (
                solution[task.start],
                solution[task.end],
                str(label),
                colours.setdefault(str(label), len(colours)),
            )
            for label, task in labelled
            if solution[task.present]
        ]
        drawn.append((str(name), bars))
    return Page(_core.gantt_page(title, drawn), height=min(800, 220 + 40 * len(drawn)))
