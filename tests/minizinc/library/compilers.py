"""Two versions of MiniZinc that turn models into FlatZinc."""

import json
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
LIBRARY = ROOT / "minizinc" / "mznlib"

# The standard decompositions, but for set variables, which Bezzel does not have.
STANDARD = {"redefinitions.mzn": 'include "nosets.mzn";\n'}
NATIVE = {path.name: path.read_text() for path in LIBRARY.iterdir()}

ARGUMENTS = "--solver s.msc -c --no-output-ozn --fzn m.fzn m.mzn".split()


@dataclass
class Job:
    model: str
    library: dict[str, str]

    def files(self, folder: str) -> dict[str, str]:
        solver = {"id": "s", "name": "s", "version": "1", "executable": "none"}
        solver["mznlib"] = f"{folder}/lib"
        library = {f"lib/{name}": text for name, text in self.library.items()}
        return {"m.mzn": self.model, "s.msc": json.dumps(solver), **library}


@dataclass
class Compiled:
    flatzinc: str | None
    messages: str


def by_installed(jobs: list[Job]) -> list[Compiled]:
    """The `minizinc` on the PATH."""
    results = []
    for job in jobs:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "lib").mkdir()
            for name, text in job.files(folder).items():
                Path(folder, name).write_text(text)
            ran = subprocess.run(
                ["minizinc", *ARGUMENTS], cwd=folder, capture_output=True, text=True
            )
            flatzinc = None if ran.returncode else Path(folder, "m.fzn").read_text()
            results.append(Compiled(flatzinc, ran.stderr))
    return results


def by_current(jobs: list[Job]) -> list[Compiled]:
    """The release that .ci/package.json names."""
    messages = [
        {"files": job.files("/minizinc"), "args": ARGUMENTS, "outputFiles": ["m.fzn"]}
        for job in jobs
    ]
    replies = subprocess.check_output(
        ["node", HERE / "compile.js", ROOT / ".ci" / "node_modules" / "minizinc"],
        input=json.dumps(messages),
        text=True,
    )
    return [
        Compiled(
            None if reply["code"] else reply["outputFiles"]["m.fzn"],
            reply.get("stderr", ""),
        )
        for reply in json.loads(replies)
    ]
