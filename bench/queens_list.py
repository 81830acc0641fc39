"""Lists every solution as columns, with the fast path and with the plain bitboard backtracker."""

import hashlib
import subprocess
import sys

from harness import Command, argument_parser, markdown_table, run


def digest(command: Command) -> str:
    with subprocess.Popen([str(word) for word in command], stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        total = hashlib.sha256()
        while block := process.stdout.read(1 << 20):
            total.update(block)
    if process.returncode != 0:
        sys.exit(f"exit status {process.returncode} from {command}")
    return total.hexdigest()


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[15, 16])
    args = parser.parse_args()

    rows = []
    for n in args.sizes:
        listing = [args.bezzel, "queens", n, "--all", "--format", "columns"]
        commands = [
            [*listing, "--solver", "bitboard"],
            [*listing, "--threads", 1],
            [*listing, "--threads", 2],
        ]
        if len({digest(command) for command in commands}) != 1:
            sys.exit(f"the lists for n = {n} differ")
        plain, one, two = (run(command, keep_stdout=False).seconds for command in commands)
        rows.append([n, plain, one, plain / one, two])
    print(markdown_table(["n", "bitboard, s", "fast, s", "ratio", "fast on 2 threads, s"], rows))


if __name__ == "__main__":
    main()
