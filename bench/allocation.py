"""Rosters, assignment, packing and colouring: Bezzel beside CP-SAT, with the same time and cores.

DATA holds the folders roster, gap, binpacking and coloring, each with an optima.tsv.
"""

import csv
import random
import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from harness import Command, argument_parser, find_peer, markdown_table, run

# For each command: its folder, and its time limit in seconds.
FAMILIES = {
    "roster": ("roster", 30.0),
    "assign": ("gap", 5.0),
    "pack": ("binpacking", 10.0),
    "color": ("coloring", 10.0),
}


@dataclass(frozen=True)
class Instance:
    command: str
    path: Path
    index: int | None
    best_known: int | None
    options: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return f"{self.command} {self.path.stem}" + (f":{self.index}" if self.index else "")


def published(data: Path) -> Iterator[Instance]:
    for command, (folder, _) in FAMILIES.items():
        seen: Counter[str] = Counter()
        with open(data / folder / "optima.tsv", encoding="utf-8") as file:
            for row in csv.DictReader(file, delimiter="\t"):
                seen[row["file"]] += 1
                index = seen[row["file"]] if "problem" in row else None
                options = ("--maximize",) if command == "assign" else ()
                path = data / folder / row["file"]
                yield Instance(command, path, index, int(row["upper_bound"]), options)


def ranked_choices(folder: Path) -> Instance:
    """2,000 people with 5 choices among 200 projects, of which some are five times as popular."""
    generator = random.Random(1)
    popularity = [generator.uniform(1, 5) for _ in range(200)]
    lines = ["name," + ",".join(f"choice {rank}" for rank in range(1, 6))]
    for person in range(2000):
        drawn = dict.fromkeys(generator.choices(range(200), popularity, k=30))
        lines.append(f"s{person}," + ",".join(f"p{project}" for project in list(drawn)[:5]))
    path = folder / "ranked.csv"
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return Instance("assign", path, None, None, ("--most", "11"))


def outcome(command: Command, limit: float) -> list[object]:
    """The objective, with a star if it is proved; the seconds; the peak memory."""
    finished = run(command, timeout=limit + 120)
    answer = finished.json()
    star = "*" if answer["status"] == "optimal" else ""
    objective = answer.get("objective")
    return [None if objective is None else f"{objective}{star}", finished.seconds, finished.peak_mb]


def main() -> None:
    parser = argument_parser(__doc__, cp_sat="a Python that has OR-Tools")
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", default="", metavar="REGEX", help="such as 'roster|gap12:1'")
    parser.add_argument("--time-limit", type=float, help="instead of each family's own")
    parser.add_argument("--threads", type=int, default=2)
    arguments = parser.parse_args()
    peer = find_peer("CP-SAT", arguments.cp_sat)
    models = Path(__file__).with_name("allocation_cp_sat.py")

    rows: list[list[object]] = []
    with tempfile.TemporaryDirectory() as scratch:
        for instance in [*published(arguments.data), ranked_choices(Path(scratch))]:
            if not re.search(arguments.only, instance.name):
                continue
            limit = arguments.time_limit or FAMILIES[instance.command][1]
            words = [instance.command, str(instance.path), *instance.options]
            words += ["--time-limit", str(limit), "--threads", str(arguments.threads)]
            words += ["--index", str(instance.index)] if instance.index else []
            ours = outcome([arguments.bezzel, *words, "--json"], limit)
            theirs = outcome([peer, models, *words], limit)[:2] if peer else [None, None]
            rows.append([instance.name, instance.best_known, *ours, *theirs])
    header = ["instance", "best known", "Bezzel", "s", "MB", "CP-SAT", "s"]
    print(markdown_table(header, rows))


if __name__ == "__main__":
    main()
