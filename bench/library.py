"""Models written in C++ against the same on Gecode, at three sizes, building included.

The models are in models.cpp. The peer is the program that kernel.py describes, which also takes
`MODEL N` for each of them, with the same variables, constraints and search order.
"""

import sys
from pathlib import Path

from harness import (
    ROOT,
    Command,
    Run,
    argument_parser,
    find_peer,
    geometric_mean,
    markdown_table,
    run,
)

# Tiny, usual, and ten times that in size or in work.
SIZES = {
    "all-interval": (7, 11, 13),
    "costas": (6, 9, 11),
    "digits": (4, 8, 9),
    "langford": (7, 10, 11),
    "magic-sequence": (20, 200, 1000),
    "magic-square": (3, 4),
    "partition": (8, 12, 14),
    "tables": (8, 16, 22),
    "graph": (100, 10_000, 100_000),
    "latin-square": (9, 30, 95),
    "triples": (7, 15, 31),
    "golomb": (6, 9, 10),
    "knapsack": (10, 25, 32),
    "tour": (8, 16, 20),
    "warehouses": (4, 10, 12),
}


def quickest(command: Command, limit: float) -> Run | None:
    """The best of up to five runs, or of fewer long ones. None if it ran out of time."""
    runs = [run(command, limit)]
    while len(runs) < 5 and sum(one.seconds for one in runs) < 0.5:
        runs.append(run(command, limit))
    return None if runs[0].timed_out else min(runs, key=lambda one: float(one.json()["seconds"]))


def main() -> None:
    parser = argument_parser(__doc__, gecode="the peer's program")
    parser.add_argument("--driver", type=Path, default=ROOT / "build" / "bench" / "model_driver")
    parser.add_argument("--time-limit", type=float, default=10, help="counted if it is reached")
    parser.add_argument("models", nargs="*", default=list(SIZES))
    args = parser.parse_args()
    gecode = find_peer("Gecode", args.gecode)

    rows, ratios = [], []
    for model in args.models:
        for n in SIZES[model]:
            commands = [[args.driver, model, n, solver] for solver in ("auto", "store")]
            commands += [[gecode, model, n]] if gecode else []
            runs = [quickest(command, args.time_limit) for command in commands]
            if len({one.json()["answer"] for one in runs if one}) > 1:
                sys.exit(f"{model} {n}: the answers differ")
            times = [1000 * (one.json()["seconds"] if one else args.time_limit) for one in runs]
            peaks = [one.peak_mb if one else None for one in runs]
            if gecode:
                ratios.append(times[2] / times[0])
                rows.append([f"{model} {n}", *times, ratios[-1], peaks[0], peaks[2]])
            else:
                rows.append([f"{model} {n}", *times, None, None, peaks[0], None])
    header = ["Model", "auto, ms", "store", "Gecode", "Gecode / auto", "MB", "Gecode's"]
    print(markdown_table(header, rows))
    print(f"\nThe geometric mean of the ratios is {geometric_mean(ratios):.2f}.")


if __name__ == "__main__":
    main()
