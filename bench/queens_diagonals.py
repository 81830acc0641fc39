"""Decides CSPLib's excluded-diagonals instances, beside the solver of the problem's authors.

Each instance keeps its first n - 2 diagonals, where about half of them have a solution.
"""

import json
import re
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path

from harness import Command, argument_parser, find_peer, markdown_table


def timed(command: Command, text: str = "") -> tuple[float, str]:
    """Both programs start this way, since a millisecond matters and the peer reads its input."""
    start = time.perf_counter()
    words = [str(word) for word in command]
    done = subprocess.run(words, input=text, capture_output=True, text=True, check=True)
    return time.perf_counter() - start, done.stdout


def main() -> None:
    parser = argument_parser(__doc__, shiftqueens="shiftqueensdiags from CSPLib's problem 79")
    parser.add_argument("files", type=Path, nargs="+", help="diag-*.param")
    args = parser.parse_args()
    peer = find_peer("shiftqueensdiags", args.shiftqueens)
    if not peer:
        return

    # By n, for each instance: our search, the peer's, our whole process, the peer's.
    times: dict[int, list[list[float]]] = defaultdict(list)
    for file in args.files:
        numbers = re.findall(r"\d+", file.read_text())
        n = int(numbers[0])
        options = ["--diagonals", str(n - 2), "--threads", "1", "--json"]
        whole, output = timed([args.bezzel, "queens", "--instance", file, *options])
        ours = json.loads(output)
        peer_whole, theirs = timed([peer, n - 2], " ".join(numbers))
        if ours["status"] != ("solved" if "Solution Found" in theirs else "unsatisfiable"):
            sys.exit(f"the verdicts on {file} differ")
        peer_search = float(re.findall(r"Time: (\S+)", theirs)[-1])
        times[n].append([ours["stats"]["seconds"], peer_search, whole, peer_whole])

    groups = {str(n): times[n] for n in sorted(times)}
    groups["all"] = [instance for group in times.values() for instance in group]
    rows = []
    for name, group in groups.items():
        a, b, c, d = (1000 * statistics.fmean(column) for column in zip(*group, strict=True))
        rows.append([name, len(group), a, b, b / a, c, d, d / c])
    header = ["n", "instances", "search, ms", "peer", "ratio", "whole process, ms", "peer", "ratio"]
    print(markdown_table(header, rows))


if __name__ == "__main__":
    main()
