#!/usr/bin/env python3
"""Run piglit's OpenCL program tests in the simulator.

The tests come from Debian's piglit package, which is unpacked into a cache on
first use. PATTERN selects files by a regular expression on their paths.
"""

import argparse
import json
import math
import os
import re
import shlex
import struct
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from typing import Any, Iterator

from toolchain import (
    Program,
    Target,
    Toolchain,
    ToolError,
    add_target_options,
    fetch_package,
)

SUITES = ("tests/cl/program/execute", "generated_tests/cl")
# Codes of the struct module.
TYPES = dict(
    zip(
        "char uchar short ushort int uint long ulong half float double".split(),
        "bBhHiIqQefd",
    )
)
# The precision and the least normal exponent, as math.frexp counts it.
FLOATS = {"e": (11, -13), "f": (24, -125), "d": (53, -1021)}
IMAGE_FORMATS = {"FLOAT": "32f", "SIGNED_INT8": "8i", "UNSIGNED_INT8": "8ui"}
MAX_WORKGROUP_SIZE = 1024
# Mistakes in the suite, which docs/opencl.md explains.
FAULTS = json.loads(Path(__file__).with_name("piglit-faults.json").read_text())
PAGE_BYTES = 4096


def parse_number(word: str, code: str) -> float:
    if code in FLOATS:
        return float.fromhex(word) if "0x" in word.lower() else float(word)
    return int(word, 8) if re.fullmatch(r"-?0\d+", word) else int(word, 0)


def pack(number: float, code: str) -> bytes:
    if code not in FLOATS:
        size = struct.calcsize(code)
        return (int(number) % (1 << 8 * size)).to_bytes(size, "little")
    try:
        return struct.pack(code, number)
    except OverflowError:
        return struct.pack(code, math.copysign(math.inf, number))


class Argument:
    """One arg_in or arg_out line."""

    def __init__(self, text: str) -> None:
        index, *words = text.split()
        self.index = int(index)
        self.kind = "value"
        if words[0] in ("buffer", "image", "sampler"):
            self.kind = words.pop(0)
        self.options: dict[str, str] = {}
        while len(words) > 1 and re.match("image_|normalized_|.*_mode", words[-2]):
            self.options[words[-2]] = words[-1]
            del words[-2:]
        if self.kind != "sampler":
            self._parse_data(words)

    def _parse_data(self, words: list[str]) -> None:
        match = re.fullmatch(r"([a-z]+)(\d*)(?:\[(\d+)\])?", words.pop(0))
        assert match
        self.code = TYPES[match[1]]
        self.lanes = int(match[2] or 1)
        self.stride = 4 if self.lanes == 3 else self.lanes
        self.count = int(match[3] or 1)
        if self.kind == "image":
            self.size = [int(self.options[f"image_{x}"]) for x in ("width", "height")]
            self.count = math.prod(self.size)
        self.bytes = self.count * self.stride * struct.calcsize(self.code)

        self.in_ulp = words[-1] == "ulp"
        self.tolerance = 0.0
        if "tolerance" in words:
            self.tolerance = float(words[words.index("tolerance") + 1])
            words = words[: words.index("tolerance")]
        self.values = [
            parse_number(word, self.code)
            for word in words
            if word not in ("NULL", "repeat")
        ]

    def elements(self) -> Iterator[tuple[int, bytes]]:
        """The byte offset and the encoding of every component."""
        for index in range(self.count * self.lanes if self.values else 0):
            vector, lane = divmod(index, self.lanes)
            encoded = pack(self.values[index % len(self.values)], self.code)
            yield (vector * self.stride + lane) * len(encoded), encoded

    def to_job(self, is_input: bool) -> dict[str, Any]:
        if self.kind == "sampler":
            mode = self.options["addressing_mode"].lower()
            mode = {"none": "clamp_to_edge", "clamp": "clamp_to_border"}.get(mode, mode)
            state: dict[str, Any] = dict.fromkeys(
                ("min", "mag"), self.options["filter_mode"].lower()
            )
            normalized = self.options["normalized_coords"] == "1"
            state.update(mip="none", normalized=normalized, wrap=[mode] * 3)
            return {"sampler": state}

        # An output starts as noise, so that a missing store shows.
        data = bytearray(b"\xa5" * self.bytes)
        for offset, encoded in self.elements() if is_input else ():
            data[offset : offset + len(encoded)] = encoded
        if self.kind != "image":
            return {self.kind: data.hex()}
        texel = self.options["image_channel_order"].lower()
        texel += IMAGE_FORMATS[self.options["image_channel_data_type"]]
        image = {"kind": self.options["image_type"], "format": texel, "hex": data.hex()}
        return {"image": {**image, "size": [*self.size, 1]}}

    def agrees(self, got: float, wanted: float) -> bool:
        if math.isnan(wanted) or math.isinf(wanted):
            return repr(got) == repr(wanted)
        unit = 1.0
        if self.in_ulp:
            precision, least = FLOATS[self.code]
            exponent = max(math.frexp(wanted)[1], least) if wanted else least
            unit = math.ldexp(1, exponent - precision)
        return abs(got - wanted) <= self.tolerance * unit

    def find_mismatch(self, data: bytes) -> str | None:
        for offset, encoded in self.elements():
            (got,) = struct.unpack_from(self.code, data, offset)
            (wanted,) = struct.unpack(self.code, encoded)
            if not self.agrees(got, wanted):
                where = f"argument {self.index}[{offset // len(encoded)}]"
                return f"{where} is {got}, not {wanted}"
        return None


