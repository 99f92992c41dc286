//===-- MaliWords.cpp - Values as 32-bit words ----------------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MaliWords.h"

using namespace llvm;

static EVT getIntegerType(SelectionDAG &DAG, unsigned Bits) {
  return EVT::getIntegerVT(*DAG.getContext(), Bits);
}

/// Whether each lane is whole words or an aligned part of one.
static bool hasRegularLanes(EVT VT) {
  unsigned Bits = VT.getScalarSizeInBits();
  return VT.isVector() && (Bits == 8 || Bits == 16 || Bits % 32 == 0);
}

static SDValue shift(unsigned Opcode, SDValue Value, unsigned Bits,
                     const SDLoc &DL, SelectionDAG &DAG) {
  EVT VT = Value.getValueType();
  return DAG.getNode(Opcode, DL, VT, Value,
                     DAG.getShiftAmountConstant(Bits, VT, DL));
}

/// One word from up to four bytes or two halves.
static SDValue packLanes(ArrayRef<SDValue> Lanes, const SDLoc &DL,
                         SelectionDAG &DAG) {
  EVT LaneVT = Lanes[0].getValueType();
  if (LaneVT == MVT::i16 || LaneVT == MVT::f16) {
    SDValue Pair[] = {Lanes[0],
                      Lanes.size() > 1 ? Lanes[1] : DAG.getUNDEF(LaneVT)};
    EVT PairVT = LaneVT == MVT::i16 ? MVT::v2i16 : MVT::v2f16;
    return DAG.getBitcast(MVT::i32, DAG.getBuildVector(PairVT, DL, Pair));
  }
  unsigned Bits = LaneVT.getSizeInBits();
  SDValue Word = DAG.getConstant(0, DL, MVT::i32);
  for (auto [I, Lane] : enumerate(Lanes)) {
    SDValue Part = DAG.getZExtOrTrunc(
        DAG.getBitcast(getIntegerType(DAG, Bits), Lane), DL, MVT::i32);
    Word = DAG.getNode(ISD::OR, DL, MVT::i32, Word,
                       shift(ISD::SHL, Part, I * Bits, DL, DAG));
  }
  return Word;
}

/// The bits of \p Value as one integer. A bitcast of odd lanes would be
/// legalised through memory, and so come back here.
static SDValue toInteger(SDValue Value, const SDLoc &DL, SelectionDAG &DAG) {
  EVT VT = Value.getValueType();
  EVT IntVT = getIntegerType(DAG, VT.getSizeInBits());
  if (!VT.isVector())
    return DAG.getBitcast(IntVT, Value);
  SmallVector<SDValue, 16> Lanes;
  DAG.ExtractVectorElements(Value, Lanes);
  SDValue Bits = DAG.getConstant(0, DL, IntVT);
  for (auto [I, Lane] : enumerate(Lanes))
    Bits = DAG.getNode(ISD::OR, DL, IntVT, Bits,
                       shift(ISD::SHL, DAG.getZExtOrTrunc(Lane, DL, IntVT),
                             I * VT.getScalarSizeInBits(), DL, DAG));
  return Bits;
}

/// The reverse, from the low bits of \p Bits.
static SDValue fromInteger(SDValue Bits, EVT VT, const SDLoc &DL,
                           SelectionDAG &DAG) {
  unsigned LaneBits = VT.getScalarSizeInBits();
  if (!VT.isVector())
    return DAG.getBitcast(
        VT, DAG.getAnyExtOrTrunc(Bits, DL, getIntegerType(DAG, LaneBits)));
  SmallVector<SDValue, 16> Lanes;
  for (unsigned Bit = 0; Bit != VT.getSizeInBits(); Bit += LaneBits)
    Lanes.push_back(fromInteger(shift(ISD::SRL, Bits, Bit, DL, DAG),
                                VT.getScalarType(), DL, DAG));
  return DAG.getBuildVector(VT, DL, Lanes);
}

SmallVector<SDValue, 4> Mali::splitIntoWords(SDValue Value, const SDLoc &DL,
                                             SelectionDAG &DAG) {
  EVT VT = Value.getValueType();
  unsigned Bits = VT.getSizeInBits();
  SmallVector<SDValue, 4> Words;
  if (hasRegularLanes(VT)) {
    SmallVector<SDValue, 16> Lanes;
    DAG.ExtractVectorElements(Value, Lanes);
    unsigned PerWord = 32 / VT.getScalarSizeInBits();
    for (ArrayRef<SDValue> Left = Lanes; !Left.empty();) {
      ArrayRef<SDValue> Group = Left.take_front(std::max(PerWord, 1u));
      if (PerWord > 1)
        Words.push_back(packLanes(Group, DL, DAG));
      else
        Words.append(splitIntoWords(Group[0], DL, DAG));
      Left = Left.drop_front(Group.size());
    }
    return Words;
  }

  Value = toInteger(Value, DL, DAG);
  // The rest of a partly filled byte is stored as zero.
  if (Bits % 8)
    Value =
        DAG.getZExtOrTrunc(Value, DL, getIntegerType(DAG, alignTo(Bits, 8)));
  for (unsigned Bit = 0; Bit < Bits; Bit += 32)
    Words.push_back(DAG.getAnyExtOrTrunc(shift(ISD::SRL, Value, Bit, DL, DAG),
                                         DL, MVT::i32));
  return Words;
}

/// An integer of a power of two of words, of which \p Words are the first.
static SDValue pairUp(ArrayRef<SDValue> Words, unsigned Count, const SDLoc &DL,
                      SelectionDAG &DAG) {
  EVT VT = getIntegerType(DAG, 32 * Count);
  if (Words.empty())
    return DAG.getUNDEF(VT);
  if (Count == 1)
    return Words[0];
  ArrayRef<SDValue> Low = Words.take_front(Count / 2);
  return DAG.getNode(ISD::BUILD_PAIR, DL, VT, pairUp(Low, Count / 2, DL, DAG),
                     pairUp(Words.drop_front(Low.size()), Count / 2, DL, DAG));
}

SDValue Mali::joinWords(ArrayRef<SDValue> Words, EVT VT, const SDLoc &DL,
                        SelectionDAG &DAG) {
  if (!hasRegularLanes(VT))
    return fromInteger(pairUp(Words, PowerOf2Ceil(Words.size()), DL, DAG), VT,
                       DL, DAG);

  EVT LaneVT = VT.getVectorElementType();
  unsigned LaneBits = LaneVT.getSizeInBits();
  SmallVector<SDValue, 16> Lanes;
  for (unsigned Bit = 0; Bit != VT.getSizeInBits(); Bit += LaneBits) {
    ArrayRef<SDValue> Parts = Words.slice(Bit / 32, divideCeil(LaneBits, 32));
    if (LaneVT == MVT::i16 || LaneVT == MVT::f16) {
      EVT PairVT = LaneVT == MVT::i16 ? MVT::v2i16 : MVT::v2f16;
      Lanes.push_back(DAG.getExtractVectorElt(
          DL, LaneVT, DAG.getBitcast(PairVT, Parts[0]), Bit / 16 % 2));
    } else if (LaneBits < 32) {
      Lanes.push_back(joinWords(shift(ISD::SRL, Parts[0], Bit % 32, DL, DAG),
                                LaneVT, DL, DAG));
    } else {
      Lanes.push_back(joinWords(Parts, LaneVT, DL, DAG));
    }
  }
  return DAG.getBuildVector(VT, DL, Lanes);
}
