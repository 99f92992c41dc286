#!/usr/bin/env python3
"""Draw a lit, textured knot through compiled vertex and fragment shaders.

The mesh and the texture are generated here. A Valhall and a Bifrost core each
draw the picture, and the two must agree. Needs malic and mali-sim on the PATH.
"""

from __future__ import annotations

import argparse
import math
import struct
import subprocess
import sys
import zlib
from itertools import accumulate, pairwise
from pathlib import Path

HERE = Path(__file__).resolve().parent
CORES = ("mali-g57", "mali-g52")
BACKGROUND = (0.09, 0.11, 0.15, 1.0)
EYE = (0.0, 0.0, 10.5, 1.0)

Vector = tuple[float, ...]


def mix(a: Vector, s: float, b: Vector, t: float) -> Vector:
    return tuple(s * x + t * y for x, y in zip(a, b))


def unit(a: Vector) -> Vector:
    return tuple(x / math.hypot(*a) for x in a)


def cross(a: Vector, b: Vector) -> Vector:
    return tuple(a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3))


def knot(t: float) -> Vector:
    radius = 2 + 0.85 * math.cos(3 * t)
    return radius * math.cos(2 * t), radius * math.sin(2 * t), math.sin(3 * t)


def make_mesh(rings: int, sides: int) -> str:
    """A tube around a trefoil, as a Wavefront OBJ file."""
    lines = []
    angles = [2 * math.pi * ring / rings for ring in range(rings + 1)]
    steps = (math.dist(knot(a), knot(b)) for a, b in pairwise(angles))
    lengths = [0.0, *accumulate(steps)]
    for t, length in zip(angles, lengths):
        tangent = mix(knot(t + 1e-4), 1, knot(t), -1)
        across = unit(cross(tangent, (0, 0, 1)))
        up = unit(cross(across, tangent))
        for side in range(sides + 1):
            angle = 2 * math.pi * side / sides
            normal = mix(across, math.cos(angle), up, math.sin(angle))
            lines.append("v %.5f %.5f %.5f" % mix(knot(t), 1, normal, 0.6))
            lines.append("vn %.5f %.5f %.5f" % normal)
            lines.append(f"vt {17 * length / lengths[-1]:.5f} {2 * side / sides:.5f}")
    for ring in range(rings):
        for side in range(sides):
            first = ring * (sides + 1) + side + 1
            corners = (first, first + sides + 1, first + sides + 2, first + 1)
            lines.append("f " + " ".join(f"{n}/{n}/{n}" for n in corners))
    return "\n".join(lines) + "\n"


def make_texture(size: int = 128) -> bytes:
    """Glazed tiles between dull joints, as a PNG file."""
    glazes = [(232, 140, 48), (36, 150, 168), (238, 230, 212), (28, 104, 140)]
    tile = size // 4
    rows = bytearray()
    for y in range(size):
        rows.append(0)
        for x in range(size):
            is_joint = min(x % tile, y % tile) < tile // 10
            glaze = glazes[(x // tile + y // tile) % 4]
            rows.extend((52, 46, 44, 0) if is_joint else (*glaze, 255))

    def chunk(body: bytes) -> bytes:
        checksum = struct.pack(">I", zlib.crc32(body))
        return struct.pack(">I", len(body) - 4) + body + checksum

    header = struct.pack(">IIBBBBB", size, size, 8, 6, 0, 0, 0)
    parts = (b"IHDR" + header, b"IDAT" + zlib.compress(rows), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, parts))


def make_camera(aspect: float) -> Vector:
    """The Camera block: two matrices by columns, and the eye."""
    c, s = math.cos(-0.3), math.sin(-0.3)
    model = (0, c, s, 0, -1, 0, 0, 0, 0, -s, c, 0, 0, -0.1, 0, 1)
    zoom, near, far = 2.9, 1.0, 30.0
    k = far / (near - far)
    scales = (zoom / aspect, 0, 0, 0, 0, -zoom, 0, 0)
    return model + scales + (0, 0, k, -1, 0, 0, k * (near - EYE[2]), EYE[2]) + EYE


def floats(values: Vector) -> str:
    return "f32:" + ",".join(f"{value:.6f}" for value in values)


def draw(core: str, width: int, height: int, output: Path) -> bytes:
    objects = [output / f"lit.{stage}.{core}.o" for stage in ("vert", "frag")]
    for stage, code in zip(("vert", "frag"), objects):
        source = HERE / f"lit.{stage}"
        subprocess.run(["malic", "--core", core, "-o", code, source], check=True)
    light = (*unit((-0.5, 0.7, 0.6)), 0, 1, 0.95, 0.85, 0, 0.12, 0.15, 0.22, 0)
    pixels = output / f"knot.{core}.rgba"
    options = [
        f"--mesh={output / 'knot.obj'}",
        f"--size={width},{height}",
        "--samples=4",
        f"--bind=0={floats(make_camera(width / height))}",
        f"--bind=1=2d,rgba8@{output / 'tiles.png'}",
        "--bind=1=sampler:linear,mip=linear",
        f"--push={floats(light)}",
        "--target=0=rgba8",
        f"--clear=0={floats(BACKGROUND)}",
        f"--png=target0={output / f'knot.{core}.png'}",
        f"--save=target0={pixels}",
    ]
    subprocess.run(["mali-sim", *objects, *options], check=True)
    return pixels.read_bytes()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("--width", type=int, default=480)
    options = parser.parse_args()
    width, height = options.width, options.width * 3 // 4
    options.output.mkdir(parents=True, exist_ok=True)
    sides = max(width // 20, 6)
    (options.output / "knot.obj").write_text(make_mesh(8 * sides, sides))
    (options.output / "tiles.png").write_bytes(make_texture())
    try:
        first, second = (draw(core, width, height, options.output) for core in CORES)
    except (OSError, subprocess.CalledProcessError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1

    samples = range(0, len(first), 4)
    drawn = sum(first[i : i + 4] != first[:4] for i in samples) / len(samples)
    # The cores may round a vertex differently, which moves a few edges.
    differing = sum(abs(a - b) > 2 for a, b in zip(first, second)) / len(first)
    if not 0.2 < drawn < 0.6 or differing > 0.001:
        print(f"error: {drawn:.0%} is drawn, {differing:.1%} differs", file=sys.stderr)
        return 1
    print(f"knot: {' and '.join(CORES)} draw the same {width}x{height} picture")
    return 0


if __name__ == "__main__":
    sys.exit(main())
