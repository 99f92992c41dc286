"""Finds out on lavapipe whether a module itself goes astray on some inputs.

A copy of the module checks every index, and counts trips and instructions, into a
buffer of its own.
"""

from __future__ import annotations

import copy
from dataclasses import dataclass

from editor import Editor
from renderers import Lavapipe
from scene import RUNTIME_ARRAY_BYTES, STORAGE_BUFFER, Resource, Scene
from spirv import Decoration, Instruction, Module, Op, Storage

# lavapipe breaks off an invocation's loops after 65,535 trips in all, so a count
# near that is all that can be seen of a loop without an end.
ENDLESS_TRIPS = 30_000
# The words of the buffer.
STRAYED, TRIPS, INSTRUCTIONS = range(3)
# The merge instructions, the branches, and those that leave a function.
BLOCK_ENDS = (246, 247, *range(249, 256), 4416)
DEVICE_SCOPE = 1
SPIRV_1_4 = 0x10400


@dataclass(frozen=True)
class Conduct:
    leaves_an_array: bool
    is_endless: bool
    # Of all invocations together.
    instructions: int


class Watcher(Editor):
    def __init__(self, module: Module, binding: int) -> None:
        super().__init__(module)
        self.uint = self.declare_type(Op.TYPE_INT, 32, 0)
        self.value_types: dict[int, int] = {}
        self.block_size = 0
        # From 1.4 on, an entry point lists every variable, and BufferBlock is gone.
        self.is_recent = module.header[1] >= SPIRV_1_4
        self.storage = Storage.STORAGE_BUFFER if self.is_recent else Storage.UNIFORM
        block = self.fresh()
        self.declarations.append(Instruction(Op.TYPE_STRUCT, [block, *[self.uint] * 3]))
        self.buffer = self.declare_variable(self.storage, block)
        self.trips = self.declare_variable(Storage.PRIVATE, self.uint, self.constant(0))
        kind = Decoration.BLOCK if self.is_recent else Decoration.BUFFER_BLOCK
        self.marks = [
            Instruction(Op.DECORATE, [block, kind]),
            Instruction(Op.DECORATE, [self.buffer, Decoration.DESCRIPTOR_SET, 0]),
            Instruction(Op.DECORATE, [self.buffer, Decoration.BINDING, binding]),
            *(
                Instruction(Op.MEMBER_DECORATE, [block, n, Decoration.OFFSET, 4 * n])
                for n in range(3)
            ),
        ]

    def declare(self, op: int, type_id: int, *operands: int) -> int:
        result = self.fresh()
        self.declarations.append(Instruction(op, [type_id, result, *operands]))
        return result

    def constant(self, value: int) -> int:
        return self.declare(Op.CONSTANT, self.uint, value)

    def declare_variable(self, storage: int, type_id: int, *initial: int) -> int:
        pointer = self.declare_type(Op.TYPE_POINTER, storage, type_id)
        return self.declare(Op.VARIABLE, pointer, storage, *initial)

    def record(self, op: int, word: int, value: int) -> None:
        pointer = self.declare_type(Op.TYPE_POINTER, self.storage, self.uint)
        address = self.emit(Op.ACCESS_CHAIN, pointer, self.buffer, self.constant(word))
        ordering = self.constant(DEVICE_SCOPE), self.constant(0)
        self.emit(op, self.uint, address, *ordering, value)

    def length(self, type_id: int) -> int:
        described = self.module.types[type_id]
        if described.op == Op.TYPE_RUNTIME_ARRAY:
            stride = self.module.decorations[type_id][Decoration.ARRAY_STRIDE]
            return self.constant(RUNTIME_ARRAY_BYTES // stride)
        count = described.words[1]
        return count if described.op == Op.TYPE_ARRAY else self.constant(count)

    def check_indices(self, base: int, indices: list[int]) -> None:
        type_id = self.module.pointee(self.value_types[base])
        for index in indices:
            described = self.module.types[type_id]
            if described.op == Op.TYPE_STRUCT:
                type_id = described.words[self.module.constants[index]]
                continue
            if self.module.types[self.value_types[index]].words[0] != 32:
                index = self.emit(Op.UCONVERT, self.uint, index)
            truth, length = self.declare_type(Op.TYPE_BOOL), self.length(type_id)
            strays = self.emit(Op.UGREATER_THAN_EQUAL, truth, index, length)
            flag = self.emit(Op.SELECT, self.uint, strays, *map(self.constant, (1, 0)))
            self.record(Op.ATOMIC_UMAX, STRAYED, flag)
            type_id = described.words[0]

    def count_trip(self) -> None:
        before = self.emit(Op.LOAD, self.uint, self.trips)
        after = self.emit(Op.IADD, self.uint, before, self.constant(1))
        self.code.append(Instruction(Op.STORE, [self.trips, after]))
        self.record(Op.ATOMIC_UMAX, TRIPS, after)

    def rewrite_one(self, instruction: Instruction, in_function: bool) -> None:
        op, words = instruction.op, instruction.words
        if op == Op.ENTRY_POINT and self.is_recent:
            words = [*words, self.buffer, self.trips]
        elif Op.TYPE_VOID <= op <= Op.TYPE_POINTER:
            self.code += self.marks
            self.marks = []
        elif op in (Op.ACCESS_CHAIN, Op.IN_BOUNDS_ACCESS_CHAIN):
            self.check_indices(words[2], words[3:])
        elif op == Op.LOOP_MERGE:
            self.count_trip()
        # After the types have begun, only a result has a type as its first word.
        if not self.marks and len(words) > 1 and words[0] in self.module.types:
            if op > Op.TYPE_POINTER or op < Op.TYPE_VOID:
                self.value_types[words[1]] = words[0]
        if op not in BLOCK_ENDS:
            self.block_size += in_function
        elif self.block_size:
            self.record(Op.ATOMIC_IADD, INSTRUCTIONS, self.constant(self.block_size))
            self.block_size = 0
        self.code.append(Instruction(op, words))


def observe(lavapipe: Lavapipe, scene: Scene) -> Conduct:
    binding = scene.free_binding()
    counters = Resource(0, binding, 0, STORAGE_BUFFER, bytes(12), "III")
    watched = copy.copy(scene)
    watched.resources = [*scene.resources, counters]
    code = Watcher(scene.module, binding).rewrite()
    words = lavapipe.render(watched, code)[counters.name()]
    is_endless = words[TRIPS] >= ENDLESS_TRIPS
    return Conduct(bool(words[STRAYED]), is_endless, int(words[INSTRUCTIONS]))
