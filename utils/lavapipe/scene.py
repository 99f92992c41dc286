"""Seeded inputs for a module, in a form that both renderers are given."""

from __future__ import annotations

import random
import struct
from dataclasses import dataclass

from spirv import Decoration, Instruction, Module, Op, Slot, Storage, Unsupported

SIZE = 8  # Pixels each way.
VERTICES = 8
INSTANCES = 2
POINT_COORD = 16
RUNTIME_ARRAY_BYTES = 1 << 16

# Integers are sizes, strides, indices and switches, so no one range suits all
# shaders. Successive attempts draw them from these, with these workgroups.
RECIPES = [
    ([1, 2, 3], (2, 1, 1)),
    ([0, 1, 2], (1, 1, 1)),
    ([4, 8, 16], (1, 1, 1)),
    ([1], (1, 1, 1)),
    (list(range(1, 24)), (1, 1, 1)),
    ([0, 0, 1, 4, 32], (1, 1, 1)),
]

# mali-sim's names, with Vulkan's number, the channel's letter and the channels.
FORMATS = {
    "rgba8": (37, "B", 4),
    "rgba16f": (97, "e", 4),
    "r32ui": (98, "I", 1),
    "r32i": (99, "i", 1),
    "r32f": (100, "f", 1),
    "rgba32ui": (107, "I", 4),
    "rgba32i": (108, "i", 4),
    "rgba32f": (109, "f", 4),
    "depth32f": (126, "f", 1),
}
WIDE_FORMATS = {"f": "rgba32f", "I": "rgba32ui", "i": "rgba32i"}
DECLARED_FORMATS = {1: "rgba32f", 2: "rgba16f", 3: "r32f", 4: "rgba8", 21: "rgba32i"}
DECLARED_FORMATS |= {24: "r32i", 30: "rgba32ui", 33: "r32ui"}
# By SPIR-V's dimension and arrayedness: the name, Vulkan's view type, the size.
SHAPES = {
    (0, 0): ("1d", 0, (8, 1, 1)),
    (0, 1): ("1d_array", 4, (8, 1, 3)),
    (1, 0): ("2d", 1, (16, 8, 1)),
    (1, 1): ("2d_array", 5, (16, 8, 3)),
    (2, 0): ("3d", 2, (4, 8, 4)),
    (3, 0): ("cube", 3, (4, 4, 6)),
    (3, 1): ("cube_array", 6, (4, 4, 12)),
}
SAMPLER, TEXTURE_AND_SAMPLER, TEXTURE, STORAGE_IMAGE = range(4)
UNIFORM_BUFFER, STORAGE_BUFFER = 6, 7


@dataclass
class Resource:
    set: int
    binding: int
    element: int
    descriptor_type: int
    data: bytes
    # Unpacks the data, if the shader may write it.
    layout: str = ""
    format: str = ""
    shape: tuple[str, int, tuple[int, int, int]] | None = None

    def name(self) -> str:
        prefix = f"{self.set}." if self.set else ""
        suffix = f"[{self.element}]" if self.element else ""
        return f"binding{prefix}{self.binding}{suffix}"


@dataclass
class Input:
    slot: Slot
    # An attribute has a row for each vertex. A varying has its value at the top
    # left corner, and its change for a pixel across and for a pixel down.
    rows: list[list[float]]


