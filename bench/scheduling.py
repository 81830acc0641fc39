"""Compare `bezzel jobshop` and `bezzel project` with CP-SAT and Tempo, on one thread each.

DATA holds the folders jobshop, rcpsp and fjsp, each with its instances and an optima.tsv.
CP-SAT's seconds are of its search alone, and Tempo's of its whole process. Bezzel's are of its
whole process where Tempo is a peer (job shops); elsewhere, of reading, modelling and searching.
Every claim is checked against optima.tsv, and a false one makes the exit status 1.
"""

import argparse
import csv
import random
import re
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from harness import ROOT, argument_parser, find_peer, geometric_mean, markdown_table, run

SECONDS = {"jobshop": 20.0, "rcpsp": 15.0, "fjsp": 15.0, "large": 30.0}


@dataclass(frozen=True)
class Outcome:
    makespan: int | None
    proved: bool
    seconds: float
    peak_mb: float

    def __str__(self) -> str:
        if self.proved:
            return f"{self.seconds:.3f} s"
        return "none" if self.makespan is None else f"({self.makespan})"


@dataclass(frozen=True)
class Solvers:
    bezzel: Path
    cp_sat: Path | None
    tempo: Path | None

    def ours(self, file: Path, seconds: float) -> Outcome:
        command = "project" if file.suffix == ".sm" else "jobshop"
        options = ["--json", "--threads", "1", "--time-limit", str(seconds)]
        ran = run([self.bezzel, command, file, *options])
        answer = ran.json()
        proved = answer["status"] == "optimal"
        took = answer["stats"]["total_seconds"] if file.suffix in (".sm", ".fjs") else ran.seconds
        return Outcome(answer.get("objective"), proved, took, ran.peak_mb)

    def peers(self, file: Path, seconds: float, with_tempo: bool = False) -> dict[str, Outcome]:
        outcomes = {}
        if self.cp_sat:
            ran = run([self.cp_sat, ROOT / "bench" / "scheduling_cp_sat.py", file, seconds])
            answer = ran.json()
            outcomes[f"CP-SAT {answer['version']}"] = Outcome(
                answer["objective"], answer["status"] == "optimal", answer["seconds"], ran.peak_mb
            )
        if self.tempo and with_tempo:
            ran = run([self.tempo, file, "--input-format", "jsp"], timeout=seconds)
            found = re.findall(r"^\s+(\d+)\s+\d+\s+\d+\s", ran.stdout, re.MULTILINE)
            proved = ran.status == 0 and not ran.timed_out
            makespan = min(map(int, found), default=None)
            outcomes["Tempo"] = Outcome(makespan, proved, ran.seconds, ran.peak_mb)
        return outcomes


def contradicts(outcome: Outcome, lower: int, upper: int) -> bool:
    makespan = outcome.makespan
    return makespan is not None and (makespan < lower or (outcome.proved and makespan > upper))


def compare_folder(solvers: Solvers, folder: Path, only: str, seconds: float) -> bool:
    """Print one table. False if Bezzel made a false claim."""
    with open(folder / "optima.tsv") as lines:
        known = list(csv.DictReader(lines, delimiter="\t"))
    rows, speedups, longer, false_claims = [], [], [], []
    peers: dict[str, Outcome] = {}
    for entry in (entry for entry in known if re.search(only, entry["file"])):
        file, lower, upper = folder / entry["file"], entry["lower_bound"], entry["upper_bound"]
        ours = solvers.ours(file, seconds)
        peers = solvers.peers(file, seconds, with_tempo=folder.name == "jobshop")
        for name, outcome in {"Bezzel": ours, **peers}.items():
            if contradicts(outcome, int(lower), int(upper)):
                false_claims.append(f"{name} on {file.name}")
        fastest = min((peer.seconds for peer in peers.values() if peer.proved), default=None)
        speedup = None if fastest is None else fastest / ours.seconds
        if speedup is not None:
            speedups.append(speedup)
        best = min((peer.makespan for peer in peers.values() if peer.makespan), default=None)
        if best is not None and (ours.makespan is None or ours.makespan > best):
            longer.append(file.name)
        rows.append([file.stem, upper, ours, *peers.values(), speedup])
        print(*rows[-1], file=sys.stderr)
    if not rows:
        return True

    print(f"\n{folder.name}: time to proof, or in brackets the makespan after {seconds:g} s\n")
    print(markdown_table(["instance", "best known", "Bezzel", *peers, "speed-up"], rows))
    print(f"\nSpeed-up on the {len(speedups)} that a peer proves, by geometric mean:", end=" ")
    print(f"{geometric_mean(speedups):.1f} (where Bezzel does not prove, its limit counts)")
    print("Longer makespan than a peer's:", ", ".join(longer) or "none")
    print("False claims:", ", ".join(false_claims) or "none")
    return not any(claim.startswith("Bezzel") for claim in false_claims)


