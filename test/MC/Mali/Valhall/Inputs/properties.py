"""Two properties of the whole instruction set.

covered REFERENCE TEST...: each mnemonic of the reference is in some test.
mutated SEED TEST...: flip bits in the tests' words. What still decodes must print
as text that either is refused or gives a word with the same text.
"""

import random
import re
import subprocess
import sys
from pathlib import Path

LLVM_MC = ["llvm-mc", "-triple=mali", "-mcpu=mali-g610"]
PAGE_BITS = 3 << 57


def run(text: str, option: str) -> subprocess.CompletedProcess[str]:
    command = [*LLVM_MC, option]
    result = subprocess.run(command, input=text, capture_output=True, text=True)
    if result.returncode not in (0, 1):
        sys.exit(result.stderr)
    return result


def read_words(text: str) -> list[int]:
    lists = re.findall(r"\[((?:0x\w\w,?){8})\]", text)
    return [
        int.from_bytes(bytes(int(x, 16) for x in each.split(",")), "little")
        for each in lists
    ]


def drop_reported(items: list[int], messages: str) -> list[int]:
    # An illegal word that has a text is printed, with a milder warning.
    refusal = r"^<stdin>:(\d+):\d+: (?:error|warning: invalid)"
    lines = {int(n) for n in re.findall(refusal, messages, re.M)}
    return [item for line, item in enumerate(items, 1) if line not in lines]


def disassemble(words: list[int]) -> tuple[list[int], str]:
    lines = (" ".join(map(hex, word.to_bytes(8, "little"))) for word in words)
    result = run("\n".join(lines) + "\n", "-disassemble")
    return drop_reported(words, result.stderr), result.stdout


def check_mutated(seed: int, tests: str) -> None:
    generator = random.Random(seed)
    words = [
        word ^ 1 << generator.randrange(64) ^ 1 << generator.randrange(64)
        for word in read_words(tests)
        for _ in range(12)
    ]
    decoded, text = disassemble(words)
    assembled = run(text, "-show-encoding")
    legal = drop_reported(decoded, assembled.stderr)
    again = read_words(assembled.stdout)
    if disassemble(again)[1] != disassemble(legal)[1]:
        sys.exit("some text changes on the way back")
    for before, after in zip(legal, again, strict=True):
        # An unused page is lost, and the table holds zero twice.
        lost = (before ^ after) & ~PAGE_BITS
        if any(byte not in (0, 21) for byte in lost.to_bytes(8, "little")):
            sys.exit(f"{before:#018x} comes back as {after:#018x}")
    if len(legal) < len(words) // 10:
        sys.exit(f"only {len(legal)} of {len(words)} words are legal")


def check_covered(reference: str, tests: str) -> None:
    mnemonics = re.findall(r"^\| `([A-Z][A-Z\d_]+(?:\.[a-z]\w*)*).*0x", reference, re.M)
    written = re.findall(r"^[A-Z][\w.]*", tests, re.M)
    # FMA_RSCALE may have its mode in its name.
    parts = [set(re.sub(r"(?<=RSCALE)\w+", "", x).split(".")) for x in written]
    for mnemonic in mnemonics:
        if not any(set(mnemonic.split(".")) <= each for each in parts):
            sys.exit(f"no test has {mnemonic}")
    print(f"{len(mnemonics)} instructions are tested")


def main() -> None:
    kind, argument, *paths = sys.argv[1:]
    tests = "".join(Path(path).read_text(encoding="utf-8") for path in paths)
    if kind == "covered":
        check_covered(Path(argument).read_text(encoding="utf-8"), tests)
    else:
        check_mutated(int(argument), tests)


if __name__ == "__main__":
    main()
