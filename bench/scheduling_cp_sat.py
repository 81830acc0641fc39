"""Solve a job shop, a PSPLIB project or a plan of sizes.py with CP-SAT on one worker.

scheduling.py runs this under a Python that has OR-Tools. It prints one JSON object, whose
seconds are those of the search alone.
"""

import argparse
import importlib
import json
from collections import defaultdict
from itertools import combinations
from pathlib import Path
from typing import Any

# Looked up by name, so that this file can be checked where OR-Tools is not installed.
ortools: Any = importlib.import_module("ortools")
cp_model: Any = importlib.import_module("ortools.sat.python.cp_model")

Choices = list[tuple[int, int]]  # machine, duration


def read_jobs(path: Path) -> list[list[Choices]]:
    lines = [line.split() for line in path.read_text().splitlines()]
    rows = [[int(word) for word in line] for line in lines if line and line[0].isdigit()][1:]
    return [[[pair] for pair in zip(row[::2], row[1::2], strict=True)] for row in rows]


def read_flexible_jobs(path: Path) -> list[list[Choices]]:
    first, *rest = path.read_text().splitlines()
    numbers = map(int, " ".join(rest).split())
    return [
        [
            [(next(numbers), next(numbers)) for _ in range(next(numbers))]
            for _ in range(next(numbers))
        ]
        for _ in range(int(first.split()[0]))
    ]


def model_shop(model: Any, jobs: list[list[Choices]]) -> None:
    horizon = sum(max(length for _, length in choices) for job in jobs for choices in job)
    makespan = model.NewIntVar(0, horizon, "")
    intervals = defaultdict(list)
    for job in jobs:
        ready = 0
        for choices in job:
            start = model.NewIntVar(0, horizon, "")
            model.Add(start >= ready)
            if len(choices) == 1:
                machine, length = choices[0]
                intervals[machine].append(model.NewFixedSizeIntervalVar(start, length, ""))
                ready = start + length
                continue
            chosen = [model.NewBoolVar("") for _ in choices]
            model.AddExactlyOne(chosen)
            lengths = cp_model.Domain.FromValues([length for _, length in choices])
            duration = model.NewIntVarFromDomain(lengths, "")
            ready = model.NewIntVar(0, horizon, "")
            model.NewIntervalVar(start, duration, ready, "")
            for (machine, length), present in zip(choices, chosen, strict=True):
                model.Add(duration == length).OnlyEnforceIf(present)
                intervals[machine].append(
                    model.NewOptionalFixedSizeIntervalVar(start, length, present, "")
                )
        model.Add(makespan >= ready)
    for on_machine in intervals.values():
        model.AddNoOverlap(on_machine)
    model.Minimize(makespan)


def psplib_table(text: str, title: str) -> list[list[int]]:
    lines = (line.split() for line in text.split(title)[1].split("*")[0].splitlines())
    return [[int(word) for word in line] for line in lines if line and line[0].isdigit()]


def model_project(model: Any, text: str) -> None:
    requests = psplib_table(text, "REQUESTS/DURATIONS")
    lengths = [row[2] for row in requests]
    horizon = sum(lengths)
    starts = [model.NewIntVar(0, horizon, "") for _ in requests]
    tasks = [model.NewFixedSizeIntervalVar(*pair, "") for pair in zip(starts, lengths, strict=True)]
    for task, row in enumerate(psplib_table(text, "PRECEDENCE RELATIONS")):
        for successor in row[3:]:
            model.Add(starts[task] + lengths[task] <= starts[successor - 1])
    for resource, capacity in enumerate(psplib_table(text, "RESOURCEAVAILABILITIES")[0]):
        users = [task for task, row in enumerate(requests) if row[3 + resource] > 0]
        demands = [requests[task][3 + resource] for task in users]
        model.AddCumulative([tasks[task] for task in users], demands, capacity)
    model.Minimize(starts[-1])


def model_plan(model: Any, text: str) -> None:
    """The same model as in own_models.cpp."""
    numbers = map(int, text.split())

    def take(count: int) -> list[int]:
        return [next(numbers) for _ in range(count)]

    horizon = 1_000_000
    size, changeover, resources = take(3)
    capacities = take(resources)
    users: list[list[tuple[Any, int, int]]] = [[] for _ in capacities]  # interval, amount, family
    ends: list[Any] = []
    costs = []
    for _ in range(size):
        longest_wait, due, weight, family, links = take(5)
        start = model.NewIntVar(0, horizon, "")
        for earlier in take(links):
            model.Add(ends[earlier] <= start)
            if longest_wait >= 0:
                model.Add(start <= ends[earlier] + longest_wait)
        ways = next(numbers)
        chosen = [model.NewBoolVar("") for _ in range(ways)] if ways > 1 else [1]
        model.AddExactlyOne(chosen)
        ends.append(start)
        for present in chosen:
            length, uses = take(2)
            ends[-1] += length * present
            interval = model.NewOptionalFixedSizeIntervalVar(start, length, present, "")
            for resource, amount in [take(2) for _ in range(uses)]:
                users[resource].append((interval, amount, family))
        if weight > 0:
            late = model.NewIntVar(0, horizon, "")
            model.Add(late >= ends[-1] - due)
            costs.append(weight * late)
    for capacity, uses_of in zip(capacities, users, strict=True):
        intervals, amounts = [use[0] for use in uses_of], [use[1] for use in uses_of]
        if capacity == 1:
            model.AddNoOverlap(intervals)
        else:
            model.AddCumulative(intervals, amounts, capacity)
        for (a, _, one), (b, _, other) in combinations(uses_of if changeover else [], 2):
            if one != other:
                a_first = model.NewBoolVar("")
                model.Add(a.EndExpr() + changeover <= b.StartExpr()).OnlyEnforceIf(a_first)
                model.Add(b.EndExpr() + changeover <= a.StartExpr()).OnlyEnforceIf(a_first.Not())
    makespan = model.NewIntVar(0, horizon, "")
    for end in [] if costs else ends:
        model.Add(end <= makespan)
    model.Minimize(sum(costs) if costs else makespan)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("seconds", type=float)
    args = parser.parse_args()

    model = cp_model.CpModel()
    if args.file.suffix == ".sm":
        model_project(model, args.file.read_text())
    elif args.file.suffix == ".plan":
        model_plan(model, args.file.read_text())
    else:
        read = read_flexible_jobs if args.file.suffix == ".fjs" else read_jobs
        model_shop(model, read(args.file))

    solver = cp_model.CpSolver()
    solver.parameters.num_search_workers = 1
    solver.parameters.linearization_level = 0  # much faster than the default on these problems
    solver.parameters.max_time_in_seconds = args.seconds
    status = {cp_model.OPTIMAL: "optimal", cp_model.FEASIBLE: "solved"}.get(solver.Solve(model))
    result = {
        "status": status or "unknown",
        "objective": round(solver.ObjectiveValue()) if status else None,
        "seconds": solver.WallTime(),
        "version": ortools.__version__,
    }
    print(json.dumps(result))


if __name__ == "__main__":
    main()
