"""Threads on the general kernel, the balance of shards, and estimates for large N-Queens counts."""

import itertools
import random
import sys
import tempfile
from pathlib import Path

from harness import ROOT, Command, argument_parser, fastest, markdown_table, run

SHARDS = 16


def write_graph(path: Path, vertices: int, edges: int) -> None:
    """A seeded random graph in the DIMACS format."""
    pairs = random.Random(1).sample(list(itertools.combinations(range(1, vertices + 1), 2)), edges)
    path.write_text(f"p edge {vertices} {edges}\n" + "".join(f"e {a} {b}\n" for a, b in pairs))


def speed_up(title: str, count: Command, threads: int) -> list[object]:
    one, many = (fastest(3, [*count, "--json", "--threads", k]) for k in (1, threads))
    if one.json()["count"] != many.json()["count"]:
        sys.exit(f"{title}: the counts differ")
    return [title, one.json()["count"], one.seconds, many.seconds, one.seconds / many.seconds]


def time_threads(bezzel: Path, threads: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        graph = Path(folder) / "graph.col"
        write_graph(graph, 40, 120)
        queens: Command = [bezzel, "queens", 14, "--count", "--solver"]
        colourings: Command = [bezzel, "color", graph, "--colors", 4, "--count"]
        jobs: dict[str, Command] = {
            "14 queens, bit matrix": [*queens, "csp"],
            "14 queens, store": [*queens, "store"],
            "4-colourings of 40 vertices": [*colourings, "--solver", "csp"],
            "the same by the default solver": colourings,
        }
        rows = [speed_up(title, count, threads) for title, count in jobs.items()]
    print(markdown_table(["Job", "Count", "1 thread, s", f"{threads} threads, s", "Ratio"], rows))


def time_shards(bezzel: Path, n: int) -> None:
    count: Command = [bezzel, "queens", n, "--count", "--json", "--threads", 1]
    whole = run(count)
    shards = [run([*count, "--shard", f"{i}/{SHARDS}"]) for i in range(1, SHARDS + 1)]
    with tempfile.NamedTemporaryFile("w") as results:
        results.write("".join(shard.stdout for shard in shards))
        results.flush()
        merged = run([bezzel, "merge", results.name, "--json"])
    if merged.json()["count"] != whole.json()["count"]:
        sys.exit("the shards do not add up to the whole")
    times = [shard.cpu_seconds for shard in shards]
    print(
        f"\nThe {SHARDS} shards of {n} queens took {min(times):.3f} to {max(times):.3f} s"
        f" (ratio {max(times) / min(times):.3f}), and {sum(times):.2f} s in all."
        f" The whole count took {whole.cpu_seconds:.2f} s.\n"
    )


def estimate(bezzel: Path, sampler: Path, seconds: float) -> None:
    rows = []
    for n in (21, 23, 24, 25, 26, 27, 28):
        found = run([sampler, n, seconds]).json()
        error = f"{found['error'] / found['seconds']:.0%}"
        rows.append([n, found["units"], found["samples"], found["seconds"] / 3600, error])
        if n == 21:
            full = run([bezzel, "queens", n, "--count", "--threads", 1]).cpu_seconds
            print(f"n=21: estimated at {found['seconds']:.1f} s; the full run took {full:.1f} s.\n")
    print(
        markdown_table(["n", "Units", "Sampled", "Core-hours, estimated", "Standard error"], rows)
    )


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("part", choices=["threads", "shards", "estimate"])
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--sampler", type=Path, default=ROOT / "build/bench/queens_estimate")
    parser.add_argument("--seconds", type=float, default=20, help="of sampling for each n")
    args = parser.parse_args()
    if args.part == "threads":
        time_threads(args.bezzel, args.threads)
    elif args.part == "shards":
        time_shards(args.bezzel, 20)
    else:
        estimate(args.bezzel, args.sampler, args.seconds)


if __name__ == "__main__":
    main()
