"""The CP-SAT side of allocation.py: takes Bezzel's arguments, and prints a result like Bezzel's."""

import argparse
import csv
import importlib
import json
from collections import defaultdict
from fractions import Fraction
from pathlib import Path
from typing import Any

# OR-Tools is a peer, which need not be installed where this file is checked.
cp_model: Any = importlib.import_module("ortools.sat.python.cp_model")


def color(model: Any, arguments: argparse.Namespace) -> None:
    neighbours: dict[str, set[str]] = defaultdict(set)
    for words in map(str.split, arguments.path.read_text().splitlines()):
        if words[:1] == ["e"]:
            neighbours[words[1]].add(words[2])
            neighbours[words[2]].add(words[1])
    greedy: dict[str, int] = {}
    clique: list[str] = []
    for vertex in sorted(neighbours, key=lambda v: -len(neighbours[v])):
        taken = {greedy.get(other) for other in neighbours[vertex]}
        greedy[vertex] = next(c for c in range(len(neighbours)) if c not in taken)
        if neighbours[vertex].issuperset(clique):
            clique.append(vertex)
    most = max(greedy.values())
    colors = {vertex: model.NewIntVar(0, most, "") for vertex in neighbours}
    count = model.NewIntVar(len(clique), most + 1, "")
    for vertex, others in neighbours.items():
        model.Add(colors[vertex] < count)
        for other in others:
            if other < vertex:
                model.Add(colors[vertex] != colors[other])
    for number, vertex in enumerate(clique):
        model.Add(colors[vertex] == number)
    model.Minimize(count)


def pack(model: Any, arguments: argparse.Namespace) -> None:
    words = iter(arguments.path.read_text().split()[1:])
    for _ in range(arguments.index):
        _, room, count, _ = (next(words) for _ in range(4))
        sizes = sorted((int(Fraction(next(words)) * 10) for _ in range(int(count))), reverse=True)
    capacity = int(Fraction(room) * 10)
    loads: list[int] = []
    for size in sizes:  # first fit bounds the bins
        fitting = next((b for b, load in enumerate(loads) if load + size <= capacity), len(loads))
        loads += [0] * (fitting == len(loads))
        loads[fitting] += size
    used = [model.NewBoolVar("") for _ in loads]
    inside = [[model.NewBoolVar("") for _ in used[: item + 1]] for item in range(len(sizes))]
    for bins in inside:
        model.AddExactlyOne(bins)
    for b, is_used in enumerate(used):
        load = sum(sizes[item] * inside[item][b] for item in range(b, len(sizes)))
        model.Add(load <= capacity * is_used)
        model.AddImplication(is_used, used[max(b - 1, 0)])
    model.Add(sum(used) * capacity >= sum(sizes))
    model.Minimize(sum(used))


def assign(model: Any, arguments: argparse.Namespace) -> None:
    offers: list[list[tuple[str, int, int]]]  # by item: place, cost, size
    limits: dict[str, int] = defaultdict(lambda: int(arguments.most))
    if arguments.path.suffix == ".csv":
        rows = list(csv.reader(arguments.path.read_text().splitlines()))[1:]
        offers = [[(place, rank, 1) for rank, place in enumerate(row[1:], 1)] for row in rows]
    else:
        numbers = map(int, arguments.path.read_text().split()[1:])
        for _ in range(arguments.index):
            agents, jobs = next(numbers), next(numbers)
            grid = [[next(numbers) for _ in range(jobs)] for _ in range(2 * agents)]
            limits = {str(agent): next(numbers) for agent in range(agents)}
        offers = [
            [(str(a), grid[a][job], grid[agents + a][job]) for a in range(agents)]
            for job in range(jobs)
        ]
    loads = defaultdict(list)
    costs = []
    for offered in offers:
        taken = [model.NewBoolVar("") for _ in offered]
        model.AddExactlyOne(taken)
        for (place, cost, size), there in zip(offered, taken):
            loads[place].append(size * there)
            costs.append(cost * there)
    for place, load in loads.items():
        model.Add(sum(load) <= limits[place])
    (model.Maximize if arguments.maximize else model.Minimize)(sum(costs))


