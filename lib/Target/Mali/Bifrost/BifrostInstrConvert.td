//===-- BifrostInstrConvert.td - Conversions and packing ---*- tablegen -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
//===----------------------------------------------------------------------===//
// Exact conversions
//===----------------------------------------------------------------------===//
//
//===----------------------------------------------------------------------===//

class Exact<DataTypeInfo from, DataTypeInfo to, int fixed, Mod lanes>
    : SimpleInst<OpCONVERT, to, [from], fixed, [lanes]> {
  let SwizzlesOnStage = "h0|b0|b02";
}

def BI_FMA_F16_TO_F32 : Exact<TypeF16, TypeF32, 0x700d10, Half<0, 3>>;
def BI_ADD_F16_TO_F32 : Exact<TypeF16, TypeF32, 0x3cd10, Half<0, 3>>;

defvar BytePair = SourceSwizzle<0,
    !listflatten(!foreach(Y, !range(4), !foreach(X, !range(4), "b" # X # Y))),
    4, "b01">;

//===----------------------------------------------------------------------===//
// Rounding conversions
//===----------------------------------------------------------------------===//

// Rounding away from zero has a form of its own, with the lanes elsewhere.
class Rounded<DataTypeInfo from, DataTypeInfo to, int directed, int away,
              list<Mod> lanes = [], int directedLanes = 0, int awayLanes = 0>
    : BifrostInst<OpCONVERT, to, [from], [Round<-1, DirectedOrAway>] # lanes,
        [Form<directed, [Choice<4, "round", Directed>] #
             !foreach(L, lanes, Choice<directedLanes, L.Key, L.Options>)>,
         Form<away, [Only<"round", "rtna">] #
             !foreach(L, lanes, Choice<awayLanes, L.Key, L.Options>)>]> {
  let Confirmed = ["round", "!rtna"];
}

//===----------------------------------------------------------------------===//
// Conversions to and from integers, where bit 3 means unsigned
//===----------------------------------------------------------------------===//

foreach K = ["S", "U"] in {
  defvar Sign = !if(!eq(K, "U"), 8, 0);
  defvar I8 = !cast<DataTypeInfo>("Type" # K # "8");
  defvar I16 = !cast<DataTypeInfo>("Type" # K # "16");
  defvar I32 = !cast<DataTypeInfo>("Type" # K # "32");
  defvar V2I8 = !cast<DataTypeInfo>("TypeV2" # K # "8");
  defvar V2I16 = !cast<DataTypeInfo>("TypeV2" # K # "16");

  def BI_FMA_#K#"8_TO_"#K#"32" : Exact<I8, I32, !or(0x700b40, Sign), Byte<0, 4>>;
  def BI_ADD_#K#"8_TO_"#K#"32" : Exact<I8, I32, !or(0x3cb40, Sign), Byte<0, 4>>;
  def BI_FMA_#K#"16_TO_"#K#"32"
      : Exact<I16, I32, !or(0x700cc0, Sign), Half<0, 4>>;
  def BI_ADD_#K#"16_TO_"#K#"32"
      : Exact<I16, I32, !or(0x3ccc0, Sign), Half<0, 4>>;
  def BI_ADD_#K#"8_TO_F32" : Exact<I8, TypeF32, !or(0x3cb80, Sign), Byte<0, 4>>;
  def BI_ADD_#K#"16_TO_F32"
      : Exact<I16, TypeF32, !or(0x3cce0, Sign), Half<0, 4>>;
  def BI_ADD_V2#K#"8_TO_V2"#K#"16"
      : Exact<V2I8, V2I16, !or(0x3c700, Sign), BytePair>;
  def BI_ADD_V2#K#"8_TO_V2F16"
      : Exact<V2I8, TypeV2F16, !or(0x3c800, Sign), BytePair>;

  def BI_ADD_F32_TO_#K#"32"
      : Rounded<TypeF32, I32, !or(0x3c980, Sign), !or(0x3cca0, Sign)>;
  def BI_ADD_#K#"32_TO_F32"
      : Rounded<I32, TypeF32, !or(0x3cbc0, Sign), !or(0x3cd00, Sign)>;
  let SwizzlesOnStage = "h0" in
  def BI_ADD_F16_TO_#K#"32" : Rounded<TypeF16, I32, !or(0x3c500, Sign),
                                      !or(0x3cc40, Sign), [Half<0>], 7, 5>;
  def BI_ADD_V2F16_TO_V2#K#"16" : Rounded<TypeV2F16, V2I16, !or(0x3c200, Sign),
                                          !or(0x3ca80, Sign), [Swz<0>], 6, 4>;
  def BI_ADD_V2#K#"16_TO_V2F16" : Rounded<V2I16, TypeV2F16, !or(0x3c600, Sign),
                                          !or(0x3cb00, Sign), [Swz<0>], 6, 4>;
}

//===----------------------------------------------------------------------===//
// Packing
//===----------------------------------------------------------------------===//

class PackHalves<int fixed>
    : BifrostInst<OpPACK_F16, TypeV2F16, [TypeF32, TypeF32],
        [Abs<0>, Abs<1>, Neg<0>, Neg<1>, Clamp<8>, Round<10, DirectedOrAway>],
        [Form<fixed, [SharedBit<6, ["abs0", "abs1"]>,
                      SharedBit<7, ["neg0", "neg1"]>]>]> {
  let Confirmed = ["round", "!rtna"];
}

def BI_FMA_V2F32_TO_V2F16 : PackHalves<0x6e8000>;
def BI_ADD_V2F32_TO_V2F16 : PackHalves<0x76000>;

class MakePair<int fixed> : SimpleInst<OpMKVEC, TypeV2U16, [TypeU16, TypeU16],
                                       fixed, [Half<0, 6>, Half<1, 7>]>;

def BI_FMA_MKVEC_v2i16 : MakePair<0x70f000>;
let SwizzlesOnStage = "h0" in
def BI_ADD_MKVEC_v2i16 : MakePair<0x75300>;
def BI_FMA_MKVEC_v4i8
    : SimpleInst<OpMKVEC, TypeV4U8, !listsplat(TypeU8, 4), 0x710000,
                 !foreach(I, !range(4), Byte<I, !add(12, I), ["b0", "b2"]>)>;

def BI_ADD_SWZ_v2i16 : SimpleInst<OpSWZ, TypeV2U16, [TypeV2U16], 0x3d948,
                                  [Swz<0, 4, ["h00", "h10", "", "h11"]>]>;
def BI_ADD_SWZ_v4i8 : SimpleInst<OpSWZ, TypeV4U8, [TypeV4U8], 0x3df40,
    [SourceSwizzle<0, RepeatedBytes # ["b0011", "b2233", "b1032", "b3210"], 3,
                   "b0123">]>;
