"""Checks that each instruction of a list has its word, and is printed as written.

Usage: check-words.py CORE FILE
"""

import sys

from mc import assemble, disassemble, extract_words, wrap


def main() -> None:
    core, path = sys.argv[1:]
    with open(path, encoding="utf-8") as file:
        cases = [line.strip().split(None, 1) for line in file if line.startswith("0x")]
    texts = [text for _, text in cases]
    code = assemble(core, "".join(map(wrap, texts)))
    clauses = disassemble(core, code).split("\n\n")
    for (wanted, text), word, clause in zip(cases, extract_words(texts, code), clauses):
        if word != int(wanted, 16) or f"    {text}\n" not in clause:
            sys.exit(f"{wanted} {text}\nis {word:#x}, and comes back as\n{clause}")
    print(f"{len(cases)} words agree")


if __name__ == "__main__":
    main()
