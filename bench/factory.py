"""Compare the factory model of docs/scheduling.md with PyJobShop and with a greedy pass.

Each solver has one thread, and PyJobShop ten times as long. Every schedule is checked and priced
here. Without files it makes random factories of 48 to 7,200 operations.

A file is whole numbers: orders, machines, families and the horizon; the set-up times by family; and
for each order its family, release, due time, weight and number of steps, then for each step its
number of ways and a machine (from 1) and a duration for each. Time is in quarters of an hour, and
an operation must fit into one working day: 06:00 to 22:00, Monday to Friday.
"""

import argparse
import random
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from harness import ROOT, find_peer, markdown_table, run

DAY, OPENS, CLOSES = 96, 24, 88
STEPS = 12
SIZES = [(4, 8), (8, 8), (20, 15), (60, 15), (600, 50)]  # orders and machines
MOST_FOR_PEER = 1000  # operations; it needs a Boolean for each pair on a machine

Schedule = list[tuple[int, int]]  # by operation: its machine and its start


@dataclass(frozen=True)
class Order:
    family: int
    release: int
    due: int
    weight: int
    steps: list[dict[int, int]]  # the duration on each machine


@dataclass(frozen=True)
class Factory:
    machines: int
    horizon: int
    setups: list[list[int]]
    orders: list[Order]


def read(file: Path) -> Factory:
    numbers = map(int, file.read_text().split())

    def take(count: int) -> list[int]:
        return [next(numbers) for _ in range(count)]

    def step() -> dict[int, int]:
        ways = take(2 * next(numbers))
        return dict(zip(ways[::2], ways[1::2]))

    count, machines, families, horizon = take(4)
    setups = [take(families) for _ in range(families)]
    orders = []
    for _ in range(count):
        family, release, due, weight, steps = take(5)
        orders.append(Order(family, release, due, weight, [step() for _ in range(steps)]))
    return Factory(machines, horizon, setups, orders)


def random_numbers(orders: int, machines: int, chance: random.Random) -> Iterator[int]:
    """The orders come in a little faster than the machines can take them."""
    families = 4
    span = 20 * STEPS * orders // machines
    yield from (orders, machines, families, 4 * span + 14 * DAY)
    for before in range(families):
        yield from (0 if after == before else chance.randint(2, 4) for after in range(families))
    for _ in range(orders):
        release = chance.randrange(span)
        due = release + chance.randint(150, 300)
        yield from (chance.randrange(families), release, due, chance.randint(1, 5), STEPS)
        for _ in range(STEPS):
            ways = chance.sample(range(1, machines + 1), chance.randint(1, 4))
            yield len(ways)
            for machine in ways:
                yield from (machine, chance.randint(5, 19))


def first_fit(time: int, duration: int) -> int:
    while time // DAY % 7 >= 5 or max(time % DAY, OPENS) + duration > CLOSES:
        time += DAY - time % DAY
    return max(time, time - time % DAY + OPENS)


def greedy(factory: Factory) -> Schedule:
    """Order by order, by due time; each step goes into the first gap of any machine that fits."""
    booked: dict[int, list[tuple[int, int, int]]] = {m + 1: [] for m in range(factory.machines)}

    def earliest(machine: int, time: int, duration: int, family: int) -> tuple[int, int, int]:
        start, place = first_fit(time, duration), 0
        for other_start, other_end, other in booked[machine]:
            if start + duration + factory.setups[family][other] <= other_start:
                break
            start = first_fit(max(time, other_end + factory.setups[other][family]), duration)
            place += 1
        return start + duration, machine, place

    plans: dict[int, Schedule] = {}
    for number, order in sorted(enumerate(factory.orders), key=lambda pair: pair[1].due):
        end, plans[number] = order.release, []
        for step in order.steps:
            end, machine, place = min(earliest(m, end, d, order.family) for m, d in step.items())
            booked[machine].insert(place, (end - step[machine], end, order.family))
            plans[number].append((machine, end - step[machine]))
    return [placed for number in sorted(plans) for placed in plans[number]]


def lateness(factory: Factory, schedule: Schedule) -> int | None:
    """Ends the program if the schedule breaks a rule."""
    if not schedule:
        return None
    placed, total, valid = iter(schedule), 0, True
    spans = []
    for order in factory.orders:
        end = order.release
        for step, (machine, start) in zip(order.steps, placed):
            valid &= start >= end and first_fit(start, step[machine]) == start
            end = start + step[machine]
            spans.append((machine, start, end, order.family))
        total += order.weight * max(end - order.due, 0)
    spans.sort()
    for (machine, _, end, family), (other_machine, start, _, other) in zip(spans, spans[1:]):
        valid &= machine != other_machine or end + factory.setups[family][other] <= start
    if not valid or len(spans) != sum(len(order.steps) for order in factory.orders):
        sys.exit("a schedule breaks the rules")
    return total


def schedule_from(*command: Path | float) -> Schedule:
    ran = run(command)
    if ran.status != 0:
        sys.exit(ran.stderr)
    return [
        (int(machine), int(start)) for machine, start in map(str.split, ran.stdout.splitlines())
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="*")
    parser.add_argument("--driver", type=Path, default=ROOT / "build" / "bench" / "factory_driver")
    parser.add_argument("--pyjobshop", metavar="PATH", help="a Python that has PyJobShop")
    parser.add_argument("--seconds", type=float, default=1, help="for a small factory")
    parser.add_argument("--large-seconds", type=float, default=10, help="for one without a peer")
    args = parser.parse_args()
    peer = find_peer("PyJobShop", args.pyjobshop)

    rows = []
    with tempfile.TemporaryDirectory() as folder:
        files = list(args.files)
        for orders, machines in [] if files else SIZES:
            files.append(Path(folder, f"random-{orders}x{machines}"))
            numbers = random_numbers(orders, machines, random.Random(orders))
            files[-1].write_text(" ".join(map(str, numbers)))
        for file in files:
            factory = read(file)
            size = sum(len(order.steps) for order in factory.orders)
            seconds = args.seconds if size <= MOST_FOR_PEER else args.large_seconds
            schedules = [schedule_from(args.driver, file, seconds), greedy(factory), Schedule()]
            if peer and size <= MOST_FOR_PEER:
                script = ROOT / "bench" / "factory_pyjobshop.py"
                schedules[-1] = schedule_from(peer, script, file, 10 * seconds)
            rows.append([file.stem, size, seconds, *(lateness(factory, s) for s in schedules)])
    header = ["factory", "operations", "seconds", "Bezzel", "greedy", "PyJobShop, 10x as long"]
    print(markdown_table(header, rows))


if __name__ == "__main__":
    main()
