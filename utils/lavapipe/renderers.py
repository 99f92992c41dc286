"""Runs a scene on lavapipe, and on malic and mali-sim."""

from __future__ import annotations

import hashlib
import math
import os
import signal
import struct
import subprocess
import tempfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from scene import FORMATS, INSTANCES, SAMPLER, SIZE, STORAGE_BUFFER, STORAGE_IMAGE
from scene import TEXTURE_AND_SAMPLER, VERTICES, WIDE_FORMATS, Resource, Scene
from spirv import Slot, Unsupported

# Lists of numbers, by mali-sim's names for them.
Outputs = dict[str, Sequence[float]]

CLEAR = 12345
DEPTH = 0.5
GLSL_TYPES = {"f": "vec", "i": "ivec", "I": "uvec"}
SIMULATOR_TYPES = {"f": "f32", "i": "i32", "I": "u32"}
STAGE_BITS = {"vert": 1, "geom": 8, "frag": 16, "comp": 32}
POINTS, TRIANGLES = 0, 3
TOOL_SECONDS = 120
LAVAPIPE_SECONDS = 30
ICD_FOLDER = Path("/usr/share/vulkan/icd.d")


class ToolError(Exception):
    """malic or mali-sim failed."""


def limited(command: Sequence[object], seconds: int) -> list[str]:
    """Bounds a command's CPU time, which does not depend on the machine's load."""
    return ["prlimit", f"--cpu={seconds}", "--core=0", *map(str, command)]


def run(command: Sequence[object], text: str | None = None) -> str:
    words = limited(command, TOOL_SECONDS)
    done = subprocess.run(words, input=text, capture_output=True, text=True)
    if done.returncode:
        lines = (done.stderr + done.stdout).strip().splitlines()
        errors = [line for line in lines if "warning:" not in line]
        raise ToolError(
            errors[0] if errors else f"{command[0]}: status {done.returncode}"
        )
    return done.stdout


def listed(values: Sequence[float]) -> str:
    return ",".join(map(repr, values))


def glsl_type(slot: Slot) -> str:
    if slot.components == 1:
        return {"f": "float", "i": "int", "I": "uint"}[slot.kind]
    return f"{GLSL_TYPES[slot.kind]}{slot.components}"


def feeding_shader(scene: Scene) -> str:
    """A vertex shader for one triangle or point over the framebuffer."""
    head = ["#version 450"]
    body = [
        "vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);",
        f"gl_Position = vec4(4 * corner - 1, {DEPTH}, 1);",
        f"vec2 p = corner * {2 * SIZE};",
    ]
    if scene.is_point:
        body.append(f"gl_Position.xy = vec2(0); gl_PointSize = {SIZE};")
    for given in scene.inputs:
        slot, name = given.slot, glsl_type(given.slot)
        head.append(f"layout(location = {slot.location}) out {name} v{slot.location};")
        origin, across, down = (f"{name}({listed(row)})" for row in given.rows)
        slope = "" if slot.flat else f" + p.x * {across} + p.y * {down}"
        body.append(f"v{slot.location} = {origin}{slope};")
    return "\n".join([*head, "void main() {", *body, "}"])


def capturing_shader(scene: Scene, binding: int) -> str:
    """A geometry shader that writes each vertex to a buffer."""
    head = [
        "#version 450",
        "layout(points) in;",
        "layout(points, max_vertices = 1) out;",
        f"layout(binding = {binding}) buffer B {{",
        f"  uint instances[{VERTICES}]; uvec4 words[]; }};",
    ]
    body = [
        "uint instance = atomicAdd(instances[gl_PrimitiveIDIn], 1);",
        f"uint at = (instance * {VERTICES} + gl_PrimitiveIDIn)",
        f"  * {len(scene.outputs) + 1};",
        "words[at] = floatBitsToUint(gl_in[0].gl_Position);",
    ]
    for number, slot in enumerate(scene.outputs, 1):
        name = f"v{slot.location}"
        head.append(
            f"layout(location = {slot.location}) in {glsl_type(slot)} {name}[];"
        )
        bits = f"floatBitsToUint({name}[0])" if slot.kind == "f" else f"{name}[0]"
        padding = ", 0" * (4 - slot.components)
        body.append(f"words[at + {number}] = uvec4({bits}{padding});")
    return "\n".join([*head, "void main() {", *body, "}"])


def unpack_slot(data: bytes, slot: Slot, offset: int, stride: int) -> list[float]:
    layout = f"<{slot.components}{slot.kind}"
    starts = range(offset, len(data), stride)
    return [value for at in starts for value in struct.unpack_from(layout, data, at)]


def unpack(resource: Resource, data: bytes) -> Sequence[float]:
    return struct.unpack("<" + resource.layout, data)


