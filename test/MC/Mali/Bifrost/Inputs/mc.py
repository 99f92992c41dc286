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
