"""Copies a module, with new instructions among its own."""

from __future__ import annotations

import struct

from spirv import Instruction, Module, Op


class Editor:
    def __init__(self, module: Module) -> None:
        self.module = module
        self.bound: int = module.header[3]
        # These go before the first function.
        self.declarations: list[Instruction] = []
        self.code: list[Instruction] = []
        self.types: dict[tuple[int, ...], int] = {
            (t.op, *t.words): number for number, t in module.types.items()
        }

    def fresh(self) -> int:
        self.bound += 1
        return self.bound - 1

    def declare_type(self, *key: int) -> int:
        if key not in self.types:
            self.types[key] = self.fresh()
            self.declarations.append(Instruction(key[0], [self.types[key], *key[1:]]))
        return self.types[key]

    def emit(self, op: int, type_id: int, *operands: int) -> int:
        result = self.fresh()
        self.code.append(Instruction(op, [type_id, result, *operands]))
        return result

    def rewrite_one(self, instruction: Instruction, in_function: bool) -> None:
        raise NotImplementedError

    def rewrite(self) -> bytes:
        instructions = self.module.instructions
        first = next(n for n, i in enumerate(instructions) if i.op == Op.FUNCTION)
        for instruction in instructions[:first]:
            self.rewrite_one(instruction, False)
        preamble, self.code = self.code, []
        for instruction in instructions[first:]:
            self.rewrite_one(instruction, True)
        words = [*self.module.header[:3], self.bound, 0]
        for instruction in preamble + self.declarations + self.code:
            words += [(len(instruction.words) + 1) << 16 | instruction.op]
            words += instruction.words
        return struct.pack(f"<{len(words)}I", *words)
