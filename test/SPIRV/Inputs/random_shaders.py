"""Run random fragment shaders of mixed precision, and compare with Python.

Every variable holds a small integer, so that each operation is exact in half.
No rearranging, fusing or narrowing may then change a result.

Usage: random_shaders.py SCRATCH.frag FIRST_SEED COUNT CORE...
"""

import math
import random
import sys
from collections.abc import Callable
from pathlib import Path

from shader_tools import floats, run

Vector = list[float]
State = dict[str, Vector]
Expression = tuple[str, Callable[[State], Vector]]
Statement = tuple[str, Callable[[State], None]]

INPUTS = ["in0", "in1", "in2"]
VARIABLES = ["v0", "v1", "v2", "v3"]
WIDTH, HEIGHT = 4, 2
BOUND = 4

OPERATIONS: list[tuple[str, Callable[[float, float], float]]] = [
    *[("({0} + {1})", lambda x, y: x + y)] * 3,
    *[("({0} - {1})", lambda x, y: x - y)] * 2,
    *[("({0} * {1})", lambda x, y: x * y)] * 4,
    ("min({0}, {1})", min),
    ("max({0}, {1})", max),
    ("step({0}, {1})", lambda x, y: float(y >= x)),
    ("(abs({0}) - {1})", lambda x, y: abs(x) - y),
    ("(-{0} * {1})", lambda x, y: -x * y),
    ("((1.0 - {0}) * {1})", lambda x, y: (1 - x) * y),
    ("(({0} + 1.0) * 2.0 - {1})", lambda x, y: (x + 1) * 2 - y),
    ("(floor({0} / 2.0) + {1})", lambda x, y: math.floor(x / 2) + y),
    ("(clamp({0}, 0.0, 1.0) * {1})", lambda x, y: min(max(x, 0), 1) * y),
    ("mix({0}, {1}, step({0} * 2.0, {1}))", lambda x, y: y if y >= 2 * x else x),
]