def random_shop(jobs: int, machines: int, chance: random.Random) -> str:
    lines = [f"{jobs} {machines}"]
    for _ in range(jobs):
        route = chance.sample(range(machines), machines)
        lines.append(" ".join(f"{machine} {chance.randint(1, 99)}" for machine in route))
    return "\n".join(lines) + "\n"


def random_project(tasks: int, chance: random.Random) -> str:
    """In PSPLIB's format: up to three successors among the next 200 tasks, and four resources."""
    last = tasks + 1
    order, requests = [], []
    for task in range(1, last):
        near = range(task + 1, min(task + 200, last) + 1)
        successors = chance.sample(near, min(chance.randint(1, 3), len(near)))
        order.append(" ".join(map(str, [task, 1, len(successors), *successors])))
        demands = [chance.choice([0, chance.randint(1, 10)]) for _ in range(4)]
        requests.append(" ".join(map(str, [task, 1, chance.randint(1, 10), *demands])))
    sections = [
        [f"jobs (incl. supersource/sink ): {last}", "- renewable : 4 R"],
        ["- nonrenewable : 0 N", "- doubly constrained : 0 D"],
        ["PROJECT INFORMATION:", "pronr. #jobs rel.date duedate tardcost", f"1 {tasks} 0 0 1"],
        ["PRECEDENCE RELATIONS:", "jobnr. #modes #successors", *order, f"{last} 1 0"],
        ["REQUESTS/DURATIONS:", "jobnr. mode duration", *requests, f"{last} 1 0 0 0 0 0"],
        ["RESOURCEAVAILABILITIES:", "R 1 R 2 R 3 R 4", "20 20 20 20"],
    ]
    return "".join("\n".join(section) + "\n***\n" for section in sections)


def compare_large(solvers: Solvers, only: str, seconds: float) -> None:
    chance = random.Random(1)
    instances = {
        "shop-100x20": random_shop(100, 20, chance),
        "project-5000.sm": random_project(5000, chance),
        "shop-1000x20": random_shop(1000, 20, chance),
        "project-50000.sm": random_project(50000, chance),
    }
    rows = []
    peers: dict[str, Outcome] = {}
    with tempfile.TemporaryDirectory() as folder:
        for name in (name for name in instances if re.search(only, name)):
            file = Path(folder, name)
            file.write_text(instances[name])
            first = solvers.ours(file, 0.5)
            ours = solvers.ours(file, seconds)
            peers = solvers.peers(file, seconds)
            last = f"{ours.makespan}, proved in {ours}" if ours.proved else ours.makespan
            theirs = [peer.makespan or "none" for peer in peers.values()]
            rows.append([file.stem, first.makespan, first.seconds, last, ours.peak_mb, *theirs])
    if rows:
        print(f"\nlarge: the makespan after {seconds:g} s\n")
        header = ["instance", "limit of 0.5 s", "its seconds", "Bezzel", "peak MB", *peers]
        print(markdown_table(header, rows))


def parse_arguments() -> argparse.Namespace:
    parser = argument_parser(
        __doc__, cp_sat="a Python that has OR-Tools", tempo="Tempo's program, tempo_scheduler"
    )
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--sets", nargs="+", choices=list(SECONDS), default=list(SECONDS))
    parser.add_argument("--only", default="", metavar="REGEX", help="instances to run")
    parser.add_argument("--time-limit", type=float, help="seconds a run; default: 15 to 30")
    return parser.parse_args()


def main() -> int:
    args = parse_arguments()
    solvers = Solvers(args.bezzel, find_peer("CP-SAT", args.cp_sat), find_peer("Tempo", args.tempo))
    truthful = True
    for name in args.sets:
        seconds = args.time_limit or SECONDS[name]
        if name == "large":
            compare_large(solvers, args.only, seconds)
        else:
            truthful &= compare_folder(solvers, args.data / name, args.only, seconds)
    return 0 if truthful else 1


if __name__ == "__main__":
    sys.exit(main())