class Lavapipe:
    def __init__(self, cache: Path) -> None:
        drivers = sorted(ICD_FOLDER.glob("lvp_icd*.json"))
        if not drivers:
            raise ToolError("lavapipe is missing; install mesa-vulkan-drivers")
        self.cache = cache
        cache.mkdir(parents=True, exist_ok=True)
        source = Path(__file__).with_name("VulkanRunner.cpp")
        self.runner = self.cached(
            source.read_bytes(),
            lambda to: run([os.environ.get("CXX", "c++"), "-std=c++17", source,
                            "-lvulkan", "-o", to]),
        )  # fmt: skip
        self.environment = {
            **os.environ,
            "VK_ICD_FILENAMES": os.pathsep.join(map(str, drivers)),
            "MESA_SHADER_CACHE_DIR": str(cache),
            "GALLIVM_PERF": "no_aos_sampling,no_quad_lod,nopt",
            "LP_NUM_THREADS": "0",
        }

    def cached(self, key: bytes, make: Callable[[Path], object]) -> Path:
        path = self.cache / hashlib.sha256(key).hexdigest()[:32]
        if not path.exists():
            with tempfile.TemporaryDirectory(dir=self.cache) as folder:
                make(Path(folder, "new"))
                Path(folder, "new").replace(path)
        return path

    def shader(self, stage: str, source: str) -> str:
        command = ["glslangValidator", "-V", "--stdin", "-S", stage, "-o"]
        path = self.cached(source.encode(), lambda to: run([*command, to], source))
        return f"shader {STAGE_BITS[stage]} main {path.read_bytes().hex()}"

    def execute(self, lines: list[str]) -> Iterator[bytes]:
        script = "\n".join(lines).encode()

        def make(to: Path) -> None:
            command = limited([self.runner], LAVAPIPE_SECONDS)
            done = subprocess.run(
                command, input=script, capture_output=True, env=self.environment
            )
            # Running out of time is remembered, as an empty file.
            if done.returncode not in (0, -signal.SIGKILL, -signal.SIGXCPU):
                raise Unsupported(f"lavapipe fails with status {done.returncode}")
            to.write_bytes(b"" if done.returncode else zlib.compress(done.stdout))

        result = self.cached(self.runner.name.encode() + script, make).read_bytes()
        if not result:
            raise Unsupported(f"lavapipe takes over {LAVAPIPE_SECONDS} seconds")
        return map(bytes.fromhex, zlib.decompress(result).decode().split())

    def vertex_script(self, scene: Scene) -> Iterator[str]:
        for given in scene.inputs:
            kind = given.slot.kind
            rows = [struct.pack(f"<4{kind}", *(r + [0, 0, 0])[:4]) for r in given.rows]
            number = FORMATS[WIDE_FORMATS[kind]][0]
            yield f"attribute {given.slot.location} {number} {b''.join(rows).hex()}"
        binding = scene.free_binding()
        size = VERTICES * (4 + INSTANCES * 16 * (len(scene.outputs) + 1))
        yield f"buffer 0 {binding} {STORAGE_BUFFER} {bytes(size).hex()}"
        yield self.shader("geom", capturing_shader(scene, binding))
        yield self.shader("frag", "#version 450\nvoid main() {}")
        yield f"draw {POINTS} {VERTICES} {INSTANCES}"

    def fragment_script(self, scene: Scene) -> Iterator[str]:
        kinds = {slot.location: slot.kind for slot in scene.outputs}
        for location in range(max(kinds, default=0) + 1):
            kind = kinds.get(location, "f")
            pixels = struct.pack(f"<{kind}", CLEAR) * (4 * SIZE * SIZE)
            number = FORMATS[WIDE_FORMATS[kind]][0]
            yield f"target {number} {SIZE} {SIZE} {pixels.hex()}"
        yield self.shader("vert", feeding_shader(scene))
        yield f"draw {POINTS} 1 1" if scene.is_point else f"draw {TRIANGLES} 3 1"

    def script(self, scene: Scene, code: bytes) -> Iterator[str]:
        stage = scene.module.stage
        yield f"shader {STAGE_BITS[stage]} {scene.module.entry} {code.hex()}"
        for r in scene.resources:
            place = f"{r.set} {r.binding} {r.descriptor_type}"
            if r.shape:
                size = " ".join(map(str, r.shape[2]))
                view = f"{r.shape[1]} {FORMATS[r.format][0]} {size}"
                yield f"image {place} {view} {r.data.hex()}"
            else:
                yield f"buffer {place} {r.data.hex()}"
        if scene.push_constants:
            yield f"push {scene.push_constants.hex()}"
        if stage == "comp":
            yield "dispatch " + " ".join(map(str, scene.groups))
        else:
            draw = self.vertex_script if stage == "vert" else self.fragment_script
            yield from draw(scene)

    def render(self, scene: Scene, code: bytes) -> Outputs:
        results = self.execute(list(self.script(scene, code)))
        outputs: Outputs = {}
        for resource in scene.resources:
            if resource.descriptor_type in (STORAGE_BUFFER, STORAGE_IMAGE):
                data = next(results)
                if resource.layout:
                    outputs[resource.name()] = unpack(resource, data)
        if scene.module.stage == "vert":
            data = next(results)[4 * VERTICES :]
            stride = 16 * (len(scene.outputs) + 1)
            outputs["position"] = unpack_slot(data, Slot(0, "f", 4, False), 0, stride)
            for number, slot in enumerate(scene.outputs, 1):
                values = unpack_slot(data, slot, 16 * number, stride)
                outputs[f"varying{slot.location}"] = values
        elif scene.module.stage == "frag":
            targets = list(results)
            for slot in scene.outputs:
                values = unpack_slot(targets[slot.location], slot, 0, 16)
                outputs[f"target{slot.location}"] = values
        return outputs


