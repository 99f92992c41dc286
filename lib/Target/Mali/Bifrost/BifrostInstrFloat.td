//===-- BifrostInstrFloat.td - Float arithmetic ------------*- tablegen -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

defvar F32x2 = [TypeF32, TypeF32];
defvar F32x3 = [TypeF32, TypeF32, TypeF32];
defvar V2F16x2 = [TypeV2F16, TypeV2F16];

// What two-source operations on f16 pairs have in the same place.
defvar PairMods = [Neg<0, 7>, Neg<1, 8>, Swz<0, 9>, Swz<1, 11>];

//===----------------------------------------------------------------------===//
// Addition and multiplication
//===----------------------------------------------------------------------===//

let SwapsFirstPair = true in {
  def BI_FMA_FADD_f32 : BifrostInst<OpFADD, TypeF32, F32x2,
      [Abs<1, 6>, Neg<0, 7>, Neg<1, 8>, Abs<0, 12>, Round<13>, Clamp<15>,
       Widen<0>, Widen<1>],
      [Form<0x2c0000, [FMAWidenings]>]>;

  def BI_FMA_FADD_v2f16 : BifrostInst<OpFADD, TypeV2F16, V2F16x2,
      [Abs<0>, Abs<1>] # PairMods # [Round<13>, Clamp<15>],
      [Form<0x6c0000, [AbsByOrder]>]>;

  let SwizzlesOnStage = "none", Confirmed = ["round", "!rto"] in
  def BI_ADD_FADD_f32 : BifrostInst<OpFADD, TypeF32, F32x2,
      [Round<-1, Directed # ["rto"]>, Abs<1>, Neg<0>, Neg<1>, Clamp<>, Abs<0>,
       Widen<0>, Widen<1>],
      [Form<0x20000, [Bit<6, "abs1">, Bit<7, "neg0">, Bit<8, "neg1">,
                      ADDWidenings, Choice<11, "clamp", ClampValues>,
                      Choice<13, "round", Directed>, Bit<15, "abs0">]>,
       Form<0x75200, [Only<"round", "rto">]>]>;

  def BI_FMA_FMA_f32 : BifrostInst<OpFMA, TypeF32, F32x3,
      [Widen<0>, Widen<1>, Neg<0>, Neg<1>, Abs<0, 12>, Round<13>, Clamp<15>,
       Abs<1, 19>, Neg<2, 18>, Abs<2, 20>],
      [Form<0x000000, [FMAWidenings, ProductSign<17>]>]>;
}

def BI_ADD_FADD_v2f16 : SimpleInst<OpFADD, TypeV2F16, V2F16x2, 0xa0000,
    [Abs<1, 6>] # PairMods # [Round<13>, Abs<0, 15>]>;

def BI_FMA_FMA_v2f16 : BifrostInst<OpFMA, TypeV2F16, V2F16x2 # [TypeV2F16],
    [Neg<0>, Neg<1>, Swz<0, 9>, Swz<1, 11>, Round<13>, Clamp<15>, Neg<2, 18>,
     Swz<2, 19>],
    [Form<0x400000, [ProductSign<17>]>]>;

//===----------------------------------------------------------------------===//
// Scaling by powers of two
//===----------------------------------------------------------------------===//

defvar SpecialValueNames = ["none", "n", "left", "scale16"];

class ScaledFMA<DataTypeInfo type, DataTypeInfo scale, int fixed,
                list<string> specials>
    : BifrostInst<OpFMA_RSCALE, type, [type, type, type, scale],
        [Round<-1, ["none", "rtz"]>, Clamp<>, Neg<0>, Neg<1>, Abs<0, 15>,
         Neg<2, 17>, Mod<"special", specials>],
        [Form<fixed, [ProductSign<16>, Choice<12, "clamp", ClampValues>]>,
         Form<!or(fixed, 0x4000), [
             ProductSign<16>,
             Table<12, ["special", "round"], [
                 ["n", "none"], ["n", "rtz"], ["scale16", "none"],
                 ["left", "none"]]>]>]>;

def BI_FMA_FMA_RSCALE_f32
    : ScaledFMA<TypeF32, TypeS32, 0x280000, SpecialValueNames>;