def type_name(size: int) -> str:
    return "float" if size == 1 else f"vec{size}"


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.loops = 0

    def numbers(self, count: int, bound: int) -> Vector:
        return [float(self.random.randint(-bound, bound)) for _ in range(count)]

    def precision(self) -> str:
        return "highp" if self.random.random() < 0.15 else "mediump"

    def swizzle(self, size: int) -> tuple[str, list[int]]:
        lanes = list(range(4))
        if self.random.random() < 0.3:
            self.random.shuffle(lanes)
        return "".join("xyzw"[lane] for lane in lanes[:size]), lanes[:size]

    def leaf(self, size: int) -> Expression:
        if size > 1 and self.random.random() < 0.2:
            text, scalar = self.leaf(1)
            return f"{type_name(size)}({text})", lambda state: scalar(state) * size
        if self.random.random() < 0.2:
            constant = self.numbers(size, 3)
            text = ", ".join(map(repr, constant))
            return f"{type_name(size)}({text})", lambda state: constant
        name = self.random.choice(INPUTS + VARIABLES * 2 + ["u"])
        text, lanes = self.swizzle(size)
        return f"{name}.{text}", lambda state: [state[name][lane] for lane in lanes]

    def expression(self, size: int, depth: int) -> Expression:
        if depth == 0:
            return self.leaf(size)
        left_text, left = self.expression(size, depth - 1)
        right_text, right = self.expression(size, self.random.randrange(depth))
        if self.random.random() < 0.1:
            return f"{type_name(size)}(dot({left_text}, {right_text}))", lambda s: (
                [sum(x * y for x, y in zip(left(s), right(s)))] * size
            )
        form, operation = self.random.choice(OPERATIONS)
        return form.format(left_text, right_text), lambda state: [
            operation(x, y) for x, y in zip(left(state), right(state))
        ]

    def assignment(self) -> Statement:
        name, size = self.random.choice(VARIABLES), self.random.randint(1, 4)
        target, lanes = self.swizzle(size)
        text, value = self.expression(size, 2)

        def execute(state: State) -> None:
            for lane, number in zip(lanes, value(state)):
                state[name][lane] = min(max(number, -BOUND), BOUND)

        return f"{name}.{target} = clamp({text}, -{BOUND}.0, {BOUND}.0);", execute

    def statement(self, depth: int) -> Statement:
        if depth == 0 or self.random.random() < 0.75:
            return self.assignment()
        text, value = self.expression(1, 1)
        body_text, body = self.block(2, depth - 1)
        if self.random.random() < 0.6:
            other_text, other = self.block(self.random.randrange(2), depth - 1)
            return f"if ({text} < 1.0) {body_text} else {other_text}", lambda state: (
                body(state) if value(state)[0] < 1 else other(state)
            )

        def repeat(state: State) -> None:
            for _ in range(int(state["u"][0])):
                body(state)
                if value(state)[0] > 2:
                    break

        self.loops += 1
        i = f"i{self.loops}"
        head = f"for (int {i} = 0; {i} < int(u.x); ++{i})"
        return f"{head} {{\n{body_text}\nif ({text} > 2.0) break;\n}}", repeat

    def block(self, length: int, depth: int) -> Statement:
        statements = [self.statement(depth) for _ in range(length)]

        def execute(state: State) -> None:
            for _, statement in statements:
                statement(state)

        return "{\n" + "\n".join(text for text, _ in statements) + "\n}", execute

    def shader(self, body: str) -> str:
        lines = ["#version 310 es", "precision mediump float;"]
        lines.append(f"layout(binding = 0) uniform U {{ {self.precision()} vec4 u; }};")
        for n, name in enumerate(INPUTS):
            lines.append(f"layout(location = {n}) in {self.precision()} vec4 {name};")
        for n in range(len(VARIABLES)):
            lines.append(f"layout(location = {n}) out {self.precision()} vec4 out{n};")
        lines.append("void main() {")
        for n, name in enumerate(VARIABLES):
            lines.append(f"{self.precision()} vec4 {name} = {INPUTS[n % 3]};")
        lines.append(body)
        lines += [f"out{n} = {name};" for n, name in enumerate(VARIABLES)]
        return "\n".join(lines) + "\n}\n"


def check(source: Path, seed: int, core: str) -> bool:
    generator = Generator(seed)
    body, execute = generator.block(8, 2)
    source.write_text(generator.shader(body))
    uniform = [3.0, *generator.numbers(3, 3)]
    arguments = ["--size", f"{WIDTH},{HEIGHT}", "--bind", "0=" + floats(uniform)]
    planes = [[generator.numbers(4, 1) for _ in range(3)] for _ in INPUTS]
    for n, (first, across, down) in enumerate(planes):
        # At the centre of pixel (1, 0), each varying is `first`.
        corner = [f - 1.5 * x - 0.5 * y for f, x, y in zip(first, across, down)]
        for option, numbers in (("varying", corner), ("ddx", across), ("ddy", down)):
            arguments += [f"--{option}", f"{n}={floats(numbers)}"]
    results = run(source, core, arguments)

    for pixel in range(WIDTH * HEIGHT):
        y, x = divmod(pixel, WIDTH)
        state = {"u": uniform}
        for name, plane in zip(INPUTS, planes):
            state[name] = [f + (x - 1) * dx + y * dy for f, dx, dy in zip(*plane)]
        for n, name in enumerate(VARIABLES):
            state[name] = list(state[INPUTS[n % 3]])
        execute(state)
        for n, name in enumerate(VARIABLES):
            got = results[f"target{n}[{x},{y}]"]
            if got != state[name]:
                print(f"seed {seed}, {core}: {name} is {got}, not {state[name]}")
                return False
    return True


def main() -> int:
    source, first, count = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
    seeds = range(first, first + count)
    passed = [check(source, seed, core) for seed in seeds for core in sys.argv[4:]]
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(main())
