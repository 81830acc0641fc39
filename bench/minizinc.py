"""Bezzel against Chuffed on MiniZinc instances: free search, one thread, flattening not counted.

INSTANCES is a tab-separated file with the columns model, data, kind (min, max or sat) and answer
(the optimum, SAT or UNSAT). Each solution of Bezzel's is fed back to MiniZinc as data, and an
instance that is not proved within the limit counts as the limit.
"""

import csv
import json
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from harness import Command, Run, argument_parser, find_peer, geometric_mean, markdown_table, run

SEPARATOR = "----------"


@dataclass(frozen=True)
class Instance:
    files: list[Path]
    kind: str
    answer: str

    @property
    def name(self) -> str:
        return f"{self.files[0].parent.name}-{self.files[-1].stem}"


@dataclass(frozen=True)
class Solver:
    name: str
    configuration: Path

    def command(self) -> list[str]:
        """The program that the configuration names, with its fixed arguments."""
        # MiniZinc allows trailing commas, so the file as a whole need not be JSON.
        found = re.search(r'"executable"\s*:\s*(\[.*?\]|".*?")', self.configuration.read_text())
        if not found:
            sys.exit(f"{self.configuration} names no executable")
        program, *rest = json.loads(f"[{found[1].strip('[]')}]")
        return [str(self.configuration.parent / program), *rest]


def read_instances(table: Path, collection: Path) -> list[Instance]:
    with table.open(newline="") as lines:
        return [
            Instance(
                [collection / row[column] for column in ("model", "data") if row[column]],
                row["kind"],
                row["answer"],
            )
            for row in csv.DictReader(lines, delimiter="\t")
        ]


def minizinc(arguments: Command, text: str = "") -> str:
    done = subprocess.run(
        ["minizinc", *map(str, arguments)], input=text, capture_output=True, text=True, check=False
    )
    if done.returncode != 0:
        sys.exit(f"minizinc {' '.join(map(str, arguments))} failed:\n{done.stderr}")
    return done.stdout


def flatten(instance: Instance, solver: Solver, folder: Path) -> Path:
    """The FlatZinc file, which is made only if it is not there yet."""
    flat = folder / solver.name.lower() / f"{instance.name}.fzn"
    printer = flat.with_suffix(".ozn")
    if not (flat.exists() and printer.exists()):
        flat.parent.mkdir(parents=True, exist_ok=True)
        options: Command = ["--output-mode", "dzn", "--output-objective", "--ozn", printer]
        minizinc(["-c", "--solver", solver.configuration, "--fzn", flat, *options, *instance.files])
    return flat


def last_solution(flat: Path, output: str) -> str | None:
    """As MiniZinc data, with the objective under the name _objective."""
    if SEPARATOR not in output:
        return None
    last = output.split(SEPARATOR)[-2] + SEPARATOR + "\n"
    return minizinc(["--ozn-file", flat.with_suffix(".ozn")], last).split(SEPARATOR)[0]


def objective_in(solution: str) -> int | None:
    found = re.search(r"^_objective = (-?\d+);", solution, re.MULTILINE)
    return int(found[1]) if found else None


def proved_answer(instance: Instance, output: str, solution: str | None) -> str | None:
    if "=====UNSATISFIABLE=====" in output:
        return "UNSAT"
    if solution is None:
        return None
    if instance.kind == "sat":
        return "SAT"
    return str(objective_in(solution)) if "==========" in output else None


def is_accepted(instance: Instance, solution: str, checker: Solver) -> bool:
    """MiniZinc evaluates the constraints under its own definitions. The checker only fills in
    variables that are local to them."""
    with tempfile.NamedTemporaryFile("w", suffix=".dzn") as data:
        data.write(re.sub(r"^_objective = .*", "", solution, flags=re.MULTILINE))
        data.flush()
        options = ["-G", "std", "-f", "--output-mode", "dzn", "--output-objective"]
        output = minizinc(["--solver", checker.configuration, *options, *instance.files, data.name])
    return SEPARATOR in output and objective_in(output.split(SEPARATOR)[-2]) == objective_in(
        solution
    )


def judge(instance: Instance, flat: Path, result: Run, checker: Solver | None) -> str:
    """Says "proved", "open" or what is wrong."""
    if result.status != 0 and not result.timed_out:
        return f"WRONG: exit status {result.status}"
    solution = last_solution(flat, result.stdout)
    if solution is not None and checker and not is_accepted(instance, solution, checker):
        return "WRONG: MiniZinc rejects the solution"
    answer = proved_answer(instance, result.stdout, solution)
    if answer is None:
        return "open"
    return "proved" if answer == instance.answer else f"WRONG: {answer}, not {instance.answer}"


def main() -> None:
    parser = argument_parser(__doc__, chuffed="Chuffed's solver configuration, chuffed.msc")
    parser.add_argument("instances", type=Path, metavar="INSTANCES")
    parser.add_argument("collection", type=Path, help="a copy of MiniZinc/minizinc-benchmarks")
    parser.add_argument("--time-limit", type=float, default=10, metavar="SECONDS")
    parser.add_argument("--only", default="", metavar="REGEX", help="instances with such a name")
    parser.add_argument(
        "--flattened", type=Path, metavar="DIR", help="keep and reuse FlatZinc here"
    )
    parser.add_argument("--flatten-only", action="store_true", help="fill DIR, and solve nothing")
    parser.add_argument("--no-check", action="store_true", help="do not feed solutions back")
    args = parser.parse_args()

    solvers = [Solver("Bezzel", args.bezzel.absolute().with_suffix(".msc"))]
    if chuffed := find_peer("Chuffed", args.chuffed):
        solvers.append(Solver("Chuffed", chuffed))
    instances = read_instances(args.instances, args.collection)
    instances = [instance for instance in instances if re.search(args.only, instance.name)]
    limit: float = args.time_limit

    seconds: list[list[float | None]] = []
    faults = []
    with tempfile.TemporaryDirectory() as scratch:
        for instance in instances:
            files = [flatten(instance, s, args.flattened or Path(scratch)) for s in solvers]
            if args.flatten_only:
                continue
            seconds.append([])
            for solver, flat in zip(solvers, files, strict=True):
                result = run([*solver.command(), "-f", "-t", round(limit * 1000), flat], limit + 1)
                ours = solver is solvers[0]
                checker = solvers[-1] if ours and not args.no_check else None
                verdict = judge(instance, flat, result, checker)
                note = f"{instance.name}: {solver.name} {result.seconds:.2f} s, {verdict}"
                print(note, file=sys.stderr)
                if ours and verdict.startswith("WRONG"):
                    faults.append(note)
                in_time = verdict == "proved" and result.seconds <= limit
                seconds[-1].append(result.seconds if in_time else None)
    if seconds:
        report(instances, solvers, seconds, limit)
    if faults:
        sys.exit("\n".join(faults))


def report(
    instances: list[Instance],
    solvers: list[Solver],
    seconds: list[list[float | None]],
    limit: float,
) -> None:
    columns = list(zip(*seconds, strict=True))
    means = [geometric_mean(time or limit for time in column) for column in columns]
    rows: list[list[object]] = [
        [instance.name, *times] for instance, times in zip(instances, seconds, strict=True)
    ]
    proved = [sum(time is not None for time in column) for column in columns]
    rows += [[f"Proved, of {len(instances)}", *proved], ["Geometric mean", *means]]
    print(markdown_table(["Seconds", *(solver.name for solver in solvers)], rows))
    if len(means) == 2:
        print(f"\nBezzel is {means[1] / means[0]:.2f} times as fast as Chuffed.")


if __name__ == "__main__":
    main()
