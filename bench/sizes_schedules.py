"""Random schedules of several kinds for sizes.py, and one checker for them all."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import chain, combinations
from pathlib import Path
from random import Random
from typing import Any

from sizes_case import Case, Words, write_numbers, write_sheet


@dataclass
class Task:
    ways: list[tuple[int, dict[int, int]]]  # each a duration, and amounts by resource
    after: list[int] = field(default_factory=list)
    longest_wait: int = -1  # after those, if not negative
    due: int = 0
    weight: int = 0
    family: int = 0


@dataclass
class Plan:
    """The cost is the weighted lateness if any task has a weight, and otherwise the makespan."""

    capacities: list[int]
    tasks: list[Task] = field(default_factory=list)
    changeover: int = 0  # between tasks of different families on a resource

    def add_job(self, steps: list[Task]) -> None:
        for step, task in enumerate(steps):
            task.after = [len(self.tasks) - 1] if step > 0 else []
            self.tasks.append(task)

    def cost_of(self, decisions: list[int]) -> int:
        """`decisions` are the starts, and then the number of each task's way."""
        starts, choices = decisions[: len(self.tasks)], decisions[len(self.tasks) :]
        ways = [task.ways[choice] for task, choice in zip(self.tasks, choices, strict=True)]
        ends = [start + way[0] for start, way in zip(starts, ways, strict=True)]
        for task, start in zip(self.tasks, starts, strict=True):
            assert start >= max((ends[other] for other in task.after), default=0)
            assert task.longest_wait < 0 or start <= ends[task.after[0]] + task.longest_wait
        for resource, room in enumerate(self.capacities):
            users = [i for i, way in enumerate(ways) if resource in way[1]]
            changes: Counter[int] = Counter()
            for i in users:
                changes[starts[i]] += ways[i][1][resource]
                changes[ends[i]] -= ways[i][1][resource]
            for time in sorted(changes):
                room -= changes[time]
                assert room >= 0
            for a, b in combinations(users if self.changeover else [], 2):
                gap = max(starts[a] - ends[b], starts[b] - ends[a])
                assert gap >= self.changeover or self.tasks[a].family == self.tasks[b].family
        if not any(task.weight for task in self.tasks):
            return max(ends)
        return sum(t.weight * max(end - t.due, 0) for t, end in zip(self.tasks, ends, strict=True))

    def case(self, folder: Path, command: Words = (), decisions: Any = list) -> Case:
        rows = [[len(self.tasks), self.changeover, len(self.capacities), *self.capacities]]
        for task in self.tasks:
            rows.append([task.longest_wait, task.due, task.weight, task.family])
            rows[-1] += [len(task.after), *task.after, len(task.ways)]
            for duration, uses in task.ways:
                rows[-1] += [duration, len(uses), *chain(*uses.items())]
        file = write_numbers(folder / "own.plan", rows)
        peer: Words = ["scheduling_cp_sat.py", file]
        return Case(self.cost_of, command, decisions, ["plan", file], peer)


def random_shop(chance: Random, jobs: int, machines: int, most_ways: int = 1) -> Plan:
    plan = Plan([1] * machines)
    for _ in range(jobs):
        steps = []
        for machine in chance.sample(range(machines), machines):
            others = chance.sample(range(machines), chance.randrange(most_ways))
            usual = chance.randint(1, 99)
            ways = [
                (usual if one == machine else usual + chance.randint(0, usual // 2), {one: 1})
                for one in sorted({machine, *others})
            ]
            steps.append(Task(ways))
        plan.add_job(steps)
    return plan


def jobshop(chance: Random, folder: Path, jobs: int, machines: int, most_ways: int = 1) -> Case:
    plan = random_shop(chance, jobs, machines, most_ways)
    rows = [[jobs, machines]]
    for task in plan.tasks:
        rows += [] if task.after else [[machines]]
        rows[-1] += [len(task.ways), *chain(*((*uses, length) for length, uses in task.ways))]

    def decisions(solution: Any) -> list[int]:
        taken = zip(plan.tasks, chain(*solution["machines"]), strict=True)
        choices = [[min(uses) for _, uses in task.ways].index(one) for task, one in taken]
        return [*chain(*solution["starts"]), *choices]

    return plan.case(folder, ["jobshop", write_numbers(folder / "shop.fjs", rows)], decisions)


def changeovers(chance: Random, folder: Path, jobs: int, machines: int) -> Case:
    """A job shop in which a machine needs time to change between families of jobs."""
    plan = random_shop(chance, jobs, machines)
    plan.changeover = 20
    for i, task in enumerate(plan.tasks):
        task.family = i // machines % 4
    return plan.case(folder)


def late_shop(chance: Random, folder: Path, jobs: int, machines: int) -> Case:
    """A job shop whose jobs have due times and weights."""
    plan = random_shop(chance, jobs, machines)
    for task in plan.tasks[machines - 1 :: machines]:
        task.due = chance.randint(50 * machines, 50 * (jobs + machines))
        task.weight = chance.choice([1, 2, 2, 4])
    return plan.case(folder)


def bakery(chance: Random, folder: Path, orders: int) -> Case:
    """The problem of docs/own-problem.md."""
    plan = Plan([1, 3])
    for _ in range(orders):
        bake = Task([(chance.randint(20, 60), {1: 1})], longest_wait=10, weight=1)
        bake.due = chance.randint(60, 60 + 13 * orders)
        plan.add_job([Task([(chance.randint(5, 20), {0: 1})]), bake])
    return plan.case(folder)


def project(chance: Random, folder: Path, size: int, objective: str = "makespan") -> Case:
    """Work packages of 15 tasks, linked here and there, that share five trades."""
    plan = Plan([chance.randint(8, 12) + size // 100 for _ in range(5)])
    for i in range(size):
        uses = {trade: chance.randint(1, 6) for trade in chance.sample(range(5), 2)}
        task = Task([(chance.randint(1, 15), uses)])
        near = range(i - i % 15, i) if chance.random() < 0.95 else range(i)
        task.after = chance.sample(near, min(chance.randint(1, 2), len(near)))
        if objective == "lateness" and i % 5 == 4:
            task.due = 20 + chance.randrange(9 * i // min(plan.capacities))
            task.weight = chance.randint(1, 5)
        plan.tasks.append(task)
    trades = ["Crew", "Fitters", "Painters", "Drivers", "Surveyors"]
    rows: list[list[object]] = [["Task", "Days", "Predecessors", "Due", "Weight", *trades]]
    for i, task in enumerate(plan.tasks):
        ((days, uses),) = task.ways
        after = ", ".join(f"Tâche {other}" for other in task.after)
        amounts = [uses.get(trade) for trade in range(5)]
        rows.append([f"Tâche {i}", days, after, task.due or None, task.weight or None, *amounts])
    rows.append(["Capacity", "", "", "", "", *plan.capacities])
    command: Words = ["project", write_sheet(folder / "plan.csv", rows), "--objective", objective]
    return plan.case(folder, command, lambda found: [*found["starts"].values(), *[0] * size])
