#!/usr/bin/env python3
"""Compare malic and mali-sim with lavapipe, an independent Vulkan renderer.

Each shader runs on both with the same seeded inputs. docs/lavapipe.md states
the precision and says what the verdicts mean.
"""

from __future__ import annotations

import argparse
import math
import os
import shlex
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from conduct import Conduct, observe
from noise import add_noise
from renderers import CLEAR, Lavapipe, Outputs, Simulator, ToolError, run, unpack
from scene import RECIPES, Scene
from spirv import Module, Unsupported

ROOT = Path(__file__).resolve().parent.parent.parent
CACHE_HOME = os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")
CACHE = Path(os.environ.get("MALI_CACHE", Path(CACHE_HOME, "mali-llvm")))

# Times the larger of 1 and the value, for highp and for mediump arithmetic.
TOLERANCE = {False: 2.0**-14, True: 2.0**-7}
# One step of a narrow image format.
FORMAT_STEPS = {"rgba8": 1.0, "rgba16f": 2.0**-9}
NOISY_RUNS = 12
# Orders of warps in which a race has to show itself.
SCHEDULES = 32
NOISE_MARGIN = 4
# A value that noise moves by more than this share says nothing.
UNSTABLE = 0.1
ATTEMPTS = 3 * len(RECIPES)
# Our code hangs if a run takes more steps than both of the first two allow.
STEPS = 2_000_000
STEPS_FOR_AN_INSTRUCTION = 32
MOST_STEPS = 50_000_000

RACES = "its threads race, in the source or in our code"

AGREES = "agrees"
ALLOWED = "agrees within Vulkan's latitude"
INCOMPARABLE = "not comparable"
DIFFERS = "DIFFERS"
FAILS = "FAILS"
VERDICTS = [AGREES, ALLOWED, INCOMPARABLE, DIFFERS, FAILS]

Place = tuple[str, int]


@dataclass
class Verdict:
    kind: str
    detail: str = ""
    # The outputs hardly vary, so that agreement says little.
    weak: bool = False


class UnusableInputs(Exception):
    """These inputs tell nothing, or make the shader's behaviour undefined."""


class Chaotic(UnusableInputs):
    """Other inputs seldom help, and finding that out is slow."""


class Misbehaves(Exception):
    """Our code hangs or faults on inputs on which the source does not."""


def same(a: float, b: float) -> bool:
    return a == b or (math.isnan(a) and math.isnan(b))


class Reference:
    """What lavapipe makes of one scene."""

    def __init__(self, lavapipe: Lavapipe, scene: Scene) -> None:
        self.lavapipe = lavapipe
        self.scene = scene
        self.outputs = lavapipe.render(scene, scene.module.data)
        self.steps = {r.name(): FORMAT_STEPS.get(r.format, 0) for r in scene.resources}
        before = {r.name(): unpack(r, r.data) for r in scene.resources if r.layout}
        self.written = [
            (name, index)
            for name, values in self.outputs.items()
            for index, value in enumerate(values)
            if value != (before[name][index] if name in before else CLEAR)
        ]
        self.finite = {p for p in self.written if math.isfinite(self.at(p))}
        if not self.written or 2 * len(self.finite) < len(self.written):
            raise UnusableInputs("the shader writes few finite values")

    @cached_property
    def conduct(self) -> Conduct:
        return observe(self.lavapipe, self.scene)

    def at(self, place: Place) -> float:
        return self.outputs[place[0]][place[1]]

    def is_varied(self) -> bool:
        return len({self.at(place) for place in self.finite}) > 4

    def excess(self, place: Place, got: float, relaxed: bool) -> float:
        """By how much a value misses the plain tolerance."""
        want = self.at(place)
        if got == want or not math.isfinite(want):
            return 0
        tolerance = TOLERANCE[relaxed] * max(1, abs(want))
        if self.steps.get(place[0]) == 1:
            tolerance = 255 * TOLERANCE[relaxed]
        elif isinstance(want, int):
            tolerance = 0
        error = abs(got - want) - tolerance - self.steps.get(place[0], 0)
        return math.inf if math.isnan(error) else max(error, 0)

    def judge(self, ours: Outputs, relaxed: bool) -> Verdict:
        def got(place: Place) -> float:
            values = ours[place[0]]
            return values[place[1]] if place[1] < len(values) else math.nan

        places = [(n, i) for n, v in self.outputs.items() for i in range(len(v))]
        wrong = {p: e for p in places if (e := self.excess(p, got(p), relaxed))}
        if not wrong:
            return Verdict(AGREES)

        spread = dict.fromkeys(wrong, 0.0)
        for seed in range(NOISY_RUNS):
            code = add_noise(self.scene.module, seed, relaxed)
            noisy = self.lavapipe.render(self.scene, code)
            for place in spread:
                moved = abs(noisy[place[0]][place[1]] - self.at(place))
                spread[place] = max(
                    spread[place], math.inf if math.isnan(moved) else moved
                )
            scale = {p: 255 if self.steps.get(p[0]) == 1 else 1 for p in wrong}
            unstable = {
                p
                for p in wrong
                if spread[p] > UNSTABLE * max(scale[p], abs(self.at(p)))
            }
            left = [
                p
                for p in wrong
                if p not in unstable and wrong[p] > NOISE_MARGIN * spread[p]
            ]
            if 2 * len(self.finite - unstable) < len(self.written):
                raise Chaotic("most outputs are chaotic or undefined")
            if left:
                continue
            counts = (
                f"{len(wrong)} of {len(self.written)} values, {len(unstable)} unstable"
            )
            return Verdict(ALLOWED, counts)
        worst = max(left, key=lambda place: wrong[place])
        return Verdict(
            DIFFERS,
            f"{worst[0]}[{worst[1]}] is {got(worst):.7g}, not {self.at(worst):.7g} "
            f"({len(left)} of {len(self.written)} values)",
        )


