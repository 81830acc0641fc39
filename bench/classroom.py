"""Times the general backtracking solver against the N-Queens loop that students write first.

Both count all solutions in the same order and make the same checks, so the ratio of their times
is the price of generality.
"""

import sys
from typing import Any

from harness import argument_parser, markdown_table, run

SOLVERS = ("scan", "bt")


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[10, 11, 12], metavar="N")
    parser.add_argument("--repeats", type=int, default=5, help="the fastest run counts")
    args = parser.parse_args()

    rows = []
    for n in args.sizes:
        runs: dict[str, list[Any]] = {solver: [] for solver in SOLVERS}
        for _ in range(args.repeats):
            for solver in SOLVERS:
                command = [args.bezzel, "queens", n, "--count", "--json", "--solver", solver]
                runs[solver].append(run(command).json())
        work = {(one["count"], one["stats"]["checks"]) for each in runs.values() for one in each}
        if len(work) != 1:
            sys.exit(f"the solvers disagree at n={n}: {work}")
        scan, bt = (min(one["stats"]["seconds"] for one in runs[solver]) for solver in SOLVERS)
        rows.append([n, work.pop()[1], scan, bt, scan / bt])
    print(markdown_table(["n", "checks", "scan (s)", "bt (s)", "scan / bt"], rows))


if __name__ == "__main__":
    main()
