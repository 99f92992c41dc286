//===-- MaliLowerArithmetic.cpp - Custom DAG operations -------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MaliISelLowering.h"
#include "MaliMachineFunctionInfo.h"
#include "MaliSubtarget.h"
#include "llvm/CodeGen/SelectionDAG.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

static SDValue lowerBooleanArithmetic(SDValue Op, SelectionDAG &DAG) {
  SDLoc DL(Op);
  SDValue A = Op.getOperand(0);
  auto Logic = [&](unsigned Opcode, SDValue B) {
    return DAG.getNode(Opcode, DL, MVT::i1, A, B);
  };
  switch (Op.getOpcode()) {
  case ISD::ADD:
  case ISD::SUB:
    return Logic(ISD::XOR, Op.getOperand(1));
  case ISD::MUL:
  case ISD::UMIN:
  case ISD::SMAX:
    return Logic(ISD::AND, Op.getOperand(1));
  case ISD::UMAX:
  case ISD::SMIN:
  case ISD::UADDSAT:
  case ISD::SADDSAT:
    return Logic(ISD::OR, Op.getOperand(1));
  case ISD::USUBSAT:
  case ISD::SSUBSAT:
    return Logic(ISD::AND, DAG.getNOT(DL, Op.getOperand(1), MVT::i1));
  case ISD::CTLZ:
  case ISD::CTTZ:
    return DAG.getNOT(DL, A, MVT::i1);
  case ISD::ABS:
  case ISD::CTPOP:
  case ISD::BITREVERSE:
    return A;
  default:
    llvm_unreachable("no custom lowering for this operation");
  }
}

/// Adds the number just below one half, which carries every tie away from zero
/// and nothing less than a tie.
static SDValue lowerRound(SDValue Op, SelectionDAG &DAG) {
  SDLoc DL(Op);
  EVT VT = Op.getValueType();
  APFloat Bias(VT.getFltSemantics(), "0.5");
  Bias.next(/*nextDown=*/true);
  SDValue X = Op.getOperand(0);
  SDValue Away =
      DAG.getNode(ISD::FCOPYSIGN, DL, VT, DAG.getConstantFP(Bias, DL, VT), X);
  return DAG.getNode(ISD::FTRUNC, DL, VT,
                     DAG.getNode(ISD::FADD, DL, VT, X, Away));
}

/// Flushes the operand of a rounding that would not, if the program flushes.
static SDValue lowerDirectedRound(SDValue Op, SelectionDAG &DAG) {
  auto &Info = *DAG.getMachineFunction().getInfo<MaliMachineFunctionInfo>();
  SDValue X = Op.getOperand(0);
  if (Info.program().Flush == Mali::FlushMode::None ||
      is_contained(
          {ISD::FCANONICALIZE, ISD::FADD, ISD::FSUB, ISD::FMUL, ISD::FMA},
          X.getOpcode()))
    return Op;
  SDLoc DL(Op);
  return DAG.getNode(Op.getOpcode(), DL, MVT::f32,
                     DAG.getNode(ISD::FCANONICALIZE, DL, MVT::f32, X));
}

/// Moves the sign of an operand of another width into place.
static SDValue lowerCopySign(SDValue Op, SelectionDAG &DAG) {
  SDLoc DL(Op);
  EVT VT = Op.getValueType();
  SDValue Sign = Op.getOperand(1);
  if (Sign.getValueType() == VT)
    return Op;
  SDValue Sixteen = DAG.getConstant(16, DL, MVT::i32);
  if (VT == MVT::f32) {
    Sign = DAG.getNode(MaliISD::HALF_TO_WORD, DL, MVT::i32, Sign);
    Sign =
        DAG.getBitcast(VT, DAG.getNode(ISD::SHL, DL, MVT::i32, Sign, Sixteen));
  } else {
    Sign = DAG.getNode(ISD::SRL, DL, MVT::i32, DAG.getBitcast(MVT::i32, Sign),
                       Sixteen);
    Sign = DAG.getNode(MaliISD::WORD_TO_HALF, DL, VT, Sign);
  }
  return DAG.getNode(ISD::FCOPYSIGN, DL, VT, Op.getOperand(0), Sign);
}

