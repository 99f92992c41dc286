#!/usr/bin/env python3
"""Compile, run and check two kernels, and draw a model, on both instruction sets."""

from __future__ import annotations

import argparse
import os
import random
import shlex
import subprocess
import sys
from array import array
from collections.abc import Sequence
from pathlib import Path

EXAMPLES = Path(os.path.relpath(Path(__file__).parent))
CORES = ("mali-g57", "mali-g52")


class DemoError(Exception):
    """A result differs from the host's."""


def run(*command: str | Path) -> None:
    print("$", shlex.join(map(str, command)), flush=True)
    subprocess.run(command, check=True)


def compile_kernel(name: str, core: str, output: Path) -> Path:
    source = EXAMPLES / "kernels" / f"{name}.cl"
    bitcode, kernel = output / f"{name}.bc", output / f"{name}.{core}.o"
    run("clang-22", *"-target spir64 -O2 -c -emit-llvm".split(), source, "-o", bitcode)
    flags = f"-march=mali -mcpu={core} -O2 -filetype=obj"
    run("llc", *flags.split(), bitcode, "-o", kernel)
    return kernel


def simulate(kernel: Path, size: str, values: Sequence[str], *more: str) -> bytes:
    """Runs the kernel and returns what its first argument then holds."""
    result = kernel.with_suffix(".bin")
    arguments = [word for value in values for word in ("--arg", value)]
    saving = ["--save", f"arg0={result}", *more]
    run("mali-sim", kernel, "--global", size, *arguments, *saving)
    return result.read_bytes()


def compare(what: str, got: Sequence[float], expected: Sequence[float]) -> None:
    wrong = sum(a != b for a, b in zip(got, expected, strict=True))
    if wrong:
        raise DemoError(f"{wrong} of {len(expected)} {what} differ from the host's")
    print(f"All {len(expected)} {what} equal the host's.\n")


def matmul(output: Path) -> None:
    # Small integers keep the sums exact, whatever is fused.
    n, numbers = 32, random.Random(1)
    a, b = ([numbers.randint(-9, 9) for _ in range(n * n)] for _ in "ab")
    expected = [
        sum(a[row * n + k] * b[k * n + column] for k in range(n))
        for row in range(n)
        for column in range(n)
    ]
    (output / "a.bin").write_bytes(array("f", a))
    (output / "b.bin").write_bytes(array("f", b))
    values = [f"f32[{n * n}]", f"f32@{output}/a.bin", f"f32@{output}/b.bin", f"u32:{n}"]
    for core in CORES:
        product = simulate(compile_kernel("matmul", core, output), f"{n},{n}", values)
        compare("elements", array("f", product), expected)


def host_pixel(cx: float, cy: float, limit: int) -> int:
    def f32(value: float) -> float:
        return array("f", [value])[0]

    x = y = 0.0
    for n in range(limit):
        xx, yy = f32(x * x), f32(y * y)
        if f32(xx + yy) > 4:
            red = min(n * 8, 255)
            return 0xFF000000 | (96 - (red >> 2)) << 16 | (red * red >> 8) << 8 | red
        x, y = f32(f32(xx - yy) + cx), f32(f32(2 * x * y) + cy)
    return 0xFF000000


def mandelbrot(output: Path) -> None:
    width, height, left, top, step, limit = 208, 160, -2.25, -1.25, 1 / 64, 48
    expected = [
        host_pixel(left + step * column, top + step * row, limit)
        for row in range(height)
        for column in range(width)
    ]
    values = [f"u32[{width * height}]", f"f32:{left}", f"f32:{top}", f"f32:{step}"]
    values.append(f"u32:{limit}")
    for core in CORES:
        kernel = compile_kernel("mandelbrot", core, output)
        picture = f"arg0={kernel.with_suffix('.png')}"
        image = simulate(kernel, f"{width},{height}", values, "--png", picture)
        compare("pixels", array("I", image), expected)


def draw(output: Path, width: int) -> None:
    script = EXAMPLES / "draw" / "draw.py"
    run("python3", script, "--output", output, "--width", str(width))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, help="the folder of our tools")
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("--width", type=int, default=480, help="of the drawing")
    arguments = parser.parse_args()
    if arguments.bin:
        os.environ["PATH"] = f"{arguments.bin}{os.pathsep}{os.environ['PATH']}"
    arguments.output.mkdir(parents=True, exist_ok=True)
    try:
        matmul(arguments.output)
        mandelbrot(arguments.output)
        draw(arguments.output, arguments.width)
    except (DemoError, OSError, subprocess.CalledProcessError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    print(f"The objects and pictures are in {arguments.output}.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
