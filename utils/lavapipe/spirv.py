"""Reads a SPIR-V module, and finds what it takes in and gives out."""

from __future__ import annotations

import struct
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

MAGIC = 0x07230203
HEADER_WORDS = 5


class Unsupported(Exception):
    """The module cannot be compared; the text says why."""


class Op(IntEnum):
    EXT_INST_IMPORT = 11
    EXT_INST = 12
    ENTRY_POINT = 15
    TYPE_VOID = 19
    TYPE_BOOL = 20
    TYPE_INT = 21
    TYPE_FLOAT = 22
    TYPE_VECTOR = 23
    TYPE_MATRIX = 24
    TYPE_IMAGE = 25
    TYPE_SAMPLER = 26
    TYPE_SAMPLED_IMAGE = 27
    TYPE_ARRAY = 28
    TYPE_RUNTIME_ARRAY = 29
    TYPE_STRUCT = 30
    TYPE_POINTER = 32
    CONSTANT = 43
    CONSTANT_COMPOSITE = 44
    SPEC_CONSTANT = 50
    FUNCTION = 54
    VARIABLE = 59
    LOAD = 61
    STORE = 62
    ACCESS_CHAIN = 65
    IN_BOUNDS_ACCESS_CHAIN = 66
    DECORATE = 71
    MEMBER_DECORATE = 72
    UCONVERT = 113
    QUANTIZE_TO_F16 = 116
    IADD = 128
    FADD = 129
    FSUB = 131
    FMUL = 133
    FDIV = 136
    FREM = 140
    FMOD = 141
    IS_NAN = 156
    SELECT = 169
    UGREATER_THAN_EQUAL = 174
    ATOMIC_IADD = 234
    ATOMIC_UMAX = 239
    LOOP_MERGE = 246


class Decoration(IntEnum):
    RELAXED_PRECISION = 0
    BLOCK = 2
    BUFFER_BLOCK = 3
    ROW_MAJOR = 4
    ARRAY_STRIDE = 6
    MATRIX_STRIDE = 7
    BUILT_IN = 11
    FLAT = 14
    NON_WRITABLE = 24
    LOCATION = 30
    COMPONENT = 31
    BINDING = 33
    DESCRIPTOR_SET = 34
    OFFSET = 35


class Storage(IntEnum):
    UNIFORM_CONSTANT = 0
    INPUT = 1
    UNIFORM = 2
    OUTPUT = 3
    PRIVATE = 6
    FUNCTION = 7
    PUSH_CONSTANT = 9
    STORAGE_BUFFER = 12


STAGES = {0: "vert", 4: "frag", 5: "comp"}


@dataclass
class Instruction:
    op: int
    words: list[int]


@dataclass(frozen=True)
class Variable:
    id: int
    storage: int
    type: int


@dataclass(frozen=True)
class Slot:
    """One location of an interface. `kind` is a letter of `struct`."""

    location: int
    kind: str
    components: int
    flat: bool


def decode_string(words: list[int]) -> str:
    return struct.pack(f"<{len(words)}I", *words).split(b"\0")[0].decode()


