"""What the solvers answer."""

from dataclasses import dataclass
from typing import Any, Literal

from ._core import Solution

Status = Literal["solved", "optimal", "complete", "unsatisfiable", "unknown"]


@dataclass(frozen=True)
class Stats:
    """A search's counters. Only the textbook solvers count the last three."""

    solver: str
    seconds: float
    nodes: int
    failures: int
    propagations: int
    restarts: int
    values_tried: int
    assignments: int
    checks: int


@dataclass(frozen=True)
class Score:
    """An objective's value, the best that it could be, and how far apart the two are."""

    objective: float | None
    bound: float | None
    gap: float | None


@dataclass(frozen=True)
class Progress(Score):
    """News from a running search: a better solution, or a better bound."""

    improved: Solution | None
    seconds: float


@dataclass(frozen=True)
class Result(Score):
    """The count is the total only if the status is "complete"."""

    status: Status
    solution: Solution | None
    count: int
    stats: Stats
    later: list[Score]
    interrupted: bool

    def __bool__(self) -> bool:
        raise TypeError("a result is neither true nor false: test its solution or its status")


@dataclass(frozen=True)
class Explanation:
    """The names of constraints that clash, if the status is "unsatisfiable"."""

    status: Status
    conflict: list[str]
    minimal: bool


def result_from(fields: dict[str, Any], interrupted: bool = False) -> Result:
    later = [Score(**score) for score in fields.pop("later")]
    return Result(
        stats=Stats(**fields.pop("stats")), later=later, interrupted=interrupted, **fields
    )
