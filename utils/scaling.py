#!/usr/bin/env python3
"""Check that compile time and memory grow about linearly with a kernel's size.

Kernels of two sizes, ten times apart, are compiled as one block and as many.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path

from toolchain import ROOT

MAX_RATIO = 15
MAX_MEGABYTES = 1024
LIVE_VALUES = 24
STEPS_PER_BLOCK = 8


def generate(instructions: int, branches: bool) -> str:
    """Integer and float arithmetic on a pool of values, with loads and stores."""
    rng = random.Random(1)
    lines: list[str] = []

    def emit(text: str) -> str:
        lines.append(f"%v{len(lines)} = {text}")
        return f"%v{len(lines) - 1}"

    def address() -> str:
        offset = 4 * rng.randrange(4096)
        return "ptr addrspace(1) " + emit(
            f"getelementptr i8, ptr addrspace(1) %p, i64 {offset}"
        )

    def step(value: str) -> str:
        other, kind = rng.choice(pool), rng.random()
        if kind < 0.05:
            lines.append(f"store i32 {value}, {address()}")
        elif kind < 0.15:
            other = emit(f"load i32, {address()}")
        elif kind < 0.4:
            left, right = (emit(f"bitcast i32 {x} to float") for x in (value, other))
            result = emit(f"{rng.choice(['fadd', 'fmul'])} float {left}, {right}")
            return emit(f"bitcast float {result} to i32")
        return emit(f"{rng.choice(['add', 'sub', 'xor', 'mul'])} i32 {value}, {other}")

    pool = [emit(f"load i32, {address()}") for _ in range(LIVE_VALUES)]
    block = "entry"
    while len(lines) < instructions:
        index, side = rng.randrange(LIVE_VALUES), f"b{len(lines)}"
        value = pool[index]
        if branches:
            test = emit(f"icmp slt i32 {value}, {rng.choice(pool)}")
            lines += [f"br i1 {test}, label %{side}, label %{side}.end", f"{side}:"]
        for _ in range(STEPS_PER_BLOCK):
            value = step(value)
        if branches:
            lines += [f"br label %{side}.end", f"{side}.end:"]
            value = emit(f"phi i32 [{value}, %{side}], [{pool[index]}, %{block}]")
            block = f"{side}.end"
        pool[index] = value
    for value in pool:
        lines.append(f"store volatile i32 {value}, {address()}")
    return "\n".join(
        [
            "declare i32 @llvm.mali.global.id(i32)",
            "define spir_kernel void @main(ptr addrspace(1) %data) {\nentry:",
            "%id = call i32 @llvm.mali.global.id(i32 0)",
            "%p = getelementptr [4096 x i32], ptr addrspace(1) %data, i32 %id",
            *lines,
            "ret void\n}\n",
        ]
    )


def measure(build: Path, core: str, module: str) -> tuple[float, float]:
    """llc's CPU time in seconds and its peak memory in megabytes."""
    with tempfile.NamedTemporaryFile("w", suffix=".ll") as source:
        source.write(module)
        source.flush()
        flags = ["-march=mali", f"-mcpu={core}", "-filetype=obj", "-o", os.devnull]
        process = subprocess.Popen([build / "bin" / "llc", *flags, source.name])
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit("scaling.py: error: llc failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--build", type=Path, default=ROOT / "build", help="the build folder")
    add("--core", action="append", help="repeatable (default: mali-g57, mali-g52)")
    add("--size", type=int, default=5000, help="instructions in the smaller kernel")
    args = parser.parse_args()
    if not (args.build / "bin" / "llc").exists():
        parser.error(f"{args.build} is not a build folder")

    passed = True
    for core, branches in product(args.core or ["mali-g57", "mali-g52"], (False, True)):
        small, _ = measure(args.build, core, generate(args.size, branches))
        large, memory = measure(args.build, core, generate(10 * args.size, branches))
        print(
            f"{core}, {'many blocks' if branches else 'one block'}: {small:.2f} s and"
            f" {large:.2f} s, {large / small:.1f} times; {memory:.0f} MB",
            flush=True,
        )
        passed &= large <= MAX_RATIO * small and memory < MAX_MEGABYTES
    return int(not passed)


if __name__ == "__main__":
    sys.exit(main())
