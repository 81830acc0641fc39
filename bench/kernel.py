"""`--solver csp` against Gecode, on one thread, with the same models and search orders.

The peer is a program on Gecode's C++ interface that takes `queens N` or `sudoku FILE` and prints
{"seconds": ..., "failures": ..., "answer": ...}. For Sudoku the answer is all the solved grids in
one string. Gecode 6.2 is fastest with copying at every node, and on Sudoku with domain-consistent
`distinct`, the largest failure count per value first, and each puzzle cloned from an empty grid.
"""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from harness import Command, Run, argument_parser, find_peer, markdown_table, run


@dataclass(frozen=True)
class Measured:
    """One side of one job. `seconds` covers building the model and solving it."""

    seconds: float
    process_seconds: float
    failures: int
    answer: object


def from_peer(ran: Run) -> Measured:
    result = ran.json()
    return Measured(result["seconds"], ran.seconds, result["failures"], result["answer"])


def from_program(ran: Run) -> Measured:
    result = ran.json()
    stats = result["stats"]
    answer = result["count"] if "count" in result else "".join(result["solution"]["grids"])
    return Measured(stats["seconds"], ran.seconds, stats["failures"], answer)


def best_of(repeats: int, command: Command, read: Callable[[Run], Measured]) -> Measured:
    runs = [read(run(command)) for _ in range(repeats)]
    return Measured(
        min(one.seconds for one in runs),
        min(one.process_seconds for one in runs),
        runs[0].failures,
        runs[0].answer,
    )


def table_row(title: str, ours: Measured, theirs: Measured | None) -> list[object]:
    if theirs is None:
        return [title, ours.seconds, None, None, None, ours.failures, None]
    if ours.answer != theirs.answer:
        sys.exit(f"{title}: the answers differ: {ours.answer} and {theirs.answer}")
    ratios = [theirs.seconds / ours.seconds, theirs.process_seconds / ours.process_seconds]
    return [title, ours.seconds, theirs.seconds, *ratios, ours.failures, theirs.failures]


def main() -> None:
    parser = argument_parser(__doc__, gecode="the peer's program")
    parser.add_argument("--sudoku", type=Path, metavar="FILE", help="puzzles, one a line")
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()
    gecode = find_peer("Gecode", args.gecode)

    kernel = ["--solver", "csp", "--threads", "1", "--json"]
    counting = ["--count", "--inference", "forward-checking", "--var-order", "mrv"]
    jobs: list[tuple[str, str | int | Path, list[str]]] = [
        ("queens", 13, kernel + counting),
        ("queens", 14, kernel + counting),
    ]
    if args.sudoku:
        jobs.append(("sudoku", args.sudoku, kernel))

    rows = []
    for name, size, options in jobs:
        ours = best_of(args.repeats, [args.bezzel, name, size, *options], from_program)
        theirs = best_of(args.repeats, [gecode, name, size], from_peer) if gecode else None
        rows.append(table_row(f"{name} {Path(str(size)).name}", ours, theirs))
    header = ["Job", "Bezzel s", "Gecode s", "Ratio", "Whole process", "Failures", "Gecode's"]
    print(markdown_table(header, rows))


if __name__ == "__main__":
    main()