/// The hardware saturates f32 to 32 bits; narrower results are clamped after.
static SDValue lowerSaturatingConvert(SDValue Op, SelectionDAG &DAG) {
  SDLoc DL(Op);
  unsigned Bits =
      cast<VTSDNode>(Op.getOperand(1))->getVT().getScalarSizeInBits();
  SDValue Result =
      DAG.getNode(Op.getOpcode(), DL, MVT::i32,
                  DAG.getFPExtendOrRound(Op.getOperand(0), DL, MVT::f32),
                  DAG.getValueType(MVT::i32));
  if (Bits == 32)
    return Result;
  auto Limit = [&](unsigned Opcode, int64_t Bound) {
    Result = DAG.getNode(Opcode, DL, MVT::i32, Result,
                         DAG.getSignedConstant(Bound, DL, MVT::i32));
  };
  if (Op.getOpcode() == ISD::FP_TO_UINT_SAT) {
    Limit(ISD::UMIN, maxUIntN(Bits));
  } else {
    Limit(ISD::SMIN, maxIntN(Bits));
    Limit(ISD::SMAX, minIntN(Bits));
  }
  return Result;
}

/// Reversing the whole word also swaps its halves.
static SDValue reverseBitsOfHalves(SDValue Pair, const SDLoc &DL,
                                   SelectionDAG &DAG) {
  SDValue Word = DAG.getNode(ISD::BITREVERSE, DL, MVT::i32,
                             DAG.getBitcast(MVT::i32, Pair));
  return DAG.getVectorShuffle(MVT::v2i16, DL, DAG.getBitcast(MVT::v2i16, Word),
                              DAG.getPOISON(MVT::v2i16), {1, 0});
}

static SDValue lowerLaneInsert(SDValue Op, SelectionDAG &DAG) {
  SDLoc DL(Op);
  bool IsInsert = Op.getOpcode() == ISD::INSERT_VECTOR_ELT;
  SDValue Lane = Op.getOperand(IsInsert);
  SDValue Lanes[] = {Lane, DAG.getUNDEF(Lane.getValueType())};
  if (IsInsert) {
    unsigned Kept = !Op.getConstantOperandVal(2);
    Lanes[!Kept] = Lane;
    Lanes[Kept] = DAG.getExtractVectorElt(DL, Lane.getValueType(),
                                          Op.getOperand(0), Kept);
  }
  return DAG.getBuildVector(Op.getValueType(), DL, Lanes);
}

SDValue MaliTargetLowering::LowerOperation(SDValue Op,
                                           SelectionDAG &DAG) const {
  SDLoc DL(Op);
  EVT VT = Op.getValueType();
  SDValue A = Op.getOperand(0);
  switch (Op.getOpcode()) {
  case ISD::LOAD:
  case ISD::STORE:
    return lowerAccess(cast<MemSDNode>(Op), DAG);
  case ISD::TRAP:
  case ISD::DEBUGTRAP:
  case ISD::UBSANTRAP:
    // A thread that cannot go on ends at the `unreachable` that follows.
    return A;
  case ISD::BITCAST:
    if (VT != MVT::f16)
      return SDValue();
    return DAG.getNode(MaliISD::WORD_TO_HALF, DL, VT,
                       DAG.getAnyExtOrTrunc(A, DL, MVT::i32));
  case ISD::SMUL_LOHI:
  case ISD::UMUL_LOHI: {
    SDValue Low, High;
    forceExpandMultiply(DAG, DL, Op.getOpcode() == ISD::SMUL_LOHI, Low, High, A,
                        Op.getOperand(1));
    Low = DAG.getNode(ISD::MUL, DL, VT, A, Op.getOperand(1));
    return DAG.getMergeValues({Low, High}, DL);
  }
  case ISD::SINT_TO_FP:
  case ISD::UINT_TO_FP: {
    double True = Op.getOpcode() == ISD::SINT_TO_FP ? -1 : 1;
    return DAG.getSelect(DL, VT, A, DAG.getConstantFP(True, DL, VT),
                         DAG.getConstantFP(0, DL, VT));
  }
  case ISD::FP_TO_SINT:
  case ISD::FP_TO_UINT:
    return DAG.getNode(ISD::TRUNCATE, DL, VT,
                       DAG.getNode(ISD::FP_TO_SINT, DL, MVT::i32, A));
  case ISD::FP_TO_SINT_SAT:
  case ISD::FP_TO_UINT_SAT:
    return lowerSaturatingConvert(Op, DAG);
  // Real conversions are expanded in IR. These only carry a bfloat from block
  // to block, in the high half of an f32.
  case ISD::BF16_TO_FP:
    return DAG.getBitcast(VT, DAG.getNode(ISD::SHL, DL, MVT::i32, A,
                                          DAG.getConstant(16, DL, MVT::i32)));
  case ISD::FP_TO_BF16:
    return DAG.getNode(ISD::SRL, DL, MVT::i32, DAG.getBitcast(MVT::i32, A),
                       DAG.getConstant(16, DL, MVT::i32));
  case ISD::FROUND:
    return lowerRound(Op, DAG);
  case ISD::FCEIL:
  case ISD::FFLOOR:
    return lowerDirectedRound(Op, DAG);
  case ISD::FCOPYSIGN:
    return lowerCopySign(Op, DAG);
  case ISD::SCALAR_TO_VECTOR:
  case ISD::INSERT_VECTOR_ELT:
    return lowerLaneInsert(Op, DAG);
  case ISD::BITREVERSE:
  case ISD::CTTZ: {
    if (!VT.isVector())
      return lowerBooleanArithmetic(Op, DAG);
    SDValue Reversed = reverseBitsOfHalves(DAG.getFreeze(A), DL, DAG);
    return Op.getOpcode() == ISD::CTTZ
               ? DAG.getNode(ISD::CTLZ, DL, VT, Reversed)
               : Reversed;
  }
  case ISD::SHL:
  case ISD::SRL:
  case ISD::SRA:
    // Only a 64-bit count brings a shift here.
    return SDValue();
  default:
    return lowerBooleanArithmetic(Op, DAG);
  }
}

