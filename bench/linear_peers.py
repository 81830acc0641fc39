"""The peers' side of linear.py: solves one instance on one thread, and prints how it went as JSON.

Usage: linear_peers.py cp-sat|highs FAMILY FILE NUMBER SECONDS
"""

import importlib
import json
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Terms = list[tuple[int, int]]  # coefficient and variable


@dataclass
class Program:
    """Minimises `sign` times the objective, over whole numbers from 0 to their `upper` bounds."""

    upper: list[int] = field(default_factory=list)
    costs: list[int] = field(default_factory=list)
    rows: list[tuple[Terms, bool, int]] = field(default_factory=list)  # at most, or else equal
    sign: int = 1

    def variable(self, upper: int, cost: int) -> int:
        self.upper.append(upper)
        self.costs.append(self.sign * cost)
        return len(self.upper) - 1

    def at_most(self, terms: Terms, bound: int) -> None:
        self.rows.append((terms, False, bound))

    def equal(self, terms: Terms, bound: int) -> None:
        self.rows.append((terms, True, bound))


def take(words: Iterator[str], count: int) -> list[int]:
    return [int(next(words)) for _ in range(count)]


def facility(words: Iterator[str], _: int) -> Program:
    program = Program()
    depots, customers = take(words, 2)
    loads = [
        [(-int(next(words)), program.variable(1, round(float(next(words)) * 1e4)))]
        for _ in range(depots)
    ]
    for _ in range(customers):
        demand = int(next(words))
        sent = [program.variable(demand, round(float(next(words)) * 1e4 / demand)) for _ in loads]
        program.equal([(1, amount) for amount in sent], demand)
        for depot, amount in enumerate(sent):
            loads[depot].append((1, amount))
            program.at_most([(1, amount), (-demand, depot)], 0)
    for load in loads:
        program.at_most(load, 0)
    return program


def cover(words: Iterator[str], _: int) -> Program:
    program = Program()
    needs, sets = take(words, 2)
    for price in take(words, sets):
        program.variable(1, price)
    for _ in range(needs):
        program.at_most([(-1, number - 1) for number in take(words, int(next(words)))], -1)
    return program


def knapsack(words: Iterator[str], _: int) -> Program:
    program = Program(sign=-1)
    _, items, limits, _ = take(words, 4)
    for profit in take(words, items):
        program.variable(1, profit)
    for weights in [take(words, items) for _ in range(limits)]:
        program.at_most([(weight, item) for item, weight in enumerate(weights)], int(next(words)))
    return program


def agents(words: Iterator[str], number: int) -> Program:
    program = Program()
    next(words)
    for _ in range(number):
        count, jobs = take(words, 2)
        costs, sizes = take(words, count * jobs), take(words, count * jobs)
        capacities = take(words, count)
    for cost in costs:
        program.variable(1, cost)
    for job in range(jobs):
        program.equal([(1, k) for k in range(job, count * jobs, jobs)], 1)
    for agent, capacity in enumerate(capacities):
        program.at_most([(sizes[k], k) for k in range(agent * jobs, (agent + 1) * jobs)], capacity)
    return program


def cp_sat(program: Program, seconds: float) -> tuple[float, bool, float]:
    cp_model: Any = importlib.import_module("ortools.sat.python.cp_model")
    model = cp_model.CpModel()
    x = [model.NewIntVar(0, upper, "") for upper in program.upper]
    for terms, is_equation, bound in program.rows:
        total = sum(coefficient * x[k] for coefficient, k in terms)
        model.Add(total == bound if is_equation else total <= bound)
    model.Minimize(cp_model.LinearExpr.WeightedSum(x, program.costs))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 2
    solver.parameters.max_time_in_seconds = seconds
    start = time.perf_counter()
    proved = solver.Solve(model) == cp_model.OPTIMAL
    return solver.ObjectiveValue(), proved, time.perf_counter() - start


def highs(program: Program, seconds: float) -> tuple[float, bool, float]:
    highspy: Any = importlib.import_module("highspy")
    solver = highspy.Highs()
    options = {"output_flag": False, "threads": 1, "mip_rel_gap": 0.0, "time_limit": seconds}
    for name, value in options.items():
        solver.setOptionValue(name, value)
    for k, (upper, cost) in enumerate(zip(program.upper, program.costs)):
        solver.addCol(cost, 0, upper, 0, [], [])
        solver.changeColIntegrality(k, highspy.HighsVarType.kInteger)
    for terms, is_equation, bound in program.rows:
        coefficients, variables = zip(*terms)
        least = bound if is_equation else -highspy.kHighsInf
        solver.addRow(least, bound, len(terms), variables, coefficients)
    start = time.perf_counter()
    solver.run()
    proved = solver.getModelStatus() == highspy.HighsModelStatus.kOptimal
    return solver.getObjectiveValue(), proved, time.perf_counter() - start


def main() -> None:
    peer, family, path, number, limit = sys.argv[1:]
    read = {"facility": facility, "cover": cover, "knapsack": knapsack, "agents": agents}[family]
    program = read(iter(Path(path).read_text(encoding="utf-8").split()), int(number))
    cost, proved, seconds = {"cp-sat": cp_sat, "highs": highs}[peer](program, float(limit))
    objective = round(program.sign * cost) if abs(cost) < 2**63 else None
    print(json.dumps({"objective": objective, "proved": proved, "seconds": seconds}))


if __name__ == "__main__":
    main()
