"""Count N-Queens side by side with Kluev's counter, as whole processes, and check the totals."""

import re
import sys
from pathlib import Path

from harness import (
    Command,
    Run,
    argument_parser,
    find_peer,
    geometric_mean,
    markdown_table,
    run,
)

# OEIS A000170.
KNOWN_TOTALS = {
    16: 14772512,
    17: 95815104,
    18: 666090624,
    19: 4968057848,
    20: 39029188884,
    21: 314666222712,
    22: 2691008701644,
    23: 24233937684440,
}
MAX_RUNS = 5


def timed_count(command: Command, n: int, seconds: float) -> Run:
    """The quickest of the runs that fit in `seconds`. Each must print the right total first."""
    runs: list[Run] = []
    while not runs or (len(runs) < MAX_RUNS and runs[0].seconds * (len(runs) + 1) < seconds):
        runs.append(run(command))
        total = re.search(r"\d+", runs[-1].stdout)
        if runs[-1].status != 0 or not total or int(total[0]) != KNOWN_TOTALS[n]:
            sys.exit(f"{command[0]} is wrong for n = {n}: {runs[-1].stdout}{runs[-1].stderr}")
    return min(runs, key=lambda one: one.seconds)


def main() -> None:
    parser = argument_parser(
        __doc__, kluev="a folder with one build of Kluev's counter a size: nqueens17, nqueens18..."
    )
    parser.add_argument(
        "sizes", nargs="*", type=int, default=[17, 18, 19, 20], metavar="N", help="from 16 to 23"
    )
    parser.add_argument("--threads", type=int, default=2, help="for the second timing")
    parser.add_argument("--seconds", type=float, default=10, help="spent repeating each timing")
    args = parser.parse_args()
    if not set(args.sizes) <= KNOWN_TOTALS.keys():
        parser.error("sizes go from 16 to 23")
    folder = find_peer("Kluev's counter", args.kluev)

    rows = []
    ratios = []
    for n in args.sizes:
        ours: list[str | int | Path] = [args.bezzel, "queens", n, "--count", "--threads"]
        one = timed_count([*ours, 1], n, args.seconds)
        many = timed_count([*ours, args.threads], n, args.seconds)
        peer = folder and find_peer(f"Kluev's counter for n = {n}", str(folder / f"nqueens{n}"))
        theirs = timed_count([peer, 1], n, args.seconds).seconds if peer else None
        ratio = theirs / one.seconds if theirs else None
        ratios += [ratio] if ratio else []
        rows.append(
            [n, theirs, one.seconds, ratio, many.seconds, one.seconds / many.seconds, many.peak_mb]
        )

    threads = f"{args.threads} threads"
    header = ["n", "Kluev, s", "Bezzel, s", "Ratio", f"{threads}, s", "Speed-up", "Peak MB"]
    print(markdown_table(header, rows))
    if ratios:
        print(f"\nGeometric mean of the ratios: {geometric_mean(ratios):.1f}")


if __name__ == "__main__":
    main()
