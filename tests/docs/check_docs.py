"""Keeps the README and the docs true.

Each `console` block is run, and must print what it shows. In what it shows, `...` stands for any
part of a line, and alone on a line for any number of lines. The blocks of one page share a scratch
folder that holds a copy of examples/.

Each `cpp` block must be an excerpt of a compiled file, indentation aside; `// ...` skips ahead.
Each link to a file must lead to one.

Usage: check_docs.py BUILD_FOLDER [PAGE]...
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SECONDS_PER_COMMAND = 300
FENCED = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)


def blocks(page: str, language: str) -> Iterator[tuple[int, list[str]]]:
    """The line number and the lines of each fenced block in this language."""
    for block in FENCED.finditer(page):
        if block[2] == language:
            lines = [line.removeprefix(block[1]) for line in block[3].splitlines()]
            yield page.count("\n", 0, block.start()) + 1, lines


def commands(lines: list[str]) -> list[tuple[str, list[str]]]:
    """Each command of a console block, with the lines that it should print."""
    found: list[tuple[str, list[str]]] = []
    for line in lines:
        if line.startswith("$ "):
            found.append((line[2:], []))
        elif not found:
            found.append(("true", [line]))
        elif found[-1][0].endswith("\\"):
            found[-1] = (found[-1][0] + "\n" + line, [])
        else:
            found[-1][1].append(line)
    return found


def matches(shown: list[str], printed: str) -> bool:
    """Runs of spaces count as one, since a table's columns widen with its timings."""

    def tidy(line: str) -> str:
        return " ".join(line.split())

    def pattern(line: str) -> str:
        if line == "...":
            return r"(?:.*\n)*"
        return ".*".join(re.escape(piece) for piece in line.split("...")) + r"\n"

    wanted = "".join(pattern(tidy(line)) for line in "\n".join(shown).rstrip().splitlines())
    actual = "".join(tidy(line) + "\n" for line in printed.rstrip().splitlines())
    return re.fullmatch(wanted, actual) is not None


def console_faults(page: str, build: Path) -> Iterator[str]:
    environment = {
        **os.environ,
        "PATH": f"{build}:{build / 'examples'}:{os.environ['PATH']}",
        "MZN_SOLVER_PATH": str(build),
    }
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(ROOT / "examples", Path(folder) / "examples")
        (Path(folder) / "build").symlink_to(build)
        for number, lines in blocks(page, "console"):
            for command, shown in commands(lines):
                printed = subprocess.run(
                    ["bash", "-c", command.replace("./dev run ", "bezzel ")],
                    cwd=folder,
                    env=environment,
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                    encoding="utf-8",
                    timeout=SECONDS_PER_COMMAND,
                    check=False,
                ).stdout
                if not matches(shown, printed):
                    yield f"{number}: `{command}` printed instead:\n{printed[:3000]}"


def without_layout(code: str) -> str:
    return "".join(code.split())


def is_excerpt(pieces: list[str], source: str) -> bool:
    position = 0
    for piece in pieces:
        position = source.find(piece, position)
        if position < 0:
            return False
        position += len(piece)
    return True


def snippet_faults(page: str, sources: list[str]) -> Iterator[str]:
    for number, lines in blocks(page, "cpp"):
        pieces = without_layout("\n".join(lines)).split("//...")
        if not any(is_excerpt(pieces, source) for source in sources):
            yield f"{number}: this snippet is not an excerpt of any compiled file"


def link_faults(page: str, folder: Path) -> Iterator[str]:
    prose = FENCED.sub(lambda block: "\n" * block[0].count("\n"), page)
    for number, line in enumerate(prose.splitlines(), 1):
        for target in re.findall(r"\]\(([^):#]+)(?:#[^)]*)?\)", re.sub("`[^`]*`", "", line)):
            if not (folder / target).exists():
                yield f"{number}: the link to {target} leads nowhere"


def main() -> int:
    build = Path(sys.argv[1]).resolve()
    paths = [Path(name) for name in sys.argv[2:]] or [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
    sources = [
        without_layout(path.read_text(encoding="utf-8"))
        for folder in ("examples", "tests", "csp", "solvers", "problems", "cli")
        for path in (ROOT / folder).rglob("*.[ch]pp")
    ]
    faults = []
    for path in sorted(paths):
        page = path.read_text(encoding="utf-8")
        found = [
            *console_faults(page, build),
            *snippet_faults(page, sources),
            *link_faults(page, path.parent),
        ]
        faults += [f"{path}:{fault}" for fault in found]
    print(*faults, f"{len(paths)} pages, {len(faults)} faults", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
