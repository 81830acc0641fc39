"""Random rosters, assignments, packings and colourings for sizes.py, each with its checker."""

import re
from collections import Counter
from datetime import date, timedelta
from itertools import chain, combinations
from pathlib import Path
from random import Random
from typing import Any

from sizes_case import Case, Words, write_numbers, write_sheet

PEER = "allocation_cp_sat.py"
SHIFTS = ["Early", "Late", "Night"]  # duties 1 to 3, of 8 hours; none may follow a later one


def roster(chance: Random, folder: Path, people: int, weeks: int, under: str = "100") -> Case:
    """A ward that is only just staffed. With `under` set to "hard", the cover must be met."""
    days = 7 * weeks
    most = [weeks * chance.choice([5, 5, 4, 3]) for _ in range(people)]  # shifts
    nights = [chance.choice([0, weeks, 2 * weeks, 2 * weeks]) for _ in range(people)]
    weekends = weeks // 2 + 1
    daily = sum(most) / days * (0.8 if under == "hard" else 0.98)
    needed = [
        [round(daily * share * (1.1 if day % 7 < 5 else 0.75)) for share in (0.45, 0.37, 0.18)]
        for day in range(days)
    ]
    leave = [chance.sample(range(days), weeks // 2) for _ in range(people)]
    wishes = [  # person, day, duty, weight
        (person, day, chance.randint(1, 3), chance.randint(1, 3))
        for person in range(people)
        for day in chance.sample(range(days), weeks)
    ]

    def cost_of(cells: list[int]) -> int:
        lines = [cells[person * days :][:days] for person in range(people)]
        for person, line in enumerate(lines):
            works = "".join("w" if duty else "-" for duty in line)
            assert most[person] - weeks <= works.count("w") <= most[person]
            assert line.count(3) <= nights[person] and not any(line[d] for d in leave[person])
            assert not re.search("w{6}|-w-|w-w", works)
            assert not any(a > b > 0 for a, b in zip(line, line[1:]))
            assert sum("w" in works[day : day + 2] for day in range(5, days, 7)) <= weekends
        cost = sum(weight for person, day, duty, weight in wishes if lines[person][day] != duty)
        for day, duties in enumerate(zip(*lines)):
            for duty, count in enumerate(needed[day], 1):
                lack = count - duties.count(duty)
                assert lack <= 0 or under != "hard"
                cost += int(under) * lack if lack > 0 else -lack
        return cost

    def dated(day: int) -> str:
        return (date(2027, 3, 1) + timedelta(day)).strftime("%d.%m.%Y")

    covers = [(day, k, needed[day][k]) for day in range(days) for k in range(3)]
    sheets: dict[str, list[Any]] = {
        "staff": [["Name", "Least hours", "Most hours", "Most Night"]]
        + [[f"P{p}", 8 * (most[p] - weeks), 8 * most[p], nights[p]] for p in range(people)],
        "shifts": [["Shift", "Start", "End"]]
        + [[SHIFTS[k], f"{6 + 8 * k}:00", f"{(14 + 8 * k) % 24}:00"] for k in range(3)],
        "cover": [["Day", "Shift", "Needed"]] + [[dated(d), SHIFTS[k], n] for d, k, n in covers],
        "rules": [["Rule", "Value", "Weight"], ["under cover", "", under], ["rest", 11]]
        + [["most days on", 5], ["least days on", 2], ["least days off", 2]]
        + [["most weekends", weekends]],
        "requests": [["Name", "Date", "Request", "Weight"]]
        + [[f"P{p}", dated(day), "leave"] for p in range(people) for day in leave[p]]
        + [[f"P{p}", dated(day), SHIFTS[duty - 1], weight] for p, day, duty, weight in wishes],
    }
    (folder / "ward").mkdir()
    for name, rows in sheets.items():
        write_sheet(folder / "ward" / f"{name}.csv", rows)

    nottingham = [
        f"SECTION_HORIZON\n{days}\nSECTION_SHIFTS\n1,480,\n2,480,1\n3,480,1|2\nSECTION_STAFF",
        *(
            f"{p},3={nights[p]},{480 * most[p]},{480 * (most[p] - weeks)},5,2,2,{weekends}"
            for p in range(people)
        ),
        "SECTION_DAYS_OFF",
        *(",".join(map(str, [p, *leave[p]])) for p in range(people)),
        "SECTION_SHIFT_ON_REQUESTS",
        *(",".join(map(str, wish)) for wish in wishes),
        "SECTION_COVER",
        *(f"{day},{k + 1},{count},{under},1" for day, k, count in covers),
    ]
    (folder / "ward.txt").write_text("\n".join(nottingham))
    numbers: list[Any] = [[people, weeks, weekends, -1 if under == "hard" else under]]
    numbers += [[most[p], nights[p], *leave[p]] for p in range(people)] + needed + wishes
    return Case(
        cost_of,
        ["roster", folder / "ward", "--date-order", "dmy"],
        lambda found: [[None, *SHIFTS].index(cell) for cell in chain(*found["shifts"].values())],
        ["roster", write_numbers(folder / "own", numbers)],
        [] if under == "hard" else [PEER, "roster", folder / "ward.txt", "--time-limit"],
    )


def choices(chance: Random, folder: Path, people: int, projects: int) -> Case:
    """Students rank five projects, and a few pairs of them must be kept apart."""
    popularity = [chance.uniform(1, 5) for _ in range(projects)]
    ranked = [
        list(dict.fromkeys(chance.choices(range(projects), popularity, k=99)))[:5]
        for _ in range(people)
    ]
    near = ((a, b) for a in range(people) for b in range(max(a - 99, 0), a))
    rivals = [(a, b) for a, b in near if ranked[a][0] == ranked[b][0]]
    apart = chance.sample(rivals, people // 10)
    least, most = people // projects // 2, people // projects + 1

    def cost_of(places: list[int]) -> int:
        loads = Counter(places)
        assert all(least <= loads[project] <= most for project in range(projects))
        assert all(places[a] != places[b] for a, b in apart)
        return sum(1 + own.index(place) for own, place in zip(ranked, places, strict=True))

    rows = [["Student", *(f"Choice {rank}" for rank in range(1, 6))]]
    rows += [[f"S{i}", *(f"P{project}" for project in own)] for i, own in enumerate(ranked)]
    pairs = [["First", "Second", "Rule"], *([f"S{a}", f"S{b}", "apart"] for a, b in apart)]
    command: Words = [
        *("assign", write_sheet(folder / "choices.csv", rows), "--least", least, "--most", most),
        *("--pairs", write_sheet(folder / "pairs.csv", pairs)),
    ]
    return Case(cost_of, command, lambda found: [int(p[1:]) for p in found["assignment"].values()])


def gap(chance: Random, folder: Path, jobs: int, agents: int, kind: str) -> Case:
    """Generalised assignment of the usual types: in D and E, a larger size costs less."""

    def draw() -> tuple[int, int]:
        if kind == "C":
            return chance.randint(10, 50), chance.randint(5, 25)
        if kind == "D":
            size = chance.randint(1, 100)
            return 111 - size + chance.randint(-10, 10), size
        size = int(1 + chance.expovariate(0.1))
        return max(1, int(1000 / size - 10 * chance.random())), size

    grid = [[draw() for _ in range(jobs)] for _ in range(agents)]
    costs, sizes = ([[cell[k] for cell in row] for row in grid] for k in (0, 1))
    room = [max(int(0.8 * sum(row) / agents), *row) for row in sizes]

    def cost_of(places: list[int]) -> int:
        for agent, row in enumerate(sizes):
            assert sum(s for s, at in zip(row, places, strict=True) if at == agent) <= room[agent]
        return sum(costs[agent][job] for job, agent in enumerate(places))

    file = write_numbers(folder / "gap.txt", [[1], [agents, jobs], *costs, *sizes, room])
    return Case(
        cost_of,
        ["assign", file],
        lambda found: [int(str(at).split()[-1]) - 1 for at in found["assignment"].values()],
        ["assign", file],
        [PEER, "assign", file, "--time-limit"],
    )


def pack(chance: Random, folder: Path, items: int, kind: str) -> Case:
    """Into bins of 100.0: any parcels, lengths to cut many times over, or exact triplets."""
    sizes: list[int] = []
    while len(sizes) < items:
        if kind == "parcels":
            sizes.append(chance.randint(100, 700))
        elif kind == "cuts":
            sizes += [chance.randint(150, 550)] * chance.randint(1, 1 + items // 15)
        else:
            first = chance.randint(380, 490)
            second = chance.randint(250, (1000 - first) // 2)
            sizes += [first, second, 1000 - first - second]
    chance.shuffle(sizes)

    def cost_of(bins: list[int]) -> int:
        loads: Counter[int] = Counter()
        for size, number in zip(sizes, bins, strict=True):
            loads[number] += size
        assert max(loads.values()) <= 1000
        return len(loads)

    def decisions(solution: Any) -> list[int]:
        bin_of = {item: number for number, held in enumerate(solution["bins"]) for item in held}
        return [bin_of[f"Piece {i}"] for i in range(len(sizes))]

    rows = [[f"Piece {i}", f"{size // 10},{size % 10}"] for i, size in enumerate(sizes)]
    sheet = write_sheet(folder / "items.csv", [["Item", "Length"], *rows])
    file = write_numbers(folder / "items.txt", [[1], [0], [1000, len(sizes), 0], sizes])
    command: Words = ["pack", sheet, "--capacity", 100]
    return Case(cost_of, command, decisions, ["pack", file], [PEER, "pack", file, "--time-limit"])


def exams(chance: Random, folder: Path, size: int) -> Case:
    """Students take four exams of their own subject, and some take one of any other."""
    rows: list[list[object]] = [["Student", "Exam"]]
    edges: set[tuple[int, int]] = set()
    for student in range(15 * size):
        centre = chance.randrange(size)
        taken = {int(centre + chance.gauss(0, 1 + size**0.4)) % size for _ in range(4)}
        taken |= {chance.randrange(size)} if chance.random() < 0.3 else set()
        rows += [[student, f"E{exam}"] for exam in sorted(taken)]
        edges.update(combinations(sorted(taken), 2))

    def cost_of(colors: list[int]) -> int:
        assert all(colors[a] != colors[b] for a, b in edges)
        return len(set(colors))

    def decisions(solution: Any) -> list[int]:
        color_of = dict(zip(solution["vertices"], solution["colors"], strict=True))
        return [color_of[f"E{exam}"] for exam in range(size)]

    lines = [["p edge", size, len(edges)], *(["e", a + 1, b + 1] for a, b in sorted(edges))]
    file = write_numbers(folder / "exams.col", lines)
    command: Words = ["color", write_sheet(folder / "exams.csv", rows)]
    return Case(cost_of, command, decisions, ["color", file], [PEER, "color", file, "--time-limit"])
