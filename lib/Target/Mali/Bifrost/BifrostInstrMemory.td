//===-- BifrostInstrMemory.td - Loads, stores and atomics --*- tablegen -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The first two sources are the words of an address, or an offset into a
// segment and then zero or the number of a uniform buffer.
//
//===----------------------------------------------------------------------===//

defvar Address = [TypeU32, TypeU32];

//===----------------------------------------------------------------------===//
// Loads and stores
//===----------------------------------------------------------------------===//

defvar LoadSegment =
    Segment<6, ["", "none", "wls", "stream", "ubo", "", "", "tl"]>;

class Load<int size, list<Form> forms, list<Mod> mods = []>
    : BifrostInst<OpLOAD, TypeNone, Address, [LoadSegment] # mods, forms> {
  let Message = MessageLoad;
  let HasResult = false;
  let StagingWrites = !div(!add(size, 31), 32);
  let AccessBytes = !div(size, 8);
  let mayLoad = true;
}

// `options` begins with the lowest lane of the loaded size.
class LoadLane<list<string> options>
    : Mod<"lane_dest", options, -1, options[0],
          [options[0], "b1", "b2", "b3",
           !if(!eq(options[0], "h0"), "", "h0"), "h1", "w0", "d0"]>;

class Extending<int fixed, Field lane>
    : Form<fixed, [Choice<9, "extend", ["sext", "zext"]>, lane]>;

def BI_ADD_LOAD_i8 : Load<8,
    [Form<0x60000, [Choice<9, "lane_dest", Bytes>]>,
     Extending<0x63800, Choice<10, "lane_dest", Halves>>,
     Extending<0x63400, Only<"lane_dest", "w0">>,
     Extending<0x61400, Only<"lane_dest", "d0">>],
    [LoadLane<Bytes # Halves # ["w0", "d0"]>, Extend]>;
def BI_ADD_LOAD_i16 : Load<16,
    [Form<0x60800, [Choice<9, "lane_dest", Halves>]>,
     Extending<0x63000, Only<"lane_dest", "w0">>,
     Extending<0x61800, Only<"lane_dest", "d0">>],
    [LoadLane<Halves # ["w0", "d0"]>, Extend]>;
def BI_ADD_LOAD_i24 : Load<24, [Form<0x65000>]>;
def BI_ADD_LOAD_i32 : Load<32,
    [Form<0x60c00>, Extending<0x61c00, Only<"lane_dest", "d0">>],
    [LoadLane<["none", "d0"]>, Extend]>;
def BI_ADD_LOAD_i48 : Load<48, [Form<0x65200>]>;
def BI_ADD_LOAD_i64 : Load<64, [Form<0x60e00>]>;
def BI_ADD_LOAD_i96 : Load<96, [Form<0x65400>]>;
def BI_ADD_LOAD_i128 : Load<128, [Form<0x61000>]>;

class Store<int size, int fixed>
    : SimpleInst<OpSTORE, TypeNone, Address, fixed,
        [Segment<6, ["", "none", "wls", "stream", "", "", "", "tl"]>]> {
  let Message = MessageStore;
  let HasResult = false;
  let StagingReads = !div(!add(size, 31), 32);
  let AccessBytes = !div(size, 8);
  let mayStore = true;
}

def BI_ADD_STORE_i8 : Store<8, 0x62000>;
def BI_ADD_STORE_i16 : Store<16, 0x62800>;
def BI_ADD_STORE_i24 : Store<24, 0x65800>;
def BI_ADD_STORE_i32 : Store<32, 0x62c00>;
def BI_ADD_STORE_i48 : Store<48, 0x65a00>;
def BI_ADD_STORE_i64 : Store<64, 0x62e00>;
def BI_ADD_STORE_i96 : Store<96, 0x65c00>;
def BI_ADD_STORE_i128 : Store<128, 0x61200>;

// The third source describes the format to convert from or to.
class Converting<OperationInfo op, MessageInfo message, int fixed>
    : SimpleInst<op, TypeNone, Address # [TypeU32], fixed, [VecSize<9>]> {
  let Message = message;
  let HasResult = false;
  let SelectorSets = [AnySelector, AnySelector, NotStage];
}

let StagingWrites = VariableCount, mayLoad = true in
def BI_ADD_LD_CVT : Converting<OpLD_CVT, MessageLoad, 0xc9000>;
let StagingReads = VariableCount, mayStore = true in
def BI_ADD_ST_CVT : Converting<OpST_CVT, MessageStore, 0xc9800>;

let Message = MessageAttribute, HasResult = false, StagingWrites = 2,
    hasSideEffects = true in
def BI_ADD_LD_GCLK_u64 : SimpleInst<OpLD_GCLK, TypeU64, [], 0xd7800,
    [Mod<"source", !listsplat("", 6) # ["system_timestamp", "cycle_counter"],
         0>]>;

//===----------------------------------------------------------------------===//
// Segment addresses: the FMA unit gives the low word, the ADD unit the high
//===----------------------------------------------------------------------===//

class SegmentAddress<OperationInfo op, int fixed>
    : SimpleInst<op, TypeU32, [TypeU32], fixed,
        [Segment<3, ["", "", "wls", "", "", "", "", "tl"]>,
         Toggle<"preserve_null", 7>]>;

def BI_FMA_SEG_ADD : SegmentAddress<OpSEG_ADD, 0x701500>;
let NeedsPartner = true in
def BI_ADD_SEG_ADD : SegmentAddress<OpSEG_ADD, 0x3d500>;
def BI_FMA_SEG_SUB : SegmentAddress<OpUnknown, 0x701540>;
def BI_ADD_SEG_SUB : SegmentAddress<OpUnknown, 0x3d540>;

//===----------------------------------------------------------------------===//
// Atomics
//===----------------------------------------------------------------------===//

class Exchange<OperationInfo op, DataTypeInfo type, int fixed, int reads,
               int writes>
    : SimpleInst<op, type, Address, fixed, [Segment<9, ["none", "wls"]>]> {
  defvar Words = !div(type.Bits, 32);
  let Message = MessageAtomic;
  let HasResult = false;
  let StagingReads = !mul(reads, Words);
  let StagingWrites = !mul(writes, Words);
  let AccessBytes = !mul(Words, 4);
  let mayLoad = true;
  let mayStore = true;
}

def BI_ADD_AXCHG_i32 : Exchange<OpAXCHG, TypeU32, 0x640c0, 1, 1>;
def BI_ADD_AXCHG_i64 : Exchange<OpAXCHG, TypeU64, 0x64100, 1, 1>;
def BI_ADD_ACMPXCHG_i32 : Exchange<OpACMPXCHG, TypeU32, 0x644c0, 2, 1>;
def BI_ADD_ACMPXCHG_i64 : Exchange<OpACMPXCHG, TypeU64, 0x64500, 2, 1>;
def BI_ADD_ACMPSTORE_i32 : Exchange<OpUnknown, TypeU32, 0x648c0, 2, 0>;
def BI_ADD_ACMPSTORE_i64 : Exchange<OpUnknown, TypeU64, 0x64900, 2, 0>;

// Any other atomic is an *ATOM_C form beside +ATOM_CX, and then *ATOM_POST on
// the two values that come back.
let Message = MessageAtomic, HasResult = false, NeedsPartner = true,
    StagingReads = VariableCount, StagingWrites = VariableCount, mayLoad = true,
    mayStore = true in
def BI_ADD_ATOM_CX
    : SimpleInst<OpATOM_CX, TypeNone, Address # [TypeU32], 0xd7400>;

// Only 64-bit atomics have the additions that extend their operand.
defvar AtomOperations = ["aadd", "", "", "", "", "", "asmin", "asmax", "aumin",
                         "aumax", "aand", "aor", "axor"];
class AtomOpc<DataTypeInfo type, int start>
    : Mod<"atom_opc",
          !if(!eq(type, TypeU64), ["aaddu", "aadds"], ["", ""]) #
              AtomOperations, start>;

class AtomStart<OperationInfo op, DataTypeInfo type, int fixed,
                list<DataTypeInfo> operand, Mod opc>
    : SimpleInst<op, type, Address # operand, fixed, [opc]> {
  let HasResult = false;
  let IsLast = true;
  let NeedsPartner = true;
  let SelectorSets = [!and(NotPort2, NotStage), !and(NotPort2, NotStage),
                      NotStage];
  let AccessBytes = !div(type.Bits, 8);
}