class Module:
    def __init__(self, data: bytes) -> None:
        words = list(struct.unpack_from(f"<{len(data) // 4}I", data))
        if len(words) < HEADER_WORDS or words[0] != MAGIC:
            raise Unsupported("it is not a little-endian SPIR-V module")
        self.data = data
        self.header = words[:HEADER_WORDS]
        self.instructions: list[Instruction] = []
        at = HEADER_WORDS
        while at < len(words):
            end = at + max(words[at] >> 16, 1)
            self.instructions.append(
                Instruction(words[at] & 0xFFFF, words[at + 1 : end])
            )
            at = end

        self.types: dict[int, Instruction] = {}
        self.constants: dict[int, int] = {}
        self.variables: list[Variable] = []
        # Keyed by an id, or by a structure and a member.
        self.decorations: dict[object, dict[int, int]] = defaultdict(dict)
        self.stage = self.entry = ""
        for instruction in self.instructions:
            self.index(instruction.op, instruction.words)
        if not self.stage:
            raise Unsupported("it has no vertex, fragment or compute entry point")

    def index(self, op: int, words: list[int]) -> None:
        if Op.TYPE_BOOL <= op <= Op.TYPE_POINTER:
            self.types[words[0]] = Instruction(op, words[1:])
        elif op in (Op.CONSTANT, Op.SPEC_CONSTANT):
            self.constants[words[1]] = words[2]
        elif op == Op.VARIABLE and words[2] != Storage.FUNCTION:
            self.variables.append(Variable(words[1], words[2], self.pointee(words[0])))
        elif op == Op.DECORATE:
            self.decorations[words[0]][words[1]] = (words + [0])[2]
        elif op == Op.MEMBER_DECORATE:
            self.decorations[words[0], words[1]][words[2]] = (words + [0])[3]
        elif op == Op.ENTRY_POINT and not self.stage:
            self.stage, self.entry = STAGES.get(words[0], ""), decode_string(words[2:])

    def pointee(self, pointer: int) -> int:
        return self.types[pointer].words[1]

    def uses_relaxed_precision(self) -> bool:
        return any(Decoration.RELAXED_PRECISION in d for d in self.decorations.values())

    def is_written(self, variable: Variable) -> bool:
        return any(
            (i.op == Op.STORE and i.words[0] == variable.id)
            or (i.op == Op.ACCESS_CHAIN and i.words[2] == variable.id)
            for i in self.instructions
        )

    def kind(self, scalar: int) -> str:
        described = self.types[scalar]
        if described.op not in (Op.TYPE_INT, Op.TYPE_FLOAT) or described.words[0] != 32:
            raise Unsupported("its interface has a type other than a 32-bit number")
        return "f" if described.op == Op.TYPE_FLOAT else "Ii"[described.words[1]]

    def length(self, array: Instruction) -> int:
        if array.words[1] not in self.constants:
            raise Unsupported("an array of its interface has a computed length")
        return self.constants[array.words[1]]

    def scalars(
        self, type_id: int, runtime_bytes: int, member: dict[int, int] | None = None
    ) -> Iterator[tuple[int, str]]:
        """The offset and kind of each number in a block."""
        described = self.types[type_id]
        parts: list[tuple[int, int, dict[int, int] | None]] = []
        if described.op == Op.TYPE_STRUCT:
            for number, part in enumerate(described.words):
                marks = self.decorations[type_id, number]
                parts.append((marks[Decoration.OFFSET], part, marks))
        elif described.op in (Op.TYPE_ARRAY, Op.TYPE_RUNTIME_ARRAY):
            stride = self.decorations[type_id][Decoration.ARRAY_STRIDE]
            fixed = described.op == Op.TYPE_ARRAY
            count = self.length(described) if fixed else runtime_bytes // stride
            element = list(self.scalars(described.words[0], runtime_bytes, member))
            for index in range(count):
                yield from ((index * stride + at, kind) for at, kind in element)
        elif described.op == Op.TYPE_MATRIX:
            assert member is not None
            steps = (member[Decoration.MATRIX_STRIDE], 4)
            across, down = steps[::-1] if Decoration.ROW_MAJOR in member else steps
            scalar, rows = self.types[described.words[0]].words
            for column in range(described.words[1]):
                parts += [
                    (column * across + r * down, scalar, None) for r in range(rows)
                ]
        elif described.op == Op.TYPE_VECTOR:
            parts = [
                (4 * i, described.words[0], None) for i in range(described.words[1])
            ]
        else:
            yield 0, self.kind(type_id)
        for offset, part, layout in parts:
            for at, kind in self.scalars(part, runtime_bytes, layout):
                yield offset + at, kind

    def vectors(self, type_id: int) -> list[tuple[str, int]]:
        """The kind and the width of each location that a type takes."""
        described = self.types[type_id]
        if described.op == Op.TYPE_STRUCT:
            return [v for part in described.words for v in self.vectors(part)]
        if described.op == Op.TYPE_ARRAY:
            return self.vectors(described.words[0]) * self.length(described)
        if described.op == Op.TYPE_MATRIX:
            return self.vectors(described.words[0]) * described.words[1]
        if described.op == Op.TYPE_VECTOR:
            return [(self.kind(described.words[0]), described.words[1])]
        return [(self.kind(type_id), 1)]

    def interface(self, storage: Storage) -> list[Slot]:
        """The inputs, or the outputs that are written, without built-ins."""
        slots = []
        for variable in self.variables:
            marks = self.decorations[variable.id]
            if variable.storage != storage or Decoration.LOCATION not in marks:
                continue
            if marks.get(Decoration.COMPONENT):
                raise Unsupported("two of its variables share a location")
            if storage == Storage.OUTPUT and not self.is_written(variable):
                continue
            first = marks[Decoration.LOCATION]
            for location, (kind, width) in enumerate(
                self.vectors(variable.type), first
            ):
                flat = Decoration.FLAT in marks or kind != "f"
                slots.append(Slot(location, kind, width, flat))
        return sorted(slots, key=lambda slot: slot.location)
