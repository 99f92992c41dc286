"""Assembles and runs each part of a test file, for FileCheck.

Usage: run_cases.py CORE FILE PREFIX

A line `//--- NAME OPTION...` starts a part, and gives options for mali-sim. What
precedes the first part is common to all. Each line of output is printed after
NAME, or `ok` if there is none.
"""

import re
import subprocess
import sys
from pathlib import Path


def simulate(core: str, source: str, path: str, options: list[str]) -> str:
    """Returns what mali-sim prints. It must fail if and only if it says so."""
    flags = ["-triple=mali", f"-mcpu={core}", f"-I{Path(__file__).parent}"]
    subprocess.run(
        ["llvm-mc", *flags, "-filetype=obj", "-o", path],
        input=source,
        text=True,
        check=True,
    )
    run = subprocess.run(
        ["mali-sim", path, "--core", core, *options],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    if run.returncode != int("error: " in run.stdout):
        sys.exit(f"{path}: exit status {run.returncode}\n{run.stdout}")
    return run.stdout


def main() -> None:
    default_core, file, prefix = sys.argv[1:]
    parts = re.split(r"^//--- (.*)\n", Path(file).read_text(), flags=re.MULTILINE)
    for heading, source in zip(parts[1::2], parts[2::2]):
        name, *options = heading.split()
        core = default_core
        if options[:1] == ["--core"]:
            _, core, *options = options
        output = simulate(core, parts[0] + source, f"{prefix}.{name}.o", options)
        for line in output.splitlines() or ["ok"]:
            print(f"{name}: {line}")


if __name__ == "__main__":
    main()