def BI_FMA_FMA_RSCALE_v2f16
    : ScaledFMA<TypeV2F16, TypeV2S16, 0x680000, SpecialValueNames[0...2]>;

def BI_ADD_FADD_RSCALE_f32
    : BifrostInst<OpFADD_RSCALE, TypeF32, F32x2 # [TypeS32],
        [Clamp<-1, ["none", "clamp_0_1"]>, Toggle<"special", -1, "n">,
         Round<-1, DirectedOrAway>, Abs<1, 12>, Neg<0, 13>, Neg<1, 14>,
         Abs<0, 16>],
        [Form<0x88000, [Bit<10, "clamp">]>,
         Form<0x88000, [Only<"special", "n">,
                        Choice<9, "round", ["", "", "", "rtna"] # Directed>]>]>;

def BI_FMA_FADD_LSCALE_f32 : SimpleInst<OpFADD_LSCALE, TypeF32, F32x2, 0x70f400,
    [Abs<0, 6>, Neg<0, 7>, Abs<1, 8>, Neg<1, 9>]>;

defvar LdexpRound = Round<6, DirectedOrAway # ["", "inf", "inf0"]>;
def BI_ADD_LDEXP_f32
    : SimpleInst<OpLDEXP, TypeF32, [TypeF32, TypeS32], 0x74c00, [LdexpRound]>;
def BI_ADD_LDEXP_v2f16 : SimpleInst<OpLDEXP, TypeV2F16, [TypeV2F16, TypeV2S16],
                                    0x74e00, [LdexpRound]>;

//===----------------------------------------------------------------------===//
// Rounding, fractions and exponents
//===----------------------------------------------------------------------===//

// These take an f32 or an f16 pair, and bit 5 says which.
foreach Suffix = ["f32", "v2f16"] in {
  defvar Ty = TypeOf<Suffix>.Ret;
  defvar IsF32 = !eq(Ty, TypeF32);
  defvar Size = !if(IsF32, 0x20, 0);
  defvar Lanes = !if(IsF32, WidenAt<0, 3>, Swz<0, 3>);
  defvar Signs = [Abs<0, 7>, Neg<0, 8>];

  def BI_FMA_FROUND_#Suffix : BifrostInst<OpFROUND, Ty, [Ty],
      Signs # [Lanes, Round<-1, DirectedOrAway>],
      [Form<!or(0x70c000, Size), [Choice<9, "round", Directed>]>,
       Form<!or(0x707600, Size), [Only<"round", "rtna">]>]>;

  let SwizzlesOnStage = !if(IsF32, "none", "*") in {
    def BI_ADD_FROUND_#Suffix : SimpleInst<OpFROUND, Ty, [Ty],
        !or(0x3e800, Size), Signs # [Lanes, Round<9>]>;
    def BI_ADD_LOGB_#Suffix : OpaqueInst<1, !or(0x3d980, Size), [Lanes]>;
    def BI_ADD_ILOGB_#Suffix : OpaqueInst<1, !or(0x3d9c0, Size), [Lanes]>;

    foreach UnitName = ["FMA", "ADD"] in {
      defvar Base = !or(!if(!eq(UnitName, "FMA"), 0x701800, 0x3d800), Size);
      def BI_#UnitName#_FREXPE_#Suffix : BifrostInst<OpFREXPE, Ty, [Ty],
          [Neg<0>, Toggle<"sqrt">, Toggle<"log">, Lanes],
          [Form<!or(Base, 0x400), [Bit<6, "neg0">, Bit<8, "sqrt">]>,
           Form<!or(Base, 0x600), [Only<"log", "log">]>]>;
      def BI_#UnitName#_FREXPM_#Suffix : BifrostInst<OpFREXPM, Ty, [Ty],
          [Abs<0, 6>, Toggle<"sqrt">, Toggle<"log">, Lanes, Neg<0>],
          [Form<!or(Base, 0x300), [Bit<7, "sqrt">]>,
           Form<!or(Base, 0x200), [Only<"log", "log">, Bit<7, "neg0">]>]>;
    }
  }
}

//===----------------------------------------------------------------------===//
// Minimum, maximum and comparison
//===----------------------------------------------------------------------===//

defvar NaNMode = Mod<"nan_mode", ["nan_suppress", "nan_propagate", "c",
                                  "inverse_c"], 13, "nan_suppress">;

multiclass MinMax<OperationInfo op, int fixed> {
  def _f32 : SimpleInst<op, TypeF32, F32x2, fixed,
      [Abs<1, 6>, Neg<0, 7>, Neg<1, 8>, Clamp<11>, NaNMode, Abs<0, 15>]>;
  let SwapsFirstPair = true in
  def _v2f16 : BifrostInst<op, TypeV2F16, V2F16x2,
      [Abs<0>, Abs<1>] # PairMods # [NaNMode],
      [Form<!or(fixed, 0x80000), [AbsByOrder]>]>;
}

defm BI_ADD_FMAX : MinMax<OpFMAX, 0x00000>;
defm BI_ADD_FMIN : MinMax<OpFMIN, 0x10000>;

let SwapsFirstPair = true in {
  def BI_FMA_FCMP_f32 : BifrostInst<OpCMP_OR, TypeF32, F32x2,
      [Widen<0>, Widen<1>, Abs<1, 6>, Neg<0, 7>, Neg<1, 8>, Abs<0, 12>,
       Cmp<CondValues, 13>, ResultType<16>],
      [Form<0x240000, [FMAWidenings]>]>;

  def BI_FMA_FCMP_v2f16 : BifrostInst<OpCMP_OR, TypeV2F16, V2F16x2,
      [Abs<0>, Abs<1>, Cmp<CondValues>] # PairMods # [ResultType<16>],
      [Form<0x640000, [AbsByOrder, Choice<13, "cmp", CondValues[0...6]>]>,
       Form<0x64e000, [Only<"cmp", "total">, Only<"order", "!gt">]>]>;

  let SwizzlesOnStage = "none" in
  def BI_ADD_FCMP_f32 : BifrostInst<OpCMP_OR, TypeF32, F32x2,
      [Widen<0>, Widen<1>, Neg<0>, Neg<1>, Cmp<CondValues, 6>, Abs<0, 11>,
       Abs<1, 12>, ResultType<14>],
      [Form<0x30000, [ADDWidenings, Bit<13, "neg0">]>]>;

  def BI_ADD_FCMP_v2f16 : BifrostInst<OpCMP_OR, TypeV2F16, V2F16x2,
      [Neg<0>, Neg<1>, Cmp<CondValues, 6>, Swz<0, 9>, Swz<1, 11>,
       ResultType<14>],
      [Form<0xb0000, [Bit<13, "neg0">]>]>;
}

//===----------------------------------------------------------------------===//
// Operations whose meaning is not public
//===----------------------------------------------------------------------===//

def BI_FMA_QUIET_f32 : OpaqueInst<1, 0x701970>;
def BI_ADD_QUIET_f32 : OpaqueInst<1, 0x3d970>;
def BI_FMA_QUIET_v2f16 : OpaqueInst<1, 0x701900, [Swz<0, 4>]>;
def BI_ADD_QUIET_v2f16 : OpaqueInst<1, 0x3d900, [Swz<0, 4>]>;

def BI_FMA_FMUL_SLICE_f32 : OpaqueInst<2, 0x70cb40>;
def BI_FMA_FMUL_CSLICE
    : OpaqueInst<2, 0x70d000, [Half<0, 6>, Abs<0, 7>, Neg<0, 8>]>;
def BI_ADD_FPOW_SC_APPLY : OpaqueInst<2, 0x75080>;

def BI_FMA_VN_ASST1_f16
    : OpaqueInst<3, 0x6eb000, [Toggle<"h", 9>, Toggle<"l", 10>, Neg<2, 11>]>;
def BI_FMA_VN_ASST1_f32 : OpaqueInst<4, 0x27c000, [Neg<2, 12>]>;
def BI_ADD_VN_ASST2_v2f16 : OpaqueInst<1, 0x3dfa0, [Neg<0, 3>]>;
def BI_ADD_VN_ASST2_f32
    : BifrostInst<OpUnknown, TypeNone, [TypeU32], [Toggle<"scale">, Neg<0>],
        [Form<0x3df80, [Bit<3, "neg0">]>,
         Form<0x3de80, [Only<"scale", "scale">, Bit<4, "neg0">]>]>;