class Comparison:
    """One module on every core."""

    def __init__(self, options: argparse.Namespace, source: Path, folder: Path) -> None:
        if source.suffix != ".spv":
            run(["glslangValidator", "-V", source, "-o", folder / "module.spv"])
            source = folder / "module.spv"
        self.options = options
        self.source = source
        self.module = Module(source.read_bytes())
        self.lavapipe = Lavapipe(CACHE / "lavapipe")
        self.simulator = Simulator(options.build / "bin", folder)
        self.references: dict[int, Reference] = {}

    def reference(self, attempt: int) -> Reference:
        if attempt not in self.references:
            scene = Scene(self.module, self.options.seed, attempt)
            self.references[attempt] = Reference(self.lavapipe, scene)
        return self.references[attempt]

    def attempts(self) -> Iterator[int]:
        """Inputs whose outputs hardly vary come after the other recipes."""
        postponed = []
        for attempt in range(len(RECIPES)):
            with suppress(UnusableInputs):
                if self.reference(attempt).is_varied():
                    yield attempt
                else:
                    postponed.append(attempt)
        yield from postponed
        yield from range(len(RECIPES), ATTEMPTS)

    def simulate(
        self, reference: Reference, code: Path, seed: int, steps: int = STEPS
    ) -> Outputs:
        try:
            return self.simulator.render(reference.scene, code, seed, steps)
        except ToolError as error:
            fault = str(error)
            if not any(f"rule {rule} " in fault for rule in ("A1", "M1", "M2", "S")):
                raise
        # Made-up sizes and indices can lead the source itself astray. Only lavapipe
        # is asked whether they do, as our code is what is on trial.
        conduct = reference.conduct
        if conduct.leaves_an_array:
            raise UnusableInputs("the source leaves an array")
        if conduct.is_endless:
            raise UnusableInputs("the source loops on and on")
        allowed = STEPS_FOR_AN_INSTRUCTION * conduct.instructions
        if "rule S " not in fault or allowed <= steps:
            raise Misbehaves(fault)
        if steps == MOST_STEPS:
            raise UnusableInputs("the source runs too long to simulate")
        return self.simulate(reference, code, seed, min(allowed, MOST_STEPS))

    def judge(self, reference: Reference, code: Path, relaxed: bool) -> Verdict:
        ours = self.simulate(reference, code, 0)
        verdict = reference.judge(ours, relaxed)
        if verdict.kind == DIFFERS and self.module.stage == "comp":
            for seed in range(1, SCHEDULES):
                again = self.simulate(reference, code, seed)
                if not all(all(map(same, ours[n], again[n])) for n in ours):
                    raise UnusableInputs(RACES)
        return verdict

    def check(self, core: str, relaxed: bool) -> Verdict:
        flags = [f"--core={core}", *shlex.split(self.options.flags)]
        flags += [] if relaxed else ["--no-relaxed-precision"]
        code = self.simulator.compile(self.source, flags)
        reasons: Counter[str] = Counter()
        for attempt in self.attempts():
            try:
                verdict = self.judge(self.reference(attempt), code, relaxed)
            except Misbehaves as fault:
                verdict = Verdict(DIFFERS, str(fault))
            except UnusableInputs as reason:
                reasons[str(reason)] += 1
                if isinstance(reason, Chaotic) and reasons[str(reason)] == 2:
                    return Verdict(INCOMPARABLE, str(reason))
                continue
            verdict.weak = not self.reference(attempt).is_varied()
            if verdict.kind == DIFFERS:
                verdict.detail += f", attempt {attempt}"
            return verdict
        # Only our code was asked about a race, so that is no excuse on its own.
        if RACES in reasons:
            return Verdict(DIFFERS, RACES)
        return Verdict(INCOMPARABLE, reasons.most_common(1)[0][0])

    def check_core(self, core: str) -> Verdict:
        """Code with mediump runs twice: strictly in 32 bits, and as it ships."""
        try:
            verdicts = [self.check(core, False)]
            matches = verdicts[0].kind in (AGREES, ALLOWED)
            if matches and self.module.uses_relaxed_precision():
                verdicts.append(self.check(core, True))
                verdicts[1].detail += " (mediump)" * bool(verdicts[1].detail)
        except ToolError as error:
            return Verdict(FAILS, str(error))
        return max(verdicts, key=lambda verdict: VERDICTS.index(verdict.kind))


