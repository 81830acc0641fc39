"""Depots, covers, knapsacks and assignments as plain sums: Bezzel beside CP-SAT and HiGHS.

PLUG_INS holds instances.tsv and data/. MODELS is the program built from its models.cpp. Bezzel's
time is that of the whole process; a peer's is that of its solve alone. All run on one thread.
"""

import argparse
import csv
import re
import sys
from dataclasses import dataclass
from pathlib import Path

from harness import fastest, find_peer, geometric_mean, markdown_table, run

FAMILIES = ("facility", "cover", "knapsack", "agents")


@dataclass(frozen=True)
class Outcome:
    objective: int | None
    proved: bool
    seconds: float

    def __str__(self) -> str:
        return f"{self.seconds:.3f} s" if self.proved else f"open at {self.objective}"


def bezzel(models: Path, instance: list[str], seconds: float) -> Outcome:
    done = run([models, *instance, seconds])
    if done.seconds < 0.2:
        done = fastest(3, [models, *instance, seconds])
    objective, _, state = done.stdout.split()
    return Outcome(None if objective == "-" else int(objective), state == "proved", done.seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plug_ins", type=Path)
    parser.add_argument("models", type=Path)
    parser.add_argument("--cp-sat", metavar="PATH", help="a Python that has ortools")
    parser.add_argument("--highs", metavar="PATH", help="a Python that has highspy")
    parser.add_argument("--only", default="", help="a regular expression over the files")
    parser.add_argument("--seconds", type=float, default=10)
    arguments = parser.parse_args()
    asked = {"cp-sat": arguments.cp_sat, "highs": arguments.highs}
    peers = {name: python for name, path in asked.items() if (python := find_peer(name, path))}
    script = Path(__file__).with_name("linear_peers.py")

    table: list[list[object]] = []
    ratios: dict[tuple[str, str], list[float]] = {}
    listing = (arguments.plug_ins / "instances.tsv").read_text(encoding="utf-8")
    for row in csv.DictReader(listing.splitlines(), delimiter="\t"):
        if row["family"] not in FAMILIES or not re.search(arguments.only, row["file"]):
            continue
        instance = [row["family"], str(arguments.plug_ins / "data" / row["file"]), row["number"]]
        outcomes = [bezzel(arguments.models, instance, arguments.seconds)]
        for name, python in peers.items():
            command = [str(python), str(script), name, *instance, str(arguments.seconds)]
            outcomes.append(Outcome(**run(command).json()))
            ratio = outcomes[-1].seconds / outcomes[0].seconds
            if outcomes[0].proved or outcomes[-1].proved:
                ratios.setdefault((name, row["family"]), []).append(ratio)
        if outcomes[0].proved and outcomes[0].objective != int(row["reference"]):
            sys.exit(f"{row['file']}: proved {outcomes[0].objective}, not {row['reference']}")
        table.append([f"{row['family']} {row['file']}:{row['number']}", *outcomes])

    print(markdown_table(["instance", "Bezzel", *peers], table))
    print("\nThe peer's time over Bezzel's, by geometric mean; an open run counts as the limit:")
    for (name, family), values in sorted(ratios.items()):
        print(f"{name} on {family}: {geometric_mean(values):.1f}")


if __name__ == "__main__":
    main()