/// A 64-bit add or subtract, unless one word of work is enough.
static SDValue splitAdd(SDNode *N, SelectionDAG &DAG) {
  SDLoc DL(N);
  if (DAG.MaskedValueIsZero(N->getOperand(1), APInt::getLowBitsSet(64, 32)))
    return SDValue();
  auto [ALow, AHigh] =
      DAG.SplitScalar(N->getOperand(0), DL, MVT::i32, MVT::i32);
  auto [BLow, BHigh] =
      DAG.SplitScalar(N->getOperand(1), DL, MVT::i32, MVT::i32);
  return DAG.getNode(N->getOpcode() == ISD::ADD ? MaliISD::ADD64
                                                : MaliISD::SUB64,
                     DL, {MVT::i32, MVT::i32}, {ALow, AHigh, BLow, BHigh});
}

/// A 64-bit shift by a constant that moves unknown bits between the words.
/// The type legaliser itself does variable shifts this way.
static SDValue splitShift(SDNode *N, SelectionDAG &DAG) {
  auto *Count = dyn_cast<ConstantSDNode>(N->getOperand(1));
  if (!Count || Count->getAPIntValue().uge(32))
    return SDValue();
  SDValue Value = N->getOperand(0);
  KnownBits Known = DAG.computeKnownBits(Value);
  unsigned Bits = Count->getZExtValue();
  bool IsLeft = N->getOpcode() == ISD::SHL;
  if (Known.countMinTrailingZeros() >= 32 ||
      Known.countMinLeadingZeros() >= 32 + (IsLeft ? Bits : 0) ||
      (!IsLeft && Known.countMinLeadingZeros() < 32 &&
       DAG.ComputeNumSignBits(Value) > 32))
    return SDValue();

  SDLoc DL(N);
  auto [Low, High] = DAG.SplitScalar(Value, DL, MVT::i32, MVT::i32);
  ISD::NodeType Opcode =
      N->getOpcode() == ISD::SRL ? ISD::SRL_PARTS : ISD::SRA_PARTS;
  return DAG.getNode(IsLeft ? ISD::SHL_PARTS : Opcode, DL, {MVT::i32, MVT::i32},
                     {Low, High, DAG.getConstant(Bits, DL, MVT::i32)});
}

void MaliTargetLowering::ReplaceNodeResults(SDNode *N,
                                            SmallVectorImpl<SDValue> &Results,
                                            SelectionDAG &DAG) const {
  SDLoc DL(N);
  auto AddPair = [&](SDValue Words) {
    if (Words)
      Results.push_back(DAG.getNode(ISD::BUILD_PAIR, DL, MVT::i64,
                                    Words.getValue(0), Words.getValue(1)));
  };
  switch (N->getOpcode()) {
  case ISD::LOAD: {
    SDValue Load = lowerAccess(cast<MemSDNode>(N), DAG);
    Results.append({Load.getValue(0), Load.getValue(1)});
    return;
  }
  case ISD::FrameIndex:
  case ISD::GlobalAddress:
    return Results.push_back(lowerAddress(N, DAG));
  case ISD::BITCAST:
    if (N->getOperand(0).getValueType() == MVT::f16)
      Results.push_back(DAG.getNode(
          ISD::TRUNCATE, DL, MVT::i16,
          DAG.getNode(MaliISD::HALF_TO_WORD, DL, MVT::i32, N->getOperand(0))));
    return;
  case ISD::ADD:
  case ISD::SUB:
    return AddPair(splitAdd(N, DAG));
  case ISD::SHL:
  case ISD::SRL:
  case ISD::SRA:
    return AddPair(splitShift(N, DAG));
  default:
    return;
  }
}