class Scene:
    def __init__(self, module: Module, seed: int, attempt: int) -> None:
        self.module = module
        self.random = random.Random(f"{seed}/{attempt}")
        self.integers, self.groups = RECIPES[attempt % len(RECIPES)]
        self.resources: list[Resource] = []
        self.push_constants = b""
        for variable in module.variables:
            marks = module.decorations[variable.id]
            if variable.storage == Storage.PUSH_CONSTANT:
                self.push_constants = self.fill_block(variable.type)[0]
            elif Decoration.BINDING in marks:
                self.add_binding(marks, variable.storage, variable.type)
        # The point coordinate is defined only on a point, whose varyings are flat.
        self.is_point = any(
            marks.get(Decoration.BUILT_IN) == POINT_COORD
            for marks in module.decorations.values()
        )
        self.inputs = [self.make_input(s) for s in module.interface(Storage.INPUT)]
        self.outputs = module.interface(Storage.OUTPUT)

    def free_binding(self) -> int:
        """In set 0."""
        return max((r.binding + 1 for r in self.resources if not r.set), default=0)

    def number(self, kind: str) -> float:
        """Floats are positive, which keeps most functions defined, and fit f16."""
        if kind == "B":
            return self.random.getrandbits(8)
        if kind in "Ii":
            return self.random.choice(self.integers)
        return self.random.randrange(65, 1024, 2) / 1024

    def fill_block(self, type_id: int) -> tuple[bytes, str]:
        kinds = dict(self.module.scalars(type_id, RUNTIME_ARRAY_BYTES))
        size = max(kinds, default=0) // 16 * 16 + 16
        layout = "".join(kinds.get(offset, "I") for offset in range(0, size, 4))
        return struct.pack("<" + layout, *map(self.number, layout)), layout

    def is_read_only(self, block: int) -> bool:
        members = range(len(self.module.types[block].words))
        marks = self.module.decorations
        return all(Decoration.NON_WRITABLE in marks[block, n] for n in members)

    def add_binding(self, marks: dict[int, int], storage: int, type_id: int) -> None:
        types, count = self.module.types, 1
        while types[type_id].op == Op.TYPE_ARRAY:
            count *= self.module.length(types[type_id])
            type_id = types[type_id].words[0]
        if types[type_id].op == Op.TYPE_RUNTIME_ARRAY:
            raise Unsupported("it has an unbounded array of descriptors")
        place = (marks.get(Decoration.DESCRIPTOR_SET, 0), marks[Decoration.BINDING])
        # Several variables may view one buffer in different types.
        if any((r.set, r.binding) == place for r in self.resources):
            return
        for element in range(count):
            resource = Resource(*place, element, UNIFORM_BUFFER, b"")
            self.resources.append(resource)
            if storage == Storage.UNIFORM_CONSTANT:
                self.fill_image(resource, types[type_id])
                continue
            resource.data, layout = self.fill_block(type_id)
            is_block = Decoration.BUFFER_BLOCK in self.module.decorations[type_id]
            if is_block or storage == Storage.STORAGE_BUFFER:
                resource.descriptor_type = STORAGE_BUFFER
                resource.layout = "" if self.is_read_only(type_id) else layout

    def fill_image(self, resource: Resource, described: Instruction) -> None:
        if described.op == Op.TYPE_SAMPLER:
            resource.descriptor_type, resource.data = SAMPLER, bytes(4)
            return
        resource.descriptor_type = TEXTURE
        if described.op == Op.TYPE_SAMPLED_IMAGE:
            resource.descriptor_type = TEXTURE_AND_SAMPLER
            described = self.module.types[described.words[0]]
        scalar, dimension, depth, arrayed, samples, use, declared = described.words[:7]
        resource.shape = SHAPES.get((dimension, arrayed))
        if not resource.shape or samples or declared not in (0, *DECLARED_FORMATS):
            raise Unsupported("it has a kind of image that is not set up here")
        wide = "depth32f" if depth == 1 else WIDE_FORMATS[self.module.kind(scalar)]
        resource.format = DECLARED_FORMATS.get(declared, wide)
        _, kind, channels = FORMATS[resource.format]
        width, height, slices = resource.shape[2]
        layout = kind * (width * height * slices * channels)
        resource.data = struct.pack("<" + layout, *map(self.number, layout))
        if use == 2:
            resource.descriptor_type, resource.layout = STORAGE_IMAGE, layout

    def make_input(self, slot: Slot) -> Input:
        def row() -> list[float]:
            return [self.number(slot.kind) for _ in range(slot.components)]

        if self.module.stage == "vert":
            return Input(slot, [row() for _ in range(VERTICES)])
        if slot.flat or self.is_point:
            return Input(slot, [row(), [0] * slot.components, [0] * slot.components])
        # From 0 to 1 over the framebuffer, as texture coordinates mostly run.
        origin = [self.random.randrange(8, 64) / 256 for _ in range(slot.components)]
        steps = [[self.random.randrange(1, 13) / 256 for _ in origin] for _ in "xy"]
        return Input(slot, [origin, *steps])
