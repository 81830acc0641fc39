"""Time scheduling and allocation on new random inputs: tiny, usual, and ten times the usual size.

Each input is solved by Bezzel's command, by a model such as a user would write with the library
(own_models.cpp), and by CP-SAT, on one thread each. A cell holds the cost when the time ran out,
or the optimum and the seconds to its proof. Bezzel's seconds are of the whole process, and
CP-SAT's leave out Python and the building of its model. Every answer of Bezzel's is checked here.
"""

import argparse
import re
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any

import sizes_allocations as allocations
import sizes_schedules as schedules
from harness import ROOT, Run, argument_parser, cell, find_peer, markdown_table, run
from sizes_case import Case, Words

SIZES = ("tiny", "usual", "large")
# For each family: its generator, and the arguments for each size.
FAMILIES: dict[str, tuple[Callable[..., Case], list[tuple[object, ...]]]] = {
    "shop": (schedules.jobshop, [(6, 5), (20, 15), (75, 40)]),
    "flexible": (schedules.jobshop, [(5, 4, 3), (20, 10, 3), (100, 20, 3)]),
    "late-shop": (schedules.late_shop, [(6, 5), (20, 10), (100, 20)]),
    "changeovers": (schedules.changeovers, [(6, 5), (15, 10), (50, 30)]),
    "project": (schedules.project, [(15,), (150,), (1500,)]),
    "late-project": (schedules.project, [(n, "lateness") for n in (15, 150, 1500)]),
    "bakery": (schedules.bakery, [(6,), (40,), (400,)]),
    "roster": (allocations.roster, [(6, 1), (30, 4), (100, 12)]),
    "strict-roster": (allocations.roster, [(8, 1, "hard"), (30, 4, "hard"), (100, 12, "hard")]),
    "choices": (allocations.choices, [(20, 5), (300, 30), (3000, 300)]),
    **{
        f"gap-{kind}": (allocations.gap, [(15, 3, kind), (100, 10, kind), (500, 20, kind)])
        for kind in "CDE"
    },
    **{
        kind: (allocations.pack, [(n, kind) for n in (18, 120, 1200)])
        for kind in ("parcels", "cuts", "triplets")
    },
    "exams": (allocations.exams, [(15,), (200,), (2000,)]),
}


def outcome(answer: Any, seconds: float) -> str:
    if answer["status"] == "unsatisfiable":
        return f"none in {cell(seconds)} s"
    if answer.get("objective") is None:
        return "nothing"
    proof = f" in {cell(seconds)} s" if answer["status"] == "optimal" else ""
    return f"{answer['objective']}{proof}"


def solve(words: Words, limit: float) -> Run:
    return run([*words, "--json", "--threads", 1, "--time-limit", limit], timeout=limit + 60)


def seconds_to_an_answer(words: Words) -> float:
    """Of the first run that has one, as the time limit doubles."""
    limit = 0.005
    while "solution" not in (ran := solve(words, limit)).json():
        limit *= 2
    return ran.seconds


def measure(words: Words, limit: float, cost_of: Callable[[Any], float]) -> list[object]:
    """The seconds to a first answer, the outcome, the bound and the peak memory."""
    ran = solve(words, limit)
    answer = ran.json()
    first = None
    if "solution" in answer:
        if cost_of(answer["solution"]) != answer["objective"]:
            sys.exit(f"a wrong cost from {words}")
        first = seconds_to_an_answer(words)
    return [first, outcome(answer, ran.seconds), answer.get("bound"), ran.peak_mb]


def compare(case: Case, args: argparse.Namespace, cp_sat: Path | None) -> list[object]:
    by_command: list[object] = [None] * 4
    by_own_model: list[object] = [None] * 4
    by_peer = None
    if case.command and "command" in args.ways:
        words = [args.bezzel, *case.command]
        by_command = measure(words, args.time_limit, lambda s: case.cost_of(case.decisions(s)))
    if case.own_model and "own" in args.ways:
        by_own_model = measure([args.own_models, *case.own_model], args.time_limit, case.cost_of)
    if case.cp_sat and cp_sat:
        script, *rest = case.cp_sat
        answer = run([cp_sat, ROOT / "bench" / str(script), *rest, args.time_limit]).json()
        by_peer = outcome(answer, answer["seconds"])
    return [*by_command, *by_own_model, by_peer]


def main() -> None:
    parser = argument_parser(__doc__, cp_sat="a Python that has OR-Tools")
    parser.add_argument("--own-models", type=Path, default=ROOT / "build" / "bench" / "own_models")
    parser.add_argument("--only", default="", metavar="REGEX", help="such as 'shop usual|gap'")
    parser.add_argument("--ways", nargs="*", choices=["command", "own"], default=["command", "own"])
    parser.add_argument("--time-limit", type=float, default=2.0)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="a new folder for the inputs")
    args = parser.parse_args()
    cp_sat = find_peer("CP-SAT", args.cp_sat)

    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        for family, (generate, arguments) in FAMILIES.items():
            for size, these in zip(SIZES, arguments, strict=True):
                name = f"{family} {size}"
                if not re.search(args.only, name):
                    continue
                folder = Path(args.keep or scratch, f"{family}-{size}")
                folder.mkdir(parents=True)
                case = generate(Random(f"{name} {args.seed}"), folder, *these)
                rows.append([name, *compare(case, args, cp_sat)])
                print(*map(cell, rows[-1]), sep=" | ", file=sys.stderr)
    header = ["input", "first, s", "command", "bound", "MB", "first, s", "own model", "bound", "MB"]
    print(markdown_table([*header, "CP-SAT"], rows))


if __name__ == "__main__":
    main()
