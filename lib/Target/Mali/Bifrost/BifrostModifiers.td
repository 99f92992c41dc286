//===-- BifrostModifiers.td - Bifrost modifiers ------------*- tablegen -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Modifiers and fields that many instructions share. A list called ...Values
// spells the values of MaliModifiers.td in order.
//
//===----------------------------------------------------------------------===//

//===----------------------------------------------------------------------===//
// Sources
//===----------------------------------------------------------------------===//

class Neg<int source, int start = -1> : SourceFlag<"neg", "Neg", source, start>;
class Abs<int source, int start = -1> : SourceFlag<"abs", "Abs", source, start>;

defvar HalfPairs = ["h00", "h10", "h01", "h11"];
defvar Halves = ["h0", "h1"];
defvar Bytes = ["b0", "b1", "b2", "b3"];
defvar RepeatedBytes = ["b0000", "b1111", "b2222", "b3333"];

// Two 16-bit lanes.
class Swz<int source, int start = -1, list<string> options = HalfPairs>
    : SourceSwizzle<source, options, start, "h01">;
class SwapHalves<int source, int start = -1>
    : Swz<source, start, ["h01", "h10"]>;
// Four 8-bit lanes.
class ByteSwz<int source, list<string> options>
    : SourceSwizzle<source, !listconcat(["b0123"], options), -1, "b0123">;
// A 16-bit or 8-bit scalar.
class Half<int source, int start = -1, string silent = "h0">
    : SourceSwizzle<source, Halves, start, "h0", silent>;
class Byte<int source, int start, list<string> options = Bytes>
    : SourceSwizzle<source, options, start, "b0">;
// A 32-bit source, or a part that is widened to 32 bits.
class Widen<int source, list<string> parts = Halves>
    : SourceSwizzle<source, !listconcat(["none"], parts), -1, "none">;
class WidenAt<int source, int start>
    : SourceSwizzle<source, ["", "none", "h0", "h1"], start, "none">;

// A modifier that has its own operand but is printed after a source.
class AfterSource<int source, string name, list<string> options, int start>
    : Mod<name, options, start> {
  let SourceIndex = source;
}

//===----------------------------------------------------------------------===//
// Instructions
//===----------------------------------------------------------------------===//

defvar ClampValues = ["none", "clamp_0_inf", "clamp_m1_1", "clamp_0_1"];
class Clamp<int start = -1, list<string> options = ClampValues>
    : Mod<"clamp", options, start, "none", ClampValues>;

defvar Directed = ["none", "rtp", "rtn", "rtz"];
defvar DirectedOrAway = !listconcat(Directed, ["rtna"]);
defvar RoundValues = !listconcat(DirectedOrAway, ["rto", "inf", "inf0"]);
class Round<int start = -1, list<string> options = Directed>
    : Mod<"round", options, start, "none", RoundValues>;

defvar Equality = ["eq", "ne"];
defvar Orderings = ["gt", "ge", "lt", "le"];
defvar Relations = ["eq", "gt", "ge", "ne", "lt", "le"];
defvar CondValues = !listconcat(Relations, ["gtlt", "total"]);
class Cmp<list<string> options, int start = -1>
    : Mod<"cmp", options, start, "none", CondValues>;

defvar ResultValues = ["i1", "f1", "m1"];
class ResultType<int start, list<string> options = ResultValues>
    : Mod<"result_type", options, start, "i1", ResultValues>;

defvar Extend = Mod<"extend", ["none", "sext", "zext"]>;

class Segment<int start, list<string> options>
    : Mod<"seg", options, start, "none",
          ["none", "wls", "stream", "ubo", "tl"]>;

class VecSize<int start> : Mod<"vecsize", ["none", "v2", "v3", "v4"], start>;

class RegisterFormat<list<string> options>
    : Mod<"register_format", !listconcat(options, ["auto"]), -1, "none",
          ["auto", "f32", "f16", "s32", "s16", "u32", "u16", "f64", "i64"]>;

//===----------------------------------------------------------------------===//
// Fields
//===----------------------------------------------------------------------===//

// One bit for a flag that must be the same on every one of `keys`.
class SharedBit<int start, list<string> keys>
    : Table<start, keys, [!listsplat("none", !size(keys)),
                          !listsplat("!none", !size(keys))]>;

// The pairs of widenings that f32 operations have on each unit.
defvar WidenPairs = [["none", "none"], ["none", "h0"], ["none", "h1"],
                     ["h0", "h0"], ["h0", "h1"], ["h1", "h1"], ["h0", "none"],
                     ["h1", "none"]];
defvar FMAWidenings = Table<9, ["swz0", "swz1"], WidenPairs>;
defvar ADDWidenings = Table<9, ["swz0", "swz1"], WidenPairs[0...3]>;

// Two `abs` flags in one bit and the order of the operands.
defvar AbsByOrder = Field<6, ["abs0", "abs1", "order"], [
    Row<0, ["none", "none", "!gt"]>, Row<0, ["abs", "none", "gt"]>,
    Row<1, ["abs", "none", "!gt"]>, Row<1, ["abs", "abs", "gt"]>]>;

// A product has one sign.
class ProductSign<int start> : Field<start, ["neg0", "neg1"], [
    Row<0, ["none", "none"]>, AliasRow<0, ["neg", "neg"]>,
    Row<1, ["none", "neg"]>, AliasRow<1, ["neg", "none"]>]>;
