"""Checks a table of instructions against the results that it states.

Usage: check_results.py CORE FILE OBJECT [OPTION...]

A row is `INSTRUCTION | WORD... = WORD...`. The first words go to r2, r3 and so
on; the others are expected in r0 and r1, which start as 11112222. Words are in
hex, with `?` for an undefined digit. A Bifrost row has one instruction or a
tuple, and may start with words for the clause header, as in `[ftz_hsa]`.
"""

import re
import sys
from pathlib import Path

from run_cases import simulate

# Never written, so it supplies undefined bits.
UNDEFINED = "r15"


def split_word(word: str) -> tuple[int, int]:
    """The defined bits, and a mask of the others."""
    mask = "".join("f" if digit == "?" else "0" for digit in word)
    return int(word.replace("?", "0"), 16), int(mask, 16)


class Valhall:
    end = "NOP.end"

    def run(self, text: str) -> str:
        return text

    def define(self, register: str, word: str) -> str:
        bits, mask = split_word(word)
        return (
            f"IADD_IMM.i32 r14, 0x0, #{mask:#x}\n"
            f"LSHIFT_AND.i32 r14, {UNDEFINED}, 0x0.b00, r14\n"
            f"IADD_IMM.i32 {register}, r14, #{bits:#x}"
        )

    def show(self, register: str) -> str:
        return f"MOV.i32 r13, {register}"


class Bifrost:
    end = "ds(0) eos\n{\n*NOP t0\n+NOP t1\n}"

    def run(self, text: str) -> str:
        header, _, text = text.lstrip("[").rpartition("] ")
        slots = re.split(r" (?=[*+][A-Z])", text)
        if slots[0].startswith("+"):
            slots.insert(0, "*NOP t0")
        if len(slots) % 2:
            slots.append("+NOP t1")
        return "\n".join([f"ds(0) nbb {header} ncph", "{", *slots, "}"])

    def define(self, register: str, word: str) -> str:
        bits, mask = split_word(word)
        return self.run(
            f"*LSHIFT_AND.i32 t0, {UNDEFINED}, {mask:#010x}, #0 "
            f"+IADD.s32 {register}:t1, t, {bits:#010x}"
        )

    def show(self, register: str) -> str:
        return self.run(f"*MOV.i32 r13:t0, {register}")


def main() -> None:
    core, file, path, *options = sys.argv[1:]
    lines = Path(file).read_text().splitlines()
    rows = [line for line in lines if line and not line.startswith("#")]
    isa: Bifrost | Valhall = Bifrost() if rows[0][0] in "*+[" else Valhall()

    code, expected = [], []
    for row in rows:
        text, inputs, results = (part.strip() for part in re.split("[|=]", row))
        code += [isa.define(register, "11112222") for register in ("r0", "r1")]
        code += [isa.define(f"r{n}", w) for n, w in enumerate(inputs.split(), 2)]
        code.append(isa.run(text))
        for number, word in enumerate(results.split()):
            code.append(isa.show(f"r{number}"))
            expected.append((row, word.zfill(8)))

    source = "\n".join([*code, isa.end, ""])
    trace = simulate(core, source, path, ["--global", "1", "--trace", *options])
    found = re.findall(r"MOV\.i32 r13.* = (\S+)", trace)
    if len(found) != len(expected):
        sys.exit("\n".join(trace.splitlines()[-3:]))
    pairs = zip(expected, found)
    wrong = [f"{row}: got {got}" for (row, want), got in pairs if got != want]
    if wrong:
        sys.exit("\n".join(wrong))


if __name__ == "__main__":
    main()
