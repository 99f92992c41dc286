"""Compile a shader and run it in the simulator, for the tests beside this file."""

import subprocess
from pathlib import Path


def run(source: Path, core: str, arguments: list[str]) -> dict[str, list[float]]:
    """Return each result that mali-sim prints, by name."""
    program = source.with_suffix(".o")
    subprocess.run(
        ["malic", "--verify", "--core", core, str(source), "-o", str(program)],
        check=True,
    )
    output = subprocess.run(
        ["mali-sim", str(program), *arguments],
        check=True,
        stdout=subprocess.PIPE,
        text=True,
    ).stdout
    results = (line.split(" = ") for line in output.splitlines())
    return {name: [float(n) for n in numbers.split()] for name, numbers in results}


def floats(numbers: list[float]) -> str:
    return "f32:" + ",".join(map(repr, numbers))
