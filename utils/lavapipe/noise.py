"""Rewrites a module so that it takes the liberties that Vulkan allows.

Each float operation errs by about its stated precision, a RelaxedPrecision one
may work in 16 bits, and what is undefined becomes an arbitrary number. How far
the outputs then move shows how far two correct implementations may differ.
"""

from __future__ import annotations

import random
import struct

from editor import Editor
from spirv import Decoration, Instruction, Module, Op, Storage, decode_string

ULP = 2.0**-23
HALF_ULP = 2.0**-10

# Errors relative to the result, in ULP. Products may be fused or not, and the
# operations that sum them may do so in any order.
ARITHMETIC: dict[int, float] = {
    Op.FADD: 1,
    Op.FSUB: 1,
    Op.FMUL: 1,
    Op.FDIV: 2.5,
    **dict.fromkeys(range(140, 149), 2),  # From OpFRem to OpDot.
}
# The instructions of GLSL.std.450 that are not exact, in ULP likewise.
EXTENDED: dict[int, float] = {
    **dict.fromkeys([11, 12, 46, 49, 50], 2),  # Radians, degrees, mixes, fma.
    **dict.fromkeys([13, 14, 15], 4),  # Sine, cosine, tangent.
    **dict.fromkeys(range(16, 26), 4096),  # Their inverses; hyperbolic functions.
    **dict.fromkeys(range(26, 31), 16),  # Powers and logarithms.
    **dict.fromkeys([31, 32, 33, 34, *range(66, 73)], 4),  # Roots and geometry.
}
# These have an absolute bound instead.
ABSOLUTE = {
    13: 2.0**-11,
    14: 2.0**-11,
    15: 2.0**-11,
    28: 2.0**-21,
    30: 2.0**-21,
}
UNINITIALIZED = (Storage.OUTPUT, Storage.PRIVATE, Storage.FUNCTION)


class Rewriter(Editor):
    def __init__(self, module: Module, seed: int, relaxed: bool) -> None:
        super().__init__(module)
        self.random = random.Random(seed)
        self.relaxed = relaxed
        self.value_types: dict[int, int] = {}
        self.narrowed: set[int] = set()
        self.glsl = {
            i.words[0]
            for i in module.instructions
            if i.op == Op.EXT_INST_IMPORT
            and decode_string(i.words[1:]) == "GLSL.std.450"
        }

    def width(self, type_id: int | None) -> int:
        """The components of an f32 scalar or vector; 0 for any other type."""
        described = self.module.types.get(type_id or 0)
        if described and described.op == Op.TYPE_VECTOR:
            return described.words[1] * self.width(described.words[0])
        return int(described == Instruction(Op.TYPE_FLOAT, [32]))

    def constant(self, type_id: int, centre: float, spread: float) -> int:
        result = self.fresh()
        if (width := self.width(type_id)) > 1:
            scalar = self.module.types[type_id].words[0]
            parts = [self.constant(scalar, centre, spread) for _ in range(width)]
            made = Instruction(Op.CONSTANT_COMPOSITE, [type_id, result, *parts])
        else:
            value = centre + spread * self.random.uniform(-1, 1)
            (bits,) = struct.unpack("<I", struct.pack("<f", value))
            made = Instruction(Op.CONSTANT, [type_id, result, bits])
        self.declarations.append(made)
        return result

    def scale(self, value: int, type_id: int, error: float) -> int:
        return self.emit(Op.FMUL, type_id, value, self.constant(type_id, 1, error))

    def narrow(self, value: int, type_id: int) -> int:
        if value in self.narrowed:
            return value
        return self.emit(Op.QUANTIZE_TO_F16, type_id, value)

    def replace_nan(self, value: int, type_id: int) -> int:
        truth = self.declare_type(Op.TYPE_BOOL)
        if (width := self.width(type_id)) > 1:
            truth = self.declare_type(Op.TYPE_VECTOR, truth, width)
        is_nan = self.emit(Op.IS_NAN, truth, value)
        return self.emit(
            Op.SELECT, type_id, is_nan, self.constant(type_id, 0, 8), value
        )

    def disturb(self, instruction: Instruction) -> None:
        op, (type_id, result, *operands) = instruction.op, instruction.words
        name = operands[1] if op == Op.EXT_INST and operands[0] in self.glsl else 0
        error = EXTENDED.get(name, 0) + ARITHMETIC.get(op, 0)
        marks = self.module.decorations[result]
        is_half = self.relaxed and Decoration.RELAXED_PRECISION in marks
        # Sums of products and angles lose what their operands' last bits held.
        for at in range(2 if name else 0, len(operands) if error or name else 0):
            operand_type = self.value_types.get(operands[at])
            if operand_type and is_half:
                operands[at] = self.narrow(operands[at], operand_type)
            elif operand_type and error > 1:
                operands[at] = self.scale(operands[at], operand_type, ULP)

        value = self.emit(op, type_id, *operands)
        if error:
            value = self.scale(value, type_id, HALF_ULP if is_half else error * ULP)
        if op in (Op.FREM, Op.FMOD):
            # The product that is subtracted may be rounded or not.
            part = self.constant(type_id, 0, HALF_ULP if is_half else ULP)
            part = self.emit(Op.FMUL, type_id, operands[0], part)
            value = self.emit(Op.FADD, type_id, value, part)
        if name in ABSOLUTE:
            offset = self.constant(type_id, 0, 2.0**-7 if is_half else ABSOLUTE[name])
            value = self.emit(Op.FADD, type_id, value, offset)
        if is_half:
            value = self.narrow(value, type_id)
            self.narrowed.add(result)
        if name or op == Op.FDIV:
            self.replace_nan(value, type_id)
        self.code[-1].words[1] = result

    def rewrite_one(self, instruction: Instruction, in_function: bool) -> None:
        op, words = instruction.op, instruction.words
        if op == Op.VARIABLE and len(words) == 3 and words[2] in UNINITIALIZED:
            if self.width(pointee := self.module.pointee(words[0])):
                words = words + [self.constant(pointee, 0, 8)]
        # Only a result has a type as its first word.
        is_float = len(words) > 2 and op != Op.FUNCTION and self.width(words[0])
        if is_float:
            self.value_types[words[1]] = words[0]
        is_sample = op in range(87, 98)
        computes = op in ARITHMETIC or op in (Op.EXT_INST, Op.LOAD) or is_sample
        if is_float and in_function and computes:
            self.disturb(instruction)
            return
        if not in_function:
            self.code += self.declarations
            self.declarations = []
        self.code.append(Instruction(op, words))


def add_noise(module: Module, seed: int, relaxed: bool) -> bytes:
    return Rewriter(module, seed, relaxed).rewrite()
