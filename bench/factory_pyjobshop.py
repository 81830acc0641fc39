"""Solve a factory of factory.py with PyJobShop on one CP-SAT worker. Usage: FILE SECONDS.

It prints the machine and the start of each operation. Building the model is not timed. PyJobShop
starts from the greedy schedule, without which it finds none for 90 operations in 10 s.
"""

import itertools
import sys
from pathlib import Path
from typing import Any

from factory import CLOSES, DAY, OPENS, greedy, read
from pyjobshop import Model, ScheduledTask, Solution


def main() -> None:
    factory = read(Path(sys.argv[1]))
    days = [day for day in range(factory.horizon // DAY + 1) if day % 7 < 5]
    closings = [0, *(day * DAY + CLOSES for day in days)]
    breaks = [(closed, day * DAY + OPENS) for closed, day in zip(closings, days)]
    model = Model()
    machines = [model.add_machine(breaks) for _ in range(factory.machines)]
    users: list[list[tuple[Any, int]]] = [[] for _ in machines]
    start_from, first = iter(greedy(factory)), []
    for order in factory.orders:
        job = model.add_job(order.weight, order.release, due_date=order.due)
        tasks = [model.add_task(job, latest_end=closings[-1]) for _ in order.steps]
        for task, step in zip(tasks, order.steps):
            chosen, start = next(start_from)
            for machine, duration in step.items():
                if machine == chosen:
                    mode = len(model.modes)
                    first.append(ScheduledTask(mode, [machine - 1], start, start + duration))
                model.add_mode(task, machines[machine - 1], duration)
                users[machine - 1].append((task, order.family))
        for before, after in itertools.pairwise(tasks):
            model.add_end_before_start(before, after)
    for resource, its_users in zip(machines, users):
        for (before, family), (after, other) in itertools.permutations(its_users, 2):
            if factory.setups[family][other] > 0:
                model.add_setup_time(resource, before, after, factory.setups[family][other])
    model.set_objective(weight_total_tardiness=1)
    result = model.solve(
        time_limit=float(sys.argv[2]),
        display=False,
        num_workers=1,
        initial_solution=Solution(model.data(), first),
    )
    for placed in result.best.tasks:
        print(placed.resources[0] + 1, placed.start)


if __name__ == "__main__":
    main()
