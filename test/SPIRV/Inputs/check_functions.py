"""Check GLSL's float functions against Python's, on seeded inputs.

Usage: check_functions.py SCRATCH.comp CORE...
"""

import math
import random
import struct
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from shader_tools import floats, run

Vector = list[float]
THREADS = 16


class Case(NamedTuple):
    """A float expression of the vec3s a, b and c, which lie in [-1, 1]."""

    glsl: str
    reference: Callable[[Vector, Vector, Vector], float]
    # Relative to the result, or to 1 if that is more.
    tolerance: float = 2e-6


def dot(a: Vector, b: Vector) -> float:
    return sum(x * y for x, y in zip(a, b))


def cross(a: Vector, b: Vector) -> Vector:
    return [a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3)]


def smoothstep(low: float, high: float, x: float) -> float:
    t = min(max((x - low) / (high - low), 0), 1)
    return t * t * (3 - 2 * t)


def refract(incident: Vector, normal: Vector, eta: float) -> float:
    d = dot(normal, incident)
    k = 1 - eta * eta * (1 - d * d)
    return 0 if k < 0 else eta * incident[1] - (eta * d + math.sqrt(k)) * normal[1]


def power(exponent: float) -> Case:
    return Case(
        f"pow(a.x + 1.5, {exponent!r})",
        lambda a, b, c: math.pow(a[0] + 1.5, exponent),
        2e-5,
    )


def unary(name: str, function: Callable[[float], float], tolerance: float) -> Case:
    return Case(f"{name}(a.x)", lambda a, b, c: function(a[0]), tolerance)


def inverse(matrix: str, order: int) -> list[Case]:
    """Each element of a matrix times its inverse."""

    def element(column: int, row: int) -> Case:
        glsl = f"({matrix} * inverse({matrix}))[{column}][{row}]"
        return Case(glsl, lambda a, b, c: float(row == column), 1e-5)

    return [element(column, row) for column in range(order) for row in range(order)]