def add_line(model: Any, line: list[Any], shifts: list[list[str]], terms: list[str]) -> None:
    """One person's hard rules; `line` has a dictionary of Booleans by shift for each day."""
    most, least, longest, shortest, rest, weekends = map(int, terms[2:])
    days = len(line)
    works = [model.NewBoolVar("") for _ in line]
    for day, cell in enumerate(line):
        model.AddExactlyOne([works[day].Not(), *cell.values()])
        for name, _, barred in shifts:
            if barred and day + 1 < days:
                model.AddAtMostOne([cell[name], *(line[day + 1][b] for b in barred.split("|"))])
    for name, count in (item.split("=") for item in terms[1].split("|")):
        model.Add(sum(cell[name] for cell in line) <= int(count))
    minutes = sum(int(length) * cell[name] for cell in line for name, length, _ in shifts)
    model.AddLinearConstraint(minutes, least, most)
    for day in range(days - longest):
        model.AddBoolOr([works[day + k].Not() for k in range(longest + 1)])
    for run, bound in ((works, shortest), ([one.Not() for one in works], rest)):
        for length in range(1, bound):
            for day in range(1, days - length):
                inside = [run[day + k].Not() for k in range(length)]
                model.AddBoolOr([run[day - 1], *inside, run[day + length]])
    worked = [model.NewBoolVar("") for _ in range(days // 7)]
    for week, weekend in enumerate(worked):
        model.AddMaxEquality(weekend, [works[7 * week + 5], works[7 * week + 6]])
    model.Add(sum(worked) <= weekends)


def roster(model: Any, arguments: argparse.Namespace) -> None:
    sections: dict[str, list[list[str]]] = defaultdict(list)
    for text in map(str.strip, arguments.path.read_text().splitlines()):
        if text.startswith("SECTION_"):
            section = sections[text.removeprefix("SECTION_")]
        elif text and not text.startswith("#"):
            section.append(text.split(","))
    days, shifts = int(sections["HORIZON"][0][0]), sections["SHIFTS"]
    lines = {}
    for terms in sections["STAFF"]:
        lines[terms[0]] = [{s[0]: model.NewBoolVar("") for s in shifts} for _ in range(days)]
        add_line(model, lines[terms[0]], shifts, terms)
    for person, *days_off in sections["DAYS_OFF"]:
        for day in days_off:
            model.Add(sum(lines[person][int(day)].values()) == 0)
    costs = []
    for person, day, shift, weight in sections["SHIFT_ON_REQUESTS"]:
        costs.append(int(weight) * (1 - lines[person][int(day)][shift]))
    for person, day, shift, weight in sections["SHIFT_OFF_REQUESTS"]:
        costs.append(int(weight) * lines[person][int(day)][shift])
    for day, shift, wanted, under, over in sections["COVER"]:
        lack, excess = model.NewIntVar(0, int(wanted), ""), model.NewIntVar(0, len(lines), "")
        present = sum(line[int(day)][shift] for line in lines.values())
        model.Add(present + lack - excess == int(wanted))
        costs.append(int(under) * lack + int(over) * excess)
    model.Minimize(sum(costs))


def main() -> None:
    builders = {builder.__name__: builder for builder in (color, pack, assign, roster)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=builders)
    parser.add_argument("path", type=Path)
    for option in ("--index", "--most", "--threads"):
        parser.add_argument(option, type=int, default=1)
    parser.add_argument("--time-limit", type=float, required=True)
    parser.add_argument("--maximize", action="store_true")
    arguments = parser.parse_args()

    model = cp_model.CpModel()
    builders[arguments.command](model, arguments)
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = arguments.time_limit
    # Its full portfolio needs eight workers, which then share the cores that there are.
    solver.parameters.num_workers = max(8, arguments.threads) if arguments.threads > 1 else 1
    status = solver.StatusName(solver.Solve(model)).lower()
    objective = round(solver.ObjectiveValue()) if status in ("optimal", "feasible") else None
    print(json.dumps({"status": status, "objective": objective, "seconds": solver.WallTime()}))


if __name__ == "__main__":
    main()