@dataclass
class Section:
    """A [config] or a [test]; a test inherits the keys of the former."""

    keys: dict[str, str]
    inputs: list[Argument] = field(default_factory=list)
    outputs: list[Argument] = field(default_factory=list)

    def sizes(self, key: str) -> list[int]:
        dimensions = int(self.keys.get("dimensions", "1"))
        return [int(word) for word in self.keys[key].split()[:dimensions]]

    def to_dispatch(self, pad: bool) -> dict[str, Any]:
        arguments = {arg.index: arg.to_job(is_input=False) for arg in self.outputs}
        for arg in self.inputs:
            if arg.kind != "buffer" or arg.values:
                arguments[arg.index] = arg.to_job(is_input=True)
            else:
                arguments.setdefault(arg.index, {"local": arg.bytes})
        for argument in arguments.values():
            if pad and "buffer" in argument:
                argument["size"] = max(PAGE_BYTES, len(argument["buffer"]) // 2)
        dispatch: dict[str, Any] = {
            "entry": self.keys["kernel_name"],
            "global_size": [1],
            "args": [arguments[index] for index in sorted(arguments)],
        }
        for key in ("global_size", "local_size", "global_offset"):
            if key in self.keys and any(self.sizes(key)):
                dispatch[key] = self.sizes(key)
        return dispatch

    def find_failure(self, result: dict[str, Any]) -> str | None:
        if "error" in result:
            return str(result["error"])
        mismatches = (
            arg.find_mismatch(bytes.fromhex(result["args"][arg.index]))
            for arg in self.outputs
        )
        return next(filter(None, mismatches), None)


def parse_file(path: Path) -> tuple[Section, list[Section]]:
    text = path.read_text(errors="replace")
    if path.suffix == ".cl":
        text = text.partition("/*!")[2].partition("!*/")[0]
    text = re.sub(r"\\[ \t]*\n", " ", re.sub("#.*", "", text))
    sections = [Section({})]
    for line in text.splitlines():
        key, _, value = (part.strip() for part in line.partition(":"))
        if key == "[test]":
            sections.append(Section(dict(sections[0].keys)))
        elif key == "arg_in":
            sections[-1].inputs.append(Argument(value))
        elif key == "arg_out":
            sections[-1].outputs.append(Argument(value))
        elif value:
            sections[-1].keys[key] = value
    return sections[0], sections[1:]


def find_exclusion(test: Section) -> str | None:
    if "device_regex" in test.keys:
        return "for another vendor's devices"
    if "local_size" in test.keys:
        if math.prod(test.sizes("local_size")) > MAX_WORKGROUP_SIZE:
            return "asks for a workgroup that no device has"
    return None


def has_fault(path: Path, kind: str) -> bool:
    return any(re.fullmatch(pattern, path.stem) for pattern in FAULTS[kind])


def correct_expectations(path: Path, test: Section) -> None:
    """A vector test repeats each of its cases in every lane."""
    for rule in FAULTS["corrections"]:
        if re.search(rule["file"], path.name) and rule["test"] in test.keys["name"]:
            values = test.outputs[0].values
            lanes = len(values) // rule["cases"]
            first = rule["case"] * lanes
            values[first : first + lanes] = [float(rule["value"])] * lanes


@dataclass
class Outcome:
    status: str
    test: Section
    detail: str = ""


def run_file(
    tools: Toolchain, targets: list[Target], path: Path
) -> dict[Target, list[Outcome]]:
    config, tests = parse_file(path)
    reasons = [find_exclusion(test) for test in tests]
    skips = [Outcome("skip", t, why) for t, why in zip(tests, reasons) if why]
    tests = [test for test, why in zip(tests, reasons) if not why]
    if not tests:
        return dict.fromkeys(targets, skips)
    for test in tests:
        correct_expectations(path, test)
        if has_fault(path, "races"):
            test.keys.setdefault("local_size", "1 1 1")

    source = path.with_name(config.keys.get("program_source_file", path.name))
    options = shlex.split(config.keys.get("build_options", ""))
    options.append("-Wno-incompatible-pointer-types")
    if int(config.keys.get("clc_version_min", "10")) >= 20:
        options.append("-cl-std=CL2.0")
    extensions = config.keys.get("require_device_extensions", "")
    features = "+atomic64" if "cl_khr_int64" in extensions else ""
    dispatches = [test.to_dispatch(has_fault(path, "overruns")) for test in tests]

    def run_on(target: Target, program: Program) -> list[Outcome]:
        try:
            results = tools.simulate(program.compile(target, features), dispatches)
        except ToolError as error:
            if re.search("function .* not defined", str(error)) and not tools.use_malic:
                return [Outcome("skip", test, "needs libclc") for test in tests]
            return [Outcome("fail", test, str(error)) for test in tests]
        failures = [t.find_failure(r) for t, r in zip(tests, results, strict=True)]
        return [
            Outcome("fail" if failure else "pass", test, failure or "")
            for test, failure in zip(tests, failures)
        ]

    with tempfile.TemporaryDirectory() as scratch:
        program = Program(tools, source, options, Path(scratch))
        return {target: skips + run_on(target, program) for target in targets}


def report(name: str, outcomes: list[Outcome], verbose: bool) -> None:
    """Print the first failure of a file, or with `verbose` all but the passes."""
    shown = [o for o in outcomes if o.status == "fail" or (verbose and o.detail)]
    for outcome in shown if verbose else shown[:1]:
        title = outcome.test.keys.get("name", "")
        print(f"{outcome.status} {name}: {title}: {outcome.detail}", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pattern", metavar="PATTERN", nargs="?", default="")
    add_target_options(parser)
    parser.add_argument(
        "--every", type=int, default=1, metavar="N", help="run one file in N"
    )
    parser.add_argument(
        "-v", "--verbose", action="store_true", help="list each failure and skip"
    )
    parser.add_argument("--fetch", action="store_true", help="only download the tests")
    args = parser.parse_args()
    if args.every < 1:
        parser.error("--every must be at least 1")

    try:
        pattern = re.compile(args.pattern)
        root = fetch_package("piglit", "usr/lib/*/piglit", SUITES)
    except (re.error, ToolError) as error:
        parser.exit(1, f"piglit.py: error: {error}\n")
    if args.fetch:
        return 0
    files = [
        path
        for suite, suffix in product(SUITES, (".cl", ".program_test"))
        for path in sorted((root / suite).rglob("*" + suffix))
        if pattern.search(os.path.relpath(path, root))
    ][:: args.every]
    if not files:
        parser.error("no test matches the pattern")

    tools = Toolchain.from_options(args)
    targets = Target.from_options(args)
    counts = {target: Counter[str]() for target in targets}
    with ThreadPoolExecutor(args.jobs) as pool:
        runs = pool.map(lambda path: run_file(tools, targets, path), files)
        for path, run in zip(files, runs):
            for target, outcomes in run.items():
                report(f"{path.name} ({target})", outcomes, args.verbose)
                counts[target].update(outcome.status for outcome in outcomes)
    for target, count in counts.items():
        print(
            f"{target}: {len(files)} files: {count['pass']} passed,"
            f" {count['fail']} failed, {count['skip']} skipped"
        )
    if any(not count["pass"] and not count["fail"] for count in counts.values()):
        parser.exit(1, "piglit.py: error: nothing was checked\n")
    return int(any(count["fail"] for count in counts.values()))


if __name__ == "__main__":
    sys.exit(main())
