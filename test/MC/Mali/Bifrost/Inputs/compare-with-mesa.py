"""Checks that llvm-mc prints Mesa's text for Mesa's binaries, and that what it
prints assembles to the same bytes.

Usage: compare-with-mesa.py CORE FILE
"""

import gzip
import json
import re
import sys

from mc import QUADWORD, assemble, disassemble

# Lines and words that only we print, for bits that Mesa's text leaves out.
LAYOUT = re.compile(r"    (ports|fau)\(.*\n|(constants|modifiers)\(.*?\) ")


def move_labels(text: str, quadwords: int) -> str:
    return re.sub(r"clause_(\d+)", lambda m: f"clause_{int(m[1]) + quadwords}", text)


def split_clauses(text: str) -> list[str]:
    return re.findall(r"^clause_\d+:\n.*?^}\n\n", text, re.M | re.S)


def main() -> None:
    core, path = sys.argv[1:]
    with gzip.open(path, "rt", encoding="utf-8") as file:
        records = [json.loads(line) for line in file]

    # One run takes all the binaries, end to end.
    code = b""
    expected = []
    for record in records:
        text = move_labels(record["text"], len(code) // QUADWORD)
        expected += [(record["name"], clause) for clause in split_clauses(text)]
        code += bytes.fromhex(record["hex"])

    printed = disassemble(core, code)
    clauses = split_clauses(printed)
    for (name, wanted), found in zip(expected, clauses, strict=True):
        if LAYOUT.sub("", found) != wanted:
            print(f"differs: {name}\n{wanted}{found}")
    if assemble(core, printed) != code:
        sys.exit("the text assembles to other bytes")
    annotated = sum(bool(LAYOUT.search(clause)) for clause in clauses)
    print(f"{len(records)} binaries, {len(clauses)} clauses, {annotated} with a layout")


if __name__ == "__main__":
    main()
