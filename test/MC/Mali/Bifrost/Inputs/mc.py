"""Runs llvm-mc on Bifrost code."""

import subprocess
import sys

QUADWORD = 16


def run(command: list[str], data: bytes) -> bytes:
    result = subprocess.run(command, input=data, capture_output=True)
    if result.returncode or result.stderr:
        sys.exit(result.stderr.decode()[:4000])
    return result.stdout


def disassemble(core: str, code: bytes) -> str:
    command = ["llvm-mc", "-triple=mali", f"-mcpu={core}", "-disassemble"]
    return run(command, " ".join(map(hex, code)).encode()).decode()


def assemble(core: str, text: str) -> bytes:
    command = ["llvm-mc", "-triple=mali", f"-mcpu={core}", "-filetype=obj"]
    extract = ["llvm-objcopy", "-O", "binary", "-j", ".text", "-", "-"]
    return run(extract, run(command, text.encode()))


def wrap(instruction: str) -> str:
    """A clause of one tuple, with a NOP on the other unit."""
    is_fma = instruction[0] == "*"
    pair = (instruction, "+NOP t1") if is_fma else ("*NOP t0", instruction)
    return "ds(0) eos unchecked\n{\n%s\n%s\n}\n" % pair


def extract_words(instructions: list[str], code: bytes) -> list[int]:
    """The word of each instruction, from the clauses that wrap() gave them."""
    words = []
    for index, instruction in enumerate(instructions):
        bits = int.from_bytes(code[index * QUADWORD :][:QUADWORD], "little")
        tuple_bits = (bits >> 8) % 2**75 | (bits & 7) << 75
        is_fma = instruction[0] == "*"
        words.append((tuple_bits >> 35) % 2**23 if is_fma else tuple_bits >> 58)
    return words
