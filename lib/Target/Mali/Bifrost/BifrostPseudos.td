//===-- BifrostPseudos.td - Bifrost pseudo instructions ----*- tablegen -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
//===----------------------------------------------------------------------===//
// Before scheduling
//===----------------------------------------------------------------------===//
//
//===----------------------------------------------------------------------===//

// Stands for the instructions `fma` and `add` in one tuple, until the clause
// scheduler expands it. Modifiers go to whichever has an operand of that name.
class TuplePseudo<OperationInfo op, DataTypeInfo type,
                  list<DataTypeInfo> sources, list<string> modifiers,
                  BifrostInst fma, BifrostInst add>
    : BifrostOperands<op, type, !size(sources)> {
  BifrostInst FMAOpcode = fma;
  BifrostInst ADDOpcode = add;
  let Sources = !foreach(Ty, sources, Source<Ty>);
  let ModifierOperands = modifiers;
  let Message = add.Message;
  let HasResult = false;
  let mayLoad = add.mayLoad;
  let mayStore = add.mayStore;
  let hasSideEffects = add.hasSideEffects;
  let isConvergent = add.isConvergent;
  let isPseudo = true;
}

def BifrostTuplePseudoTable : GenericTable {
  let FilterClass = "TuplePseudo";
  let Fields = ["Opcode", "FMAOpcode", "ADDOpcode"];
  let PrimaryKey = ["Opcode"];
  let PrimaryKeyName = "lookupTuplePseudo";
}

// The operand is at the start of $sr. $sw gets the two values from which
// *ATOM_POST makes the old one.
class AtomPseudo<OperationInfo op, string suffix, string start, int reads,
                 int writes>
    : TuplePseudo<op, TypeOf<suffix>.Ret, Address, ["atom_opc"],
                  !cast<BifrostInst>("BI_FMA_" # start # "_" # suffix),
                  BI_ADD_ATOM_CX> {
  defvar Count = !div(TypeOf<suffix>.Ret.Bits, 32);
  let StagingReads = !mul(reads, Count);
  let StagingWrites = !mul(writes, Count);
  let AccessBytes = !mul(Count, 4);
}

foreach Ty = ["i32", "i64"] in {
  def BI_ATOM_#Ty : AtomPseudo<OpATOM, Ty, "ATOM_C", 1, 0>;
  def BI_ATOM_RETURN_#Ty : AtomPseudo<OpATOM, Ty, "ATOM_C_RETURN", 1, 2>;
  def BI_ATOM1_#Ty : AtomPseudo<OpATOM1, Ty, "ATOM_C1", 0, 0>;
  def BI_ATOM1_RETURN_#Ty : AtomPseudo<OpATOM1, Ty, "ATOM_C1_RETURN", 0, 2>;
}

// $dst is the FMA unit's result and $dst2 the ADD unit's.
let OutOperandList = (outs GPR32:$dst, GPR32:$dst2) in {
  def BI_SEG_ADD : TuplePseudo<OpSEG_ADD, TypeU64, Address, ["seg"],
                               BI_FMA_SEG_ADD, BI_ADD_SEG_ADD>;
  def BI_CUBEFACE : TuplePseudo<OpCUBEFACE1, TypeNone, F32x3, [],
                                BI_FMA_CUBEFACE1, BI_ADD_CUBEFACE2>;
}

// An image access through the descriptor table that $table names.
let StagingWrites = 3 in
def BI_LEA_ATTR_TEX_TABLE
    : TuplePseudo<OpLEA_ATTR_TEX, TypeNone, U32x3, ["register_format", "table"],
                  BI_FMA_DTSEL_IMM, BI_ADD_LEA_ATTR_TEX>;
let StagingWrites = VariableCount in
def BI_LD_ATTR_TEX_TABLE
    : TuplePseudo<OpLD_ATTR_TEX, TypeNone, U32x3,
                  ["register_format", "vecsize", "table"], BI_FMA_DTSEL_IMM,
                  BI_ADD_LD_ATTR_TEX>;

// The number of $sw2 joins the literal $descriptor once it is known.
let OutOperandList = (outs BifrostStaging:$sw, BifrostStaging:$sw2),
    StagingWrites = VariableCount in
def BI_TEXC_DUAL : TuplePseudo<OpTEX_DUAL, TypeNone, F32x2,
                               ["descriptor", "skip", "lod_mode"], BI_FMA_NOP,
                               BI_ADD_TEXC>;

// $src0 and $sw must be r60.
let StagingWrites = 1,
    Sources = [Source<TypeU32>,
               Source<TypeF32, [SwizzleNone, SwizzleH0, SwizzleH1]>] in
def BI_ATEST : TuplePseudo<OpATEST, TypeNone, [TypeU32, TypeF32], [],
                           BI_FMA_NOP, BI_ADD_ATEST>;

let StagingReads = VariableCount in {
  // $sr must start at r0. It may call a blend shader, which destroys registers.
  let Defs = !foreach(I, !range(16), !cast<Register>("R" # I)) # [R48] in
  def BI_BLEND : TuplePseudo<OpBLEND, TypeNone, U32x3, ["render_target"],
                             BI_FMA_NOP, BI_ADD_BLEND>;

  // For blend shaders themselves, whose descriptor never calls anything.
  def BI_BLEND_FIXED
      : TuplePseudo<OpBLEND, TypeNone, U32x3, [], BI_FMA_NOP, BI_ADD_BLEND>;
}

//===----------------------------------------------------------------------===//
// After scheduling
//===----------------------------------------------------------------------===//

class ClausePseudo<dag operands> : MaliInst<SetBifrost, OpUnknown, TypeNone> {
  let OutOperandList = (outs);
  let InOperandList = operands;
  let SchedRW = [WriteALU];
  let isPseudo = true;
  let isCodeGenOnly = true;
}

// In MIR, the first instruction of a clause's bundle, which is followed by the
// two instructions of each tuple. In MC, the whole clause.
let hasSideEffects = true in
def BI_CLAUSE : ClausePseudo<(ins i64imm:$header, variable_ops)>;

// What the disassembler makes of the zeros after a program.
def BI_PADDING : ClausePseudo<(ins i64imm:$size)>;