CASES = [
    unary("sin", math.sin, 2**-11),
    unary("cos", math.cos, 2**-11),
    unary("tan", math.tan, 2**-10),
    unary("asin", math.asin, 2**-11),
    unary("acos", math.acos, 2**-11),
    unary("atan", math.atan, 2**-11),
    unary("sinh", math.sinh, 2e-6),
    unary("cosh", math.cosh, 2e-6),
    unary("tanh", math.tanh, 2e-6),
    unary("asinh", math.asinh, 2e-6),
    unary("atanh", math.atanh, 2e-6),
    unary("exp", math.exp, 2e-6),
    unary("radians", math.radians, 2e-7),
    unary("degrees", math.degrees, 2e-7),
    unary("sign", lambda x: math.copysign(1, x), 0),
    unary("fract", lambda x: x - math.floor(x), 2e-7),
    *map(power, [0.0, 1.0, 2.0, 5.0, 0.5, -0.5, 1.5, -2.0, 2.2, 23.0, 32.0]),
    Case("acosh(a.x + 2.5)", lambda a, b, c: math.acosh(a[0] + 2.5)),
    Case("atan(a.x, a.y)", lambda a, b, c: math.atan2(a[0], a[1]), 2**-11),
    Case("log(a.x + 1.5)", lambda a, b, c: math.log(a[0] + 1.5)),
    Case("pow(3.0, a.x)", lambda a, b, c: math.pow(3, a[0])),
    Case("pow(a.x + 1.5, b.x)", lambda a, b, c: math.pow(a[0] + 1.5, b[0])),
    Case("inversesqrt(a.x + 1.5)", lambda a, b, c: 1 / math.sqrt(a[0] + 1.5)),
    Case("mod(a.x * 8.0, b.x + 2.0)", lambda a, b, c: a[0] * 8 % (b[0] + 2)),
    Case("mix(a.x, b.x, c.x)", lambda a, b, c: a[0] + (b[0] - a[0]) * c[0]),
    Case("mix(a.x, b.x, 0.25)", lambda a, b, c: a[0] * 0.75 + b[0] * 0.25),
    Case("mix(2.0, 5.0, c.x)", lambda a, b, c: 2 + 3 * c[0]),
    Case("mix(a.x, b.x, step(c.x, c.y))", lambda a, b, c: (a, b)[c[1] >= c[0]][0]),
    Case("smoothstep(-0.5, 0.75, a.x)", lambda a, b, c: smoothstep(-0.5, 0.75, a[0])),
    Case(
        "smoothstep(b.x - 1.0, c.x + 1.5, a.x)",
        lambda a, b, c: smoothstep(b[0] - 1, c[0] + 1.5, a[0]),
    ),
    Case("ldexp(a.x, int(b.x * 9.0))", lambda a, b, c: math.ldexp(a[0], int(b[0] * 9))),
    Case("length(a)", lambda a, b, c: math.hypot(*a)),
    Case("float(length(a) < 0.9)", lambda a, b, c: math.hypot(*a) < 0.9),
    Case("distance(a, b)", lambda a, b, c: math.dist(a, b)),
    Case("normalize(a).z", lambda a, b, c: a[2] / math.hypot(*a)),
    Case("dot(cross(a, b), c)", lambda a, b, c: dot(cross(a, b), c)),
    Case("reflect(a, b).y", lambda a, b, c: a[1] - 2 * dot(a, b) * b[1]),
    Case("refract(a, b, 1.25).y", lambda a, b, c: refract(a, b, 1.25), 2e-5),
    Case("faceforward(a, b, c).z", lambda a, b, c: a[2] if dot(b, c) < 0 else -a[2]),
    Case("determinant(mat3(a, b, c))", lambda a, b, c: dot(cross(a, b), c)),
    Case(
        "determinant(mat4(a, 0, b, 0, c, 0, b.zxy, 2))",
        lambda a, b, c: 2 * dot(cross(a, b), c),
    ),
    Case("(a * mat2x3(b, c)).y", lambda a, b, c: dot(a, c)),
    Case("(mat2x3(b, c) * a.xy).z", lambda a, b, c: b[2] * a[0] + c[2] * a[1]),
    Case("transpose(mat2x3(b, c))[2][1]", lambda a, b, c: c[2]),
    Case("outerProduct(a, b.xy)[1][2]", lambda a, b, c: a[2] * b[1]),
    *inverse("(mat2(a, b.x) + mat2(4))", 2),
    *inverse("(mat3(a, b, c) + mat3(4))", 3),
    *inverse("(mat4(a, b.y, b, c.z, c, a.x, a * b, c.x) + mat4(5))", 4),
]

SHADER = """#version 450
layout(local_size_x = {threads}) in;
layout(binding = 0) readonly buffer In {{ float inputs[][9]; }};
layout(binding = 1) buffer Out {{ float outputs[][{count}]; }};
void main() {{
  uint i = gl_LocalInvocationID.x;
  vec3 a = vec3(inputs[i][0], inputs[i][1], inputs[i][2]);
  vec3 b = vec3(inputs[i][3], inputs[i][4], inputs[i][5]);
  vec3 c = vec3(inputs[i][6], inputs[i][7], inputs[i][8]);
{body}
}}
"""


def main() -> int:
    source = Path(sys.argv[1])
    body = "\n".join(f"  outputs[i][{n}] = {c.glsl};" for n, c in enumerate(CASES))
    source.write_text(SHADER.format(threads=THREADS, count=len(CASES), body=body))
    generator = random.Random(1)
    inputs = [
        struct.unpack("f", struct.pack("f", generator.uniform(-0.95, 0.95)))[0]
        for _ in range(9 * THREADS)
    ]
    arguments = ["--bind", "0=" + floats(inputs)]
    arguments += ["--bind", f"1=f32[{THREADS * len(CASES)}]"]
    failures = 0
    for core in sys.argv[2:]:
        results = run(source, core, arguments)["binding1"]
        assert len(results) == THREADS * len(CASES)
        for position, got in enumerate(results):
            thread, number = divmod(position, len(CASES))
            own, case = inputs[9 * thread :], CASES[number]
            want = case.reference(own[0:3], own[3:6], own[6:9])
            if not abs(got - want) <= case.tolerance * max(1, abs(want)):
                print(f"{core}: {case.glsl} is {got}, not {want}, for {own[:9]}")
                failures += 1
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
