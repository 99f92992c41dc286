"""Tries every number of tuples with every number of constants, with and without
a branch. Prints the tag of each quadword, less the bits that carry tuples.

Usage: check-formats.py
"""

import random
import re
import sys

from mc import QUADWORD, assemble, disassemble

CORE = "mali-g52"
MAX_CONSTANTS = [2, 2, 3, 4, 5, 6, 6, 5]


def write_clause(rng: random.Random, tuples: int, constants: int, jump: bool) -> str:
    lines = []
    for index in range(tuples):
        a, b = (f"{rng.getrandbits(32):#010x}" for _ in range(2))
        if index >= constants - jump:
            a, b = f"r{rng.randrange(32, 64)}", f"u{rng.randrange(64)}.w1"
        if jump and index == tuples - 1:
            lines += ["*NOP t0", "+JUMP t1, clause_0"]
        else:
            lines += [f"*FMA.f32 t0, {a}, {b}, #0.neg", f"+MOV.i32 r{index}:t1, t"]
    return "ds(0) nbb \n{\n" + "".join(f"    {line}\n" for line in lines) + "}\n"


def name_tag(tag: int) -> str:
    if tag & 0x80:
        return f"{tag & 0xC0:02x}"
    has_tuple_bits = tag & 0x38 and tag & 0x30 != 0x30
    return f"{tag & 0xF8 if has_tuple_bits else tag:02x}"


def main() -> None:
    rng = random.Random(1)
    shapes = [
        (tuples, constants, jump)
        for tuples, limit in enumerate(MAX_CONSTANTS, 1)
        for constants in range(min(tuples, limit) + 1)
        for jump in (False, True)[: 1 + bool(constants)]
        for _ in range(8)
    ]
    written = [write_clause(rng, *shape) for shape in shapes]
    code = assemble(CORE, "clause_0:\n" + "".join(written))
    printed = disassemble(CORE, code)
    if assemble(CORE, printed) != code:
        sys.exit("the disassembly assembles to other bytes")

    found = re.findall(r"^clause_(\d+):\n(.*?}\n)", printed, re.M | re.S)
    ends = [int(start) for start, _ in found[1:]] + [len(code) // QUADWORD]
    tags = {}
    for shape, text, (start, back), end in zip(shapes, written, found, ends):
        if re.sub(r" /\*.*?\*/", "", back) != text:
            sys.exit(f"{text}comes back as\n{back}")
        quadwords = code[int(start) * QUADWORD : end * QUADWORD : QUADWORD]
        tags[shape] = " ".join(map(name_tag, quadwords))
    for (tuples, constants, jump), line in tags.items():
        if not jump:
            print(f"{tuples} tuples, {constants} constants: {line}")


if __name__ == "__main__":
    main()