def compare(options: argparse.Namespace, source: Path) -> list[Verdict]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep / source.name if options.keep else Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for stale in folder.glob("*.o"):
            stale.unlink()
        try:
            comparison = Comparison(options, source, folder)
            return [comparison.check_core(core) for core in options.core]
        except Unsupported as reason:
            return [Verdict(INCOMPARABLE, str(reason))] * len(options.core)
        except (ToolError, OSError) as error:
            return [Verdict(FAILS, str(error))] * len(options.core)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("shaders", nargs="*", type=Path, help="SPIR-V or GLSL; the corpus by default")
    add("--build", type=Path, default=ROOT / "build", help="holds bin/malic")
    add("--core", action="append", help="by default g57 and g52")
    add("--flags", default="", help="more options for malic, as in --flags='-O0'")
    add("--seed", type=int, default=0, help="for the inputs")
    add("--every", type=int, default=1, metavar="N", help="take every Nth shader")
    add("--keep", type=Path, help="leave objects and mali-sim commands in this folder")
    add("-v", "--verbose", action="store_true", help="list the shaders that agree too")
    add("-j", "--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    options.core = options.core or ["g57", "g52"]
    options.shaders = options.shaders or sorted((CACHE / "corpus").glob("*.spv"))
    if not options.shaders:
        parser.error(
            "no shaders are given, and utils/bench.sh has not built the corpus"
        )
    if options.every < 1 or options.jobs < 1:
        parser.error("--every and --jobs must be at least 1")
    options.shaders = options.shaders[:: options.every]
    return options


def main() -> int:
    options = parse_options()
    try:
        Lavapipe(CACHE / "lavapipe")
    except (ToolError, OSError) as error:
        sys.exit(f"compare: error: {error}")
    totals: dict[str, Counter[str]] = {core: Counter() for core in options.core}
    with ProcessPoolExecutor(options.jobs) as pool:
        results = pool.map(partial(compare, options), options.shaders)
        for source, verdicts in zip(options.shaders, results):
            for core, verdict in zip(options.core, verdicts):
                totals[core][verdict.kind] += 1
                totals[core]["weak"] += verdict.weak
                if options.verbose or verdict.kind not in (AGREES, ALLOWED):
                    detail = f": {verdict.detail}" if verdict.detail else ""
                    print(
                        f"{source.name} on {core}: {verdict.kind}{detail}", flush=True
                    )
    for core, n in totals.items():
        print(
            f"{core}: {n[AGREES]} agree, {n[ALLOWED]} agree within Vulkan's latitude, "
            f"{n[INCOMPARABLE]} not comparable, {n[DIFFERS]} differ, {n[FAILS]} fail; "
            f"{n['weak']} have fewer than five distinct values"
        )
    if any(n[INCOMPARABLE] == len(options.shaders) for n in totals.values()):
        sys.exit("compare: error: nothing was compared")
    return int(any(n[DIFFERS] or n[FAILS] for n in totals.values()))


if __name__ == "__main__":
    sys.exit(main())
