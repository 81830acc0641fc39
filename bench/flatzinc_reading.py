"""How long `bezzel fzn` takes to read, presolve and translate a large file, and in how much memory.

The files are random, so that no name is near its last use and presolve can drop nothing much.
"""

import random
import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from harness import argument_parser, markdown_table, run

Lines = Iterator[str]


def reified_logic(megabytes: int, draw: random.Random) -> Lines:
    """Comparisons, their Booleans and clauses, as MiniZinc writes them."""
    integers, clauses = 400 * megabytes, 1500 * megabytes

    def name(number: int) -> str:
        return f"X_INTRODUCED_{number}_"

    def any_integer() -> str:
        return name(draw.randrange(integers))

    yield "array [1..2] of int: signs = [1,-1];"
    for i in range(integers):
        yield f"var 0..1000: {name(i)};"
    for i in range(integers, integers + 3 * clauses):
        yield f"var bool: {name(i)} ::var_is_introduced :: is_defined_var;"
    for i in range(integers, integers + 3 * clauses, 3):
        calls = [
            f"int_lin_le_reif(signs,[{any_integer()},{any_integer()}],-{draw.randint(1, 9)}",
            f"int_eq_reif({any_integer()},{draw.randint(0, 1000)}",
            f"int_ne_reif({any_integer()},{any_integer()}",
        ]
        for k, call in enumerate(calls):
            yield f"constraint {call},{name(i + k)}):: defines_var({name(i + k)});"
        yield f"constraint bool_clause([{name(i)},{name(i + 1)},{name(i + 2)}],[]);"


def short_sums(megabytes: int, draw: random.Random) -> Lines:
    """Short names and no annotations, which packs in the most constraints."""
    variables = 4000 * megabytes
    for i in range(variables):
        yield f"var 0..100: x{i};"
    for _ in range(15000 * megabytes):
        terms = ",".join(f"x{draw.randrange(variables)}" for _ in range(3))
        yield f"constraint int_lin_le([1,2,-1],[{terms}],100);"


def measure(bezzel: Path, make: Callable[[int, random.Random], Lines], size: int) -> list[object]:
    with tempfile.NamedTemporaryFile("w", suffix=".fzn") as file:
        file.writelines(line + "\n" for line in make(size, random.Random(1)))
        file.write("solve satisfy;\n")
        file.flush()
        # The log line comes when the model is built; the search then has little time left.
        result = run([bezzel, "fzn", "-v", "-t", 200 + 40 * size, file.name])
        found = re.search(r"read in (\S+) s: (\d+) variables, (\d+) constraints", result.stderr)
        if not found:
            sys.exit(f"{make.__name__}: {size} MB were not read in time. {result.stderr}")
        seconds, variables, constraints = float(found[1]), int(found[2]), int(found[3])
        return [make.__name__, file.tell() / 1e6, variables, constraints, seconds, result.peak_mb]


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--megabytes", type=int, nargs="+", default=[10, 50])
    args = parser.parse_args()
    header = ["File", "MB", "Variables", "Constraints", "Seconds", "Peak MB, search included"]
    makers = (reified_logic, short_sums)
    rows = [measure(args.bezzel, make, size) for make in makers for size in args.megabytes]
    print(markdown_table(header, rows))


if __name__ == "__main__":
    main()
