"""Runs the cases of a test file, each as a program around a few instructions.

    case: TEMPLATE CORE OPTIONS...     for the lines that follow
    code: INSTRUCTION                  repeatable; a new list after each run
    run: OPTIONS...                    prints what mali-sim prints

On Bifrost, `code: TYPE INSTRUCTION` is a clause with that one message, and
`code: TYPE FMA | ADD` a clause with that tuple.
"""

import subprocess
import sys
from pathlib import Path


def clause(line: str) -> str:
    kind, _, instructions = line.partition(" ")
    fma, _, add = instructions.rpartition("|")
    return f"ds(0) nbb {kind} ncph dwb(0, 6, 7)\n{{\n{fma or '*NOP t0'}\n{add}\n}}"


def main(test: str, scratch: str) -> None:
    common: list[str] = []
    code: list[str] = []
    template = core = previous = ""
    for line in Path(test).read_text().replace("\\\n", " ").splitlines():
        key, _, value = line.partition(": ")
        if key == "case":
            template, core, *common = value.split()
        elif key == "code":
            code = code if previous == "code" else []
            code.append(clause(value) if template.startswith("bifrost") else value)
        elif line.startswith("run:"):
            text = Path(__file__).with_name(f"{template}.s").read_text()
            text = text.replace("OPERATION", "\n".join(code))
            assemble = ["llvm-mc", "-triple=mali", f"-mcpu={core}", "-filetype=obj"]
            subprocess.run([*assemble, "-o", scratch], input=text.encode(), check=True)
            command = ["mali-sim", scratch, "--core", core, *common, *value.split()]
            subprocess.run(command, stderr=subprocess.STDOUT)
        previous = key


if __name__ == "__main__":
    main(*sys.argv[1:])
