#!/usr/bin/env python3
"""Check that compile time and memory grow about linearly, and that output repeats.

Kernels of two sizes are compiled by llc and by malic, as one block and as many. Each
is compiled several times: the least time counts, and the bytes must be the same.
"""

import argparse
import os
import random
import sys
import tempfile
from itertools import product
from pathlib import Path
from typing import NamedTuple

from toolchain import ROOT

VARIABLES = 16
BLOCK_SIZE = 24
REPEATS = 3
BUFFER = "ptr addrspace(1)"


class Kernel:
    """Arithmetic, loads and stores on a few live values, in loops and branches."""

    def __init__(self) -> None:
        self.rng = random.Random(1)
        self.lines: list[str] = []
        self.block = "entry"
        self.values = [self.load(f"{n}") for n in range(VARIABLES)]

    def emit(self, text: str) -> str:
        name = f"%v{len(self.lines)}"
        self.lines.append(f"  {name} = {text}")
        return name

    def load(self, index: str, table: str = "%in") -> str:
        address = self.emit(f"getelementptr i32, {BUFFER} {table}, i32 {index}")
        return self.emit(f"load i32, {BUFFER} {address}")

    def load_pair(self, index: str) -> str:
        """Neighbours, which are merged."""
        row = self.emit(f"getelementptr i32, {BUFFER} %in, i32 {index}")
        return self.emit(f"sub i32 {self.load('0', row)}, {self.load('1', row)}")

    def store(self, value: str) -> None:
        address = self.emit(f"getelementptr i32, {BUFFER} %out, i32 {len(self.lines)}")
        self.lines.append(f"  store i32 {value}, {BUFFER} {address}")

    def compute(self, count: int) -> None:
        end = len(self.lines) + count
        while len(self.lines) < end:
            slot, *others = self.rng.sample(range(VARIABLES), 3)
            a, b, c = (self.values[n] for n in (slot, *others))
            kind = self.rng.random()
            if kind < 0.04:
                self.store(a)
            elif kind < 0.07:
                b = self.load_pair(self.emit(f"and i32 {b}, 255"))
            elif kind < 0.1:
                b = self.load(self.emit(f"lshr i32 {b}, 24"))
            elif kind < 0.2:
                less = self.emit(f"icmp slt i32 {a}, {b}")
                b = self.emit(f"select i1 {less}, i32 {c}, i32 {b}")
            elif kind < 0.4:
                x, y = (self.emit(f"bitcast i32 {v} to float") for v in (b, c))
                product = self.emit(f"fmul float {x}, {y}")
                b = self.emit(f"bitcast float {product} to i32")
            elif kind < 0.5:
                b = self.emit(f"xor i32 {b}, {self.rng.getrandbits(31)}")
            opcode = self.rng.choice(["add", "sub", "mul", "xor"])
            self.values[slot] = self.emit(f"{opcode} i32 {a}, {b}")

    def choose(self, first: str, second: str) -> None:
        test = self.emit("icmp ult i32 {}, {}".format(*self.rng.sample(self.values, 2)))
        self.lines.append(f"  br i1 {test}, label %{first}, label %{second}")

    def branch(self) -> None:
        """A block that may be skipped."""
        body, join = f"then{len(self.lines)}", f"join{len(self.lines)}"
        self.choose(body, join)
        self.lines.append(f"{body}:")
        before = list(self.values)
        self.compute(BLOCK_SIZE)
        self.store(self.values[0])
        self.lines += [f"  br label %{join}", f"{join}:"]
        self.values = [
            self.emit(f"phi i32 [{old}, %{self.block}], [{new}, %{body}]")
            if old != new
            else old
            for old, new in zip(before, self.values)
        ]
        self.block = join

    def loop(self) -> None:
        """A block that repeats, and carries one value round."""
        body, done = f"loop{len(self.lines)}", f"done{len(self.lines)}"
        self.lines += [f"  br label %{body}", f"{body}:"]
        phi = len(self.lines)
        self.values[0] = self.emit(f"phi i32 [{self.values[0]}, %{self.block}]")
        self.compute(BLOCK_SIZE)
        self.lines[phi] += f", [{self.emit(f'add i32 {self.values[0]}, 1')}, %{body}]"
        self.choose(body, done)
        self.lines.append(f"{done}:")
        self.block = done

    def write(self, size: int, has_branches: bool) -> str:
        while len(self.lines) < size:
            if has_branches:
                self.rng.choice([self.branch, self.branch, self.loop])()
            self.compute(BLOCK_SIZE // 4)
        for value in self.values:
            self.store(value)
        heading = f"define spir_kernel void @k({BUFFER} %in, {BUFFER} %out) {{\nentry:"
        return "\n".join([heading, *self.lines, "  ret void", "}", ""])


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    code: bytes


def measure(tool: Path, source: Path, core: str, level: str) -> Cost:
    code = source.with_suffix(".o")
    flags = [f"--core={core}"]
    if tool.name == "llc":
        flags = ["-march=mali", f"-mcpu={core}", "-filetype=obj"]
    command = [str(tool), *flags, f"-O{level}", str(source), "-o", str(code)]
    _, status, usage = os.wait4(os.spawnv(os.P_NOWAIT, tool, command), 0)
    if status:
        sys.exit(f"scaling.py: error: {tool} failed on {source.name} for {core}")
    seconds = usage.ru_utime + usage.ru_stime
    return Cost(seconds, usage.ru_maxrss / 1024, code.read_bytes())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--build", type=Path, default=ROOT / "build", help="the build folder")
    add("--core", action="append", help="repeatable (default: mali-g57, mali-g52)")
    add("-O", dest="level", choices="0123", default="2")
    add("--size", type=int, default=5000, help="the larger has ten times as many")
    add("--limit", type=float, default=15, help="the greatest ratio of times")
    add("--keep", type=Path, metavar="DIR", help="leave the kernels here")
    args = parser.parse_args()

    failed = False
    with tempfile.TemporaryDirectory() as scratch:
        folder = args.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for shape in ("one", "many"):
            sizes = (args.size, 10 * args.size)
            sources = [folder / f"{shape}-{size}.ll" for size in sizes]
            for source, size in zip(sources, sizes):
                source.write_text(Kernel().write(size, shape == "many"))
            cores = args.core or ["mali-g57", "mali-g52"]
            for name, core in product(("llc", "malic"), cores):
                tool = args.build / "bin" / name
                runs = [
                    [measure(tool, source, core, args.level) for _ in range(REPEATS)]
                    for source in sources
                ]
                small, large = min(runs[0]), min(runs[1])
                varies = any(len({cost.code for cost in costs}) > 1 for costs in runs)
                ratio = large.seconds / small.seconds
                faults = [
                    *["too slow"] * (ratio > args.limit),
                    *["too large"] * (large.megabytes >= 1024),
                    *["not repeatable"] * varies,
                ]
                print(
                    f"{name}, {core}, {shape}:"
                    f" {small.seconds:.2f} s and {large.seconds:.2f} s,"
                    f" {ratio:.1f} times, {large.megabytes:.0f} MB:",
                    ", ".join(faults) or "ok",
                    flush=True,
                )
                failed |= bool(faults)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