def to_clip_space(stored: list[float]) -> list[float]:
    """Undoes the division by w."""
    w = 1 / stored[3] if stored[3] else math.inf
    return [value * w for value in stored[:3]] + [w]


class Simulator:
    def __init__(self, tools: Path, folder: Path) -> None:
        self.tools = tools
        self.folder = folder

    def compile(self, source: Path, flags: list[str]) -> Path:
        code = self.folder / ("".join(flags).strip("-").replace("/", "") + ".o")
        if not code.exists():
            run([self.tools / "malic", *flags, "-o", code, source])
        return code

    def data_file(self, name: str, data: bytes) -> str:
        (self.folder / name).write_bytes(data)
        return f"u8@{self.folder / name}"

    def bindings(self, scene: Scene) -> Iterator[str]:
        for r in scene.resources:
            bind = f"--bind={r.name().removeprefix('binding')}="
            if r.shape:
                kind = FORMATS[r.format][1]
                texels = listed([v for (v,) in struct.iter_unpack(f"<{kind}", r.data)])
                size = "x".join(map(str, r.shape[2]))
                yield f"{bind}{r.shape[0]},{r.format},{size}:{texels}"
            elif r.descriptor_type != SAMPLER:
                yield bind + self.data_file(r.name(), r.data)
            if r.descriptor_type in (SAMPLER, TEXTURE_AND_SAMPLER):
                yield f"{bind}sampler:linear,compare=less"
        if scene.push_constants:
            yield "--push=" + self.data_file("push", scene.push_constants)

    def stage_options(self, scene: Scene) -> Iterator[str]:
        stage = scene.module.stage
        for given in scene.inputs:
            start = f"{given.slot.location}={SIMULATOR_TYPES[given.slot.kind]}:"
            if stage == "vert":
                yield f"--attribute={start}{','.join(map(listed, given.rows))}"
                continue
            for option, row in zip(("varying", "ddx", "ddy"), given.rows):
                yield f"--{option}={start}{listed(row)}"
        if stage == "vert":
            yield from (f"--vertices={VERTICES}", f"--instances={INSTANCES}")
        elif stage == "frag":
            yield f"--size={SIZE},{SIZE}"
        else:
            yield f"--groups={listed(scene.groups)}"

    def render(self, scene: Scene, code: Path, seed: int, steps: int) -> Outputs:
        command = [str(self.tools / "mali-sim"), str(code), f"--seed={seed}"]
        command += [f"--max-steps={steps}", f"--entry={scene.module.entry}"]
        command += [*self.bindings(scene), *self.stage_options(scene)]
        (self.folder / "command").write_text(" ".join(command) + "\n")
        rows: dict[str, list[list[str]]] = {}
        for line in run(command).splitlines():
            name, _, values = line.partition(" =")
            key = name if name.startswith("binding") else name.partition("[")[0]
            rows.setdefault(key, []).append(values.split())

        outputs: Outputs = {}
        for r in scene.resources:
            if r.layout and r.name() not in rows:
                outputs[r.name()] = unpack(r, r.data)
            elif r.layout:
                words = rows[r.name()][0]
                outputs[r.name()] = (
                    list(map(float, words))
                    if r.shape
                    else unpack(r, bytes(map(int, words)))
                )
        if scene.module.stage == "vert":
            stored = [list(map(float, row)) for row in rows["position"]]
            outputs["position"] = [v for row in stored for v in to_clip_space(row)]
        prefix = "varying" if scene.module.stage == "vert" else "target"
        for slot in scene.outputs:
            name = f"{prefix}{slot.location}"
            outputs[name] = [
                v for row in rows.get(name, []) for v in read_row(row, slot)
            ]
        return outputs


def read_row(row: list[str], slot: Slot) -> list[float]:
    if row == ["-"]:
        return [CLEAR] * slot.components
    values = [float(word) for word in row] + [math.nan] * 4
    if slot.kind == "i":
        values = [v - 2**32 if v >= 2**31 else v for v in values]
    return values[: slot.components]
