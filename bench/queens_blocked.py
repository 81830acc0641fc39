"""Decides CSPLib's blocked-queens instances, beside Chuffed and CP-SAT, each on one thread.

The peers get a Boolean for each free square, the form that suits clause learning. Each time is the
solver's own figure for its search, without starting up and reading.
"""

import csv
import itertools
import json
import math
import re
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from harness import argument_parser, find_peer, geometric_mean, markdown_table, run

# Run by the peer's own Python. It reports the time of the solve alone.
CP_SAT_SCRIPT = """
import json, sys
from ortools.sat.python import cp_model
exactly, at_most = json.load(open(sys.argv[1]))
model = cp_model.CpModel()
queen = {square: model.NewBoolVar(square) for line in exactly for square in line}
for line in exactly:
    model.AddExactlyOne(queen[square] for square in line)
for line in at_most:
    model.AddAtMostOne(queen[square] for square in line)
solver = cp_model.CpSolver()
solver.parameters.num_workers = 1
solver.parameters.linearization_level = 0
solver.parameters.max_time_in_seconds = float(sys.argv[2])
print(solver.StatusName(solver.Solve(model)), solver.WallTime())
"""

Lines = list[list[str]]
# "SAT", "UNSAT" or None, and seconds.
Verdict = tuple[str | None, float]


def free_lines(file: Path) -> tuple[Lines, Lines]:
    """The free squares of each row and column, and of each diagonal."""
    n, *numbers = map(int, re.findall(r"\d+", file.read_text()))
    blocked = set(zip(numbers[::2], numbers[1::2], strict=True))
    straight: Lines = [[] for _ in range(2 * n)]
    diagonals: dict[tuple[str, int], list[str]] = defaultdict(list)
    for row, column in itertools.product(range(1, n + 1), repeat=2):
        if (row, column) in blocked:
            continue
        lines = [straight[row - 1], straight[n + column - 1]]
        lines += [diagonals["+", row + column], diagonals["-", row - column]]
        for line in lines:
            line.append(f"q{row}_{column}")
    return straight, list(diagonals.values())


def by_chuffed(chuffed: Path, file: Path, folder: Path, limit: float) -> Verdict:
    straight, diagonals = free_lines(file)
    text = [f"var bool: {square};" for square in sorted(set(itertools.chain(*straight)))]
    text += [f"constraint bool_clause([{','.join(line)}],[]);" for line in straight]
    for line in straight + diagonals:
        text += [
            f"constraint bool_clause([],[{a},{b}]);" for a, b in itertools.combinations(line, 2)
        ]
    model = folder / "model.fzn"
    model.write_text("\n".join([*text, "solve satisfy;\n"]))
    output = run([chuffed, "-f", "-s", "-t", round(1000 * limit), model]).stdout
    seconds = float(re.findall(r"solveTime=(\S+)", output)[-1])
    if "UNSATISFIABLE" in output:
        return "UNSAT", seconds
    return "SAT" if "----------" in output else None, seconds


def by_cp_sat(python: Path, file: Path, folder: Path, limit: float) -> Verdict:
    model = folder / "model.json"
    model.write_text(json.dumps(free_lines(file)))
    status, seconds = run([python, "-c", CP_SAT_SCRIPT, model, limit]).stdout.split()
    return {"OPTIMAL": "SAT", "INFEASIBLE": "UNSAT"}.get(status), float(seconds)


def main() -> None:
    parser = argument_parser(__doc__, chuffed="fzn-chuffed", cp_sat="a Python that has ortools")
    parser.add_argument("data", type=Path, help="the folder with the instances and optima.tsv")
    parser.add_argument("--limit", type=float, default=60, help="seconds for each run of a peer")
    args = parser.parse_args()
    peers = [
        (find_peer("Chuffed", args.chuffed), by_chuffed),
        (find_peer("CP-SAT", args.cp_sat), by_cp_sat),
    ]

    rows = []
    ratios = []
    with (args.data / "optima.tsv").open() as table, tempfile.TemporaryDirectory() as folder:
        for entry in csv.DictReader(table, delimiter="\t"):
            file = args.data / entry["file"]
            first = ["--diagonals", entry["diagonals_used"]] if entry["diagonals_used"] else []
            ours = run(
                [args.bezzel, "queens", "--instance", file, *first, "--threads", 1, "--json"]
            )
            if (
                ours.json()["status"]
                != {"SAT": "solved", "UNSAT": "unsatisfiable"}[entry["verdict"]]
            ):
                sys.exit(f"a wrong verdict on {file}")
            if first:
                continue
            search = ours.json()["stats"]["seconds"]
            row: list[object] = [file.stem, entry["verdict"], search]
            best = math.inf
            for path, decide in peers:
                if not path:
                    row.append(None)
                    continue
                verdict, seconds = decide(path, file, Path(folder), args.limit)
                if verdict not in (None, entry["verdict"]):
                    sys.exit(f"a wrong verdict from {path} on {file}")
                row.append(seconds if verdict else f"> {args.limit:g}")
                best = min(best, seconds)
            ratios.append(best / search)
            rows.append([*row, ratios[-1], ours.seconds])
    header = ["instance", "verdict", "Bezzel, s", "Chuffed", "CP-SAT", "ratio", "whole process"]
    print(markdown_table(header, rows))
    print(f"\nGeometric mean, with unproved runs at their limit: {geometric_mean(ratios):.3g}")


if __name__ == "__main__":
    main()
