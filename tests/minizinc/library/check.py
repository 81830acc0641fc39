"""Checks the solver library under the installed MiniZinc and under a current one.

Usage: check.py BEZZEL [installed|current]...

Each model in the tests must have the answer on its first line. Each native global must have
the solutions of the standard decomposition, both as it stands and reified.
"""

import math
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, islice

from cases import CASES, NEWER_CASES, VARIABLES
from compilers import NATIVE, ROOT, STANDARD, Compiled, Job, by_current, by_installed

Compiler = Callable[[list[Job]], list[Compiled]]
Solutions = set[tuple[int, ...]]

MODELS = ROOT / "tests" / "cli" / "commands" / "fzn" / "models"


class Failure(Exception):
    pass


def solve(program: str, compiled: Compiled) -> str:
    """The output of a complete search."""
    if compiled.flatzinc is None or "/lib/" in compiled.messages:
        raise Failure(compiled.messages)
    ran = subprocess.run(
        [program, "fzn", "-", "-a", "-s"],
        input=compiled.flatzinc,
        capture_output=True,
        text=True,
    )
    if not re.search("^=====(=====|UNSAT)", ran.stdout, re.MULTILINE):
        raise Failure(f"the search is incomplete: {ran.stderr}")
    return ran.stdout


def check_models(program: str, compile_all: Compiler) -> Iterator[str]:
    paths = sorted(MODELS.glob("*.mzn"))
    if not paths:
        yield f"there is no model in {MODELS}"
    jobs = [Job(path.read_text(), NATIVE) for path in paths]
    for path, job, compiled in zip(paths, jobs, compile_all(jobs)):
        kind, wanted = job.model.split()[1:3]
        statistic = "nSolutions" if kind == "solutions:" else "objective"
        try:
            found = re.findall(f"{statistic}=(.*)", solve(program, compiled))
            if found != [wanted]:
                raise Failure(f"{statistic} is {found}, not {wanted}")
        except Failure as failure:
            yield f"{path.name}: {failure}"


def names_in(constraint: str) -> list[str]:
    return sorted(set(re.findall(r"\w+", constraint)) & VARIABLES.keys())


def model_of(include: str, constraint: str, reified: bool) -> str:
    """Its one output lists the truth of the constraint, and then the variables."""
    names = names_in(constraint)
    values = [f"[0 + value | value in {VARIABLES[name].values}]" for name in names]
    return "\n".join(
        [
            f'include "{include}.mzn";',
            *(f"{VARIABLES[name].type}: {name};" for name in names),
            f"var bool: holds = ({constraint});" if reified else "bool: holds = true;",
            "" if reified else f"constraint {constraint};",
            f"array[int] of var int: all = [bool2int(holds)] ++ {' ++ '.join(values)};",
            "array[index_set(all)] of var -9..9: shown :: add_to_output;",
            "constraint shown = all;",
        ]
    )


def solutions(program: str, compiled: Compiled) -> Solutions:
    output = solve(program, compiled)
    lists = re.findall(r"^shown = .*\[(.*)\]", output, re.MULTILINE)
    if f"nSolutions={len(lists)}\n" not in output:
        raise Failure("the solutions cannot be read")
    return {tuple(map(int, values.split(","))) for values in lists}


def require_same(what: str, found: Solutions, wanted: Solutions) -> None:
    if found != wanted:
        extra, lost = sorted(found - wanted), sorted(wanted - found)
        raise Failure(f"{what}, it gains {extra[:3]} and loses {lost[:3]}")


def assignments(constraint: str) -> int:
    return math.prod(VARIABLES[name].assignments for name in names_in(constraint))


def check_case(program: str, constraint: str, compiled: Iterator[Compiled]) -> None:
    standard, native, standard_reified, native_reified = islice(compiled, 4)
    wanted = solutions(program, standard)
    require_same("as it stands", solutions(program, native), wanted)
    if standard_reified.flatzinc is not None:
        wanted = solutions(program, standard_reified)
        require_same("reified", solutions(program, native_reified), wanted)
    elif native_reified.flatzinc is not None:  # Only we can reify it.
        found = solutions(program, native_reified)
        require_same("reified", {values for values in found if values[0]}, wanted)
        if not len(found) == len({v[1:] for v in found}) == assignments(constraint):
            raise Failure("reified, it does not give each assignment one truth value")


def check_globals(program: str, compile_all: Compiler) -> Iterator[str]:
    cases = CASES + (NEWER_CASES if compile_all is by_current else [])
    jobs = []
    for include, constraint in cases:
        for reified in (False, True):
            model = model_of(include, constraint, reified)
            jobs += [Job(model, STANDARD), Job(model, NATIVE)]
    compiled = iter(compile_all(jobs))
    for _, constraint in cases:
        try:
            check_case(program, constraint, compiled)
        except Failure as failure:
            yield f"{constraint}: {failure}"


def main() -> int:
    compilers = {"installed": by_installed, "current": by_current}

    def faults_under(name: str) -> list[str]:
        return [
            f"{name} MiniZinc: {fault}"
            for check in (check_models, check_globals)
            for fault in check(sys.argv[1], compilers[name])
        ]

    with ThreadPoolExecutor() as pool:
        faults = list(chain.from_iterable(pool.map(faults_under, sys.argv[2:] or compilers)))
    print("\n".join(faults or ["The solver library passes."]))
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