foreach Suffix = ["i32", "i64"] in {
  defvar Ty = TypeOf<Suffix>.Ret;
  defvar Base = !if(!eq(Ty, TypeU32), 0x2f4000, 0x2f0000);
  defvar WithOne =
      Mod<"atom_opc", ["ainc", "adec", "aumax1", "asmax1", "aor1"], 6>;
  def BI_FMA_ATOM_C_#Suffix
      : AtomStart<OpATOM_C, Ty, Base, [TypeU32], AtomOpc<Ty, 9>>;
  def BI_FMA_ATOM_C_RETURN_#Suffix : AtomStart<OpATOM_C_RETURN, Ty,
      !or(Base, 0x2000), [TypeU32], AtomOpc<Ty, 9>>;
  def BI_FMA_ATOM_C1_#Suffix
      : AtomStart<OpATOM_C1, Ty, !or(Base, 0x1e00), [], WithOne>;
  def BI_FMA_ATOM_C1_RETURN_#Suffix
      : AtomStart<OpATOM_C1_RETURN, Ty, !or(Base, 0x3e00), [], WithOne>;
  def BI_FMA_ATOM_POST_#Suffix : SimpleInst<OpATOM_POST, Ty, [TypeU32, TypeU32],
      !if(!eq(Ty, TypeU32), 0x6ee400, 0x6ee000), [AtomOpc<Ty, 6>]>;
}

def BI_FMA_ATOM_PRE_i64 : OpaqueInst<3, 0x6ec000, [AtomOpc<TypeU64, 9>]>;
