"""One solution of a huge board: searched at random beside NQ.c, constructed, and by the kernel."""

import subprocess
import sys

from harness import Command, argument_parser, find_peer, markdown_table, run

JOBS: list[tuple[str, int, list[str]]] = [
    ("searched", 10**6, ["--random"]),
    ("searched", 10**7, ["--random"]),
    ("constructed", 10**8, []),
    ("kernel", 1000, ["--solver", "csp", "--var-order", "mrv", "--value-order", "middle"]),
]


def verify(command: Command, n: int) -> None:
    """Pipes the board into the checker."""
    words = [str(word) for word in command]
    with subprocess.Popen(words, stdout=subprocess.PIPE) as source:
        check = [words[0], "queens", str(n), "--check", "-"]
        verdict = subprocess.run(check, stdin=source.stdout, capture_output=True, check=False)
    if verdict.returncode != 0:
        sys.exit(f"a wrong board from {' '.join(words)}: {verdict.stdout + verdict.stderr!r}")


def main() -> None:
    parser = argument_parser(__doc__, nq="the program of FrozenVoid/NQ.c, built as its nqbench.sh")
    args = parser.parse_args()
    nq = find_peer("NQ.c", args.nq)

    rows = []
    for job, n, options in JOBS:
        command = [args.bezzel, "queens", n, "--format", "columns", "--threads", 1, *options]
        verify(command, n)
        ours = run(command, keep_stdout=False)
        row = [job, n, ours.seconds, ours.peak_mb, None, None, None]
        if nq and job == "searched":
            peer = run([nq, n])
            if "Solved" not in peer.stdout:
                sys.exit(f"NQ.c did not solve n = {n}")
            row[4:] = [peer.seconds, peer.peak_mb, peer.seconds / ours.seconds]
        rows.append(row)
    print(markdown_table(["job", "n", "Bezzel, s", "MB", "NQ.c, s", "MB", "ratio"], rows))


if __name__ == "__main__":
    main()
