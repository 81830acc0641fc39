"""Bezzel against Chuffed on MiniZinc instances.

INSTANCES is a tab-separated file with the columns model, data, kind (min, max or sat) and answer
(the optimum, SAT or UNSAT; if it is empty, Chuffed's is taken). Each solution of Bezzel's is fed
back to MiniZinc, and an instance that is not proved within the limit counts as the limit.
"""

import argparse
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
CHECK_SECONDS = 20
AS_DATA = ["--output-mode", "dzn", "--output-objective"]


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


@dataclass(frozen=True)
class Attempt:
    run: Run
    solution: str | None
    answer: str | None  # if one was proved in time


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
        options: Command = [*AS_DATA, "--ozn", printer]
        minizinc(["-c", "--solver", solver.configuration, "--fzn", flat, *options, *instance.files])
    return flat


def last_solution(flat: Path | None, output: str) -> str | None:
    """As MiniZinc data, with the objective under the name _objective."""
    if SEPARATOR not in output:
        return None
    last = output.split(SEPARATOR)[-2]
    if flat is None:
        return last
    printer = flat.with_suffix(".ozn")
    return minizinc(["--ozn-file", printer], last + SEPARATOR + "\n").split(SEPARATOR)[0]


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


def objective_given(instance: Instance, text: str, suffix: str, solver: str) -> list[int | None]:
    """The objective of the solution that the solver finds with this file added, if any."""
    with tempfile.NamedTemporaryFile("w", suffix=suffix) as file:
        file.write(text)
        file.flush()
        checker = ["minizinc", "--solver", solver, "-G", "std", "-f", *AS_DATA]
        output = run([*checker, *instance.files, file.name], CHECK_SECONDS).stdout
    return [objective_in(output.split(SEPARATOR)[-2])] if SEPARATOR in output else []


def is_accepted(instance: Instance, solution: str, peer: Solver) -> bool:
    """MiniZinc evaluates the constraints under its own definitions, and a solver fills in what is
    not printed. Values as data are quickest, but a model that asks for its variables' bounds takes
    them only as constraints."""
    data = re.sub(r"^_objective = .*", "", solution, flags=re.MULTILINE)
    constraints = re.sub(r"^(\w+ =)", r"constraint \1", data, flags=re.MULTILINE)
    return any(
        objective_given(instance, text, suffix, solver) == [objective_in(solution)]
        for text, suffix in ((data, ".dzn"), (constraints, ".mzn"))
        for solver in (str(peer.configuration), "gecode")
    )


def attempt(instance: Instance, solver: Solver, args: argparse.Namespace, folder: Path) -> Attempt:
    flat = None if args.whole else flatten(instance, solver, folder)
    flags = [*args.flags.split(), "-t", round(args.time_limit * 1000)]
    if flat is None:
        program = ["minizinc", "--solver", str(solver.configuration), *AS_DATA]
        result = run([*program, *flags, *instance.files], args.time_limit + 1)
    else:
        result = run([*solver.command(), *flags, flat], args.time_limit + 1)
    solution = last_solution(flat, result.stdout)
    listed_all = "-a" not in flags or "=====" in result.stdout
    in_time = result.seconds <= args.time_limit and listed_all
    answer = proved_answer(instance, result.stdout, solution) if in_time else None
    print(f"{instance.name}: {solver.name} {result.seconds:.2f} s, {answer}", file=sys.stderr)
    return Attempt(result, solution, answer)


def fault_in(instance: Instance, attempts: list[Attempt], checker: Solver | None) -> str | None:
    """What is wrong with the first attempt, which is Bezzel's."""
    ours = attempts[0]
    if ours.run.status != 0 and not ours.run.timed_out:
        return f"exit status {ours.run.status}"
    if ours.solution is not None and checker and not is_accepted(instance, ours.solution, checker):
        return "MiniZinc does not confirm the solution"
    expected = instance.answer or attempts[-1].answer
    if ours.answer and expected and ours.answer != expected:
        return f"{ours.answer}, not {expected}"
    return None


def report(
    names: list[str], solvers: list[Solver], attempts: list[list[Attempt]], limit: float
) -> None:
    seconds = [[one.run.seconds if one.answer else None for one in row] for row in attempts]
    columns = list(zip(*seconds, strict=True))
    means = [geometric_mean(time or limit for time in column) for column in columns]
    rows: list[list[object]] = [
        [name, *times, *(round(one.run.peak_mb) for one in row)]
        for name, times, row in zip(names, seconds, attempts, strict=True)
    ]
    proved = [sum(time is not None for time in column) for column in columns]
    blank = [""] * len(solvers)
    rows += [[f"Proved, of {len(names)}", *proved, *blank], ["Geometric mean", *means, *blank]]
    header = [f"{solver.name}, {unit}" for unit in ("s", "MB") for solver in solvers]
    print(markdown_table(["Instance", *header], rows))
    if len(means) == 2:
        print(f"\nBezzel is {means[1] / means[0]:.2f} times as fast as Chuffed.")


def main() -> None:
    parser = argument_parser(__doc__, chuffed="Chuffed's solver configuration, chuffed.msc")
    parser.add_argument("instances", type=Path, metavar="INSTANCES")
    parser.add_argument("collection", type=Path, help="a copy of MiniZinc/minizinc-benchmarks")
    parser.add_argument("--time-limit", type=float, default=10, metavar="SECONDS")
    parser.add_argument("--flags", default="-f", help="for both solvers; default: --flags=-f")
    parser.add_argument("--whole", action="store_true", help="time `minizinc`, flattening included")
    parser.add_argument("--only", default="", metavar="REGEX", help="instances with such a name")
    parser.add_argument(
        "--flattened", type=Path, metavar="DIR", help="keep and reuse FlatZinc here"
    )
    parser.add_argument("--no-check", action="store_true", help="do not feed solutions back")
    args = parser.parse_args()

    solvers = [Solver("Bezzel", args.bezzel.absolute().with_suffix(".msc"))]
    if chuffed := find_peer("Chuffed", args.chuffed):
        solvers.append(Solver("Chuffed", chuffed))
    instances = read_instances(args.instances, args.collection)
    instances = [instance for instance in instances if re.search(args.only, instance.name)]

    attempts: list[list[Attempt]] = []
    faults = []
    with tempfile.TemporaryDirectory() as scratch:
        for instance in instances:
            folder = args.flattened or Path(scratch)
            attempts.append([attempt(instance, solver, args, folder) for solver in solvers])
            if fault := fault_in(instance, attempts[-1], None if args.no_check else solvers[-1]):
                faults.append(f"WRONG: {instance.name}: {fault}")
    report([instance.name for instance in instances], solvers, attempts, args.time_limit)
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
