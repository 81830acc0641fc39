"""Bezzel's Python module beside python-constraint and CP-SAT's Python interface, in one process.

Run it with a Python that has bezzel, python-constraint2 and ortools.
"""

import itertools
import random
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import constraint
from harness import markdown_table
from ortools.sat.python import cp_model

import bezzel

Pairs = list[tuple[int, int, Callable[[int, int], bool]]]
Problem = tuple[list[list[int]], Pairs]

SIZE = 100_000


def apart(distance: int) -> Callable[[int, int], bool]:
    return lambda a, b: a != b and abs(a - b) != distance


def queens(n: int) -> Problem:
    pairs = [(i, j, apart(j - i)) for i, j in itertools.combinations(range(n), 2)]
    return [list(range(n))] * n, pairs


def sudoku(givens: int) -> Problem:
    """Random cells of a full grid. The fewer there are, the more solutions."""
    kept = set(random.Random(givens).sample(range(81), givens))
    full = [(cell // 9 * 3 + cell // 27 + cell) % 9 + 1 for cell in range(81)]

    def houses(cell: int) -> set[object]:
        return {("row", cell // 9), ("column", cell % 9), (cell // 27, cell % 9 // 3)}

    cells = itertools.combinations(range(81), 2)
    pairs: Pairs = [(i, j, lambda a, b: a != b) for i, j in cells if houses(i) & houses(j)]
    return [[full[cell]] if cell in kept else list(range(1, 10)) for cell in range(81)], pairs


def list_by_bezzel(domains: list[list[int]], pairs: Pairs) -> list[list[int]]:
    model = bezzel.Model()
    x = [model.int_var(domain) for domain in domains]
    for i, j, test in pairs:
        model.add(bezzel.rule(test, x[i], x[j]))
    return [solution[x] for solution in bezzel.solutions(model)]


def list_by_peer(domains: list[list[int]], pairs: Pairs) -> list[list[int]]:
    problem = constraint.Problem()
    for i, domain in enumerate(domains):
        problem.addVariable(i, domain)
    for i, j, test in pairs:
        problem.addConstraint(test, (i, j))
    return [[solution[i] for i in range(len(domains))] for solution in problem.getSolutions()]


def build(make_model: Callable[[], Any], make_variable: str) -> list[Any]:
    """Both interfaces take the same statements."""
    model = make_model()
    new = getattr(model, make_variable)
    x = [new(0, 100, f"x{i}") for i in range(SIZE)]
    for i in range(SIZE):
        model.add(sum((k + 1) * x[(i + k * k) % SIZE] for k in range(5)) <= 700)
    model.maximize(sum((i % 7) * one for i, one in enumerate(x)))
    return []


def timed(work: Callable[[], list[Any]]) -> tuple[float, list[Any]]:
    """The best of up to five runs, within a few seconds."""
    seconds: list[float] = []
    while len(seconds) < 5 and sum(seconds) < 2:
        start = time.perf_counter()
        answer = work()
        seconds.append(time.perf_counter() - start)
    return min(seconds), sorted(answer)


def race(job: str, ours: Callable[[], list[Any]], theirs: Callable[[], list[Any]]) -> list[object]:
    (our_seconds, our_answer), (their_seconds, their_answer) = timed(ours), timed(theirs)
    if our_answer != their_answer:
        sys.exit(f"{job}: the answers differ")
    return [job, their_seconds, our_seconds, their_seconds / our_seconds]


def main() -> None:
    problems = {
        "10 queens": queens(10),
        **{f"a Sudoku of {k} givens": sudoku(k) for k in (36, 30, 26)},
    }
    rows = [
        race(f"List {name}", partial(list_by_bezzel, *problem), partial(list_by_peer, *problem))
        for name, problem in problems.items()
    ]
    ours, theirs = partial(build, bezzel.Model, "int_var"), partial(
        build, cp_model.CpModel, "new_int_var"
    )
    rows.append(race(f"Build {SIZE:,} variables and constraints", ours, theirs))
    print(markdown_table(["Job", "Peer, s", "Bezzel, s", "Ratio"], rows))


if __name__ == "__main__":
    main()
