"""The questions that can be put to a model.

All take the fields of C++'s Options as keywords: solver, order, values, inference, limit,
time_limit, gap, threads, seed, fixed_search, presolve, clause_memory, on_progress,
choose_variable and order_values.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Any

from . import _core
from ._core import Goal, Job, Model, Solution
from ._jobs import answer_of, solutions_of
from .results import Explanation, Progress, Result, result_from


def _start(model: Model, goal: Goal, options: dict[str, Any]) -> Job:
    if (hook := options.get("on_progress")) is not None:
        options["on_progress"] = lambda fields: hook(Progress(**fields))
    return _core.start_search(model, goal, options)


def solve(model: Model, **options: Any) -> Result:
    """One solution or, if the model has an objective, the best one.

    Ctrl-C ends the search and keeps the best solution. If there is none yet, it is raised.
    """
    job = _start(model, Goal.one, options)
    try:
        return result_from(answer_of(job))
    except KeyboardInterrupt:
        result = result_from(job.finish(), interrupted=True)
        if result.solution is None:
            raise
        return result


def count_solutions(model: Model, **options: Any) -> Result:
    """Counts the solutions. The objective is ignored."""
    return result_from(answer_of(_start(model, Goal.count, options)))


def solve_all(model: Model, callback: Callable[[Solution], object], **options: Any) -> Result:
    """Calls the callback on every solution. The objective is ignored."""
    job = _start(model, Goal.all, options)
    with closing(solutions_of(job)) as found:
        for solution in found:
            callback(solution)
    return result_from(job.finish())


def solutions(model: Model, **options: Any) -> Iterator[Solution]:
    """Every solution, as it is found. Raises TimeoutError if the search ends short of them all."""
    job = _start(model, Goal.all, options)
    found = solutions_of(job)

    def listed() -> Iterator[Solution]:
        yield from found
        if job.finish()["status"] == "unknown":
            raise TimeoutError("the search stopped before it had listed every solution")

    return listed()


def explain(model: Model, **options: Any) -> Explanation:
    """Why there is no solution: the names of constraints that clash, none of them needless."""
    return Explanation(*answer_of(_core.start_explaining(model, options)))


def count_queens(
    n: int, unique: bool = False, threads: int = 0, time_limit: float = math.inf
) -> int:
    """The solutions of N-Queens, or those that differ even when turned and mirrored."""
    total: int | None = answer_of(_core.start_counting_queens(n, unique, threads, time_limit))
    if total is None:
        raise TimeoutError("the time limit passed before the count was finished")
    return total
