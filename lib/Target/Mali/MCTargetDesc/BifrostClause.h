//===-- BifrostClause.h - A Bifrost clause ----------------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A clause with every field decoded, and its conversions from and to bytes and
// an MCInst. The assembler, the disassembler, code generation and the
// simulator all meet here.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_MALI_MCTARGETDESC_BIFROSTCLAUSE_H
#define LLVM_LIB_TARGET_MALI_MCTARGETDESC_BIFROSTCLAUSE_H

#include "MCTargetDesc/BifrostEncoding.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"

namespace llvm {
class MCAsmInfo;
class MCContext;
class MCExpr;
} // namespace llvm

namespace llvm::Mali::Bifrost {

constexpr unsigned QuadwordBytes = 16;
constexpr unsigned MaxTuples = 8;
constexpr unsigned MaxConstants = 6;
constexpr unsigned NumUniformSlots = 64;

/// Scoreboard slots with a fixed use. The ones below are general.
constexpr unsigned DepthSlot = 6;
constexpr unsigned ColourSlot = 7;
constexpr unsigned BarrierSlot = 7;

/// Registers that +ATEST and +BLEND must write.
constexpr unsigned CoverageGPR = 60;
constexpr unsigned BlendReturnGPR = 48;

//===----------------------------------------------------------------------===//
// The header
//===----------------------------------------------------------------------===//

enum class Flow : uint8_t {
  End,
  ReconvergeByPC,
  Reconverge,
  Continue,
  BackToBackReconverge,
  BackToBack,
  ElideWriteReconverge,
  ElideWrite,
};

enum class MessageType : uint8_t {
  None,
  Varying,
  Attribute,
  Texture,
  VarTex,
  Load,
  Store,
  Atomic,
  Barrier,
  Blend,
  Tile,
  ZStencil = 12,
  ATest,
  Job,
  Wide,
};

enum class Subnormals : uint8_t { None, F32, All, Abrupt };

struct ClauseHeader {
  Subnormals Flush = Subnormals::None;
  bool SuppressInf = false;
  bool SuppressNaN = false;
  uint8_t Exceptions = 0;
  Flow FlowControl = Flow::Continue;
  bool TerminateDiscarded = false;
  bool Prefetch = false;
  /// After this clause, wait until messages have read their registers.
  bool StagingBarrier = false;
  uint8_t Staging = 0;
  /// The scoreboard slots to wait for after this clause.
  uint8_t Wait = 0;
  uint8_t Slot = 0;
  MessageType Message = MessageType::None;
  MessageType NextMessage = MessageType::None;

  /// The 45 bits.
  uint64_t pack() const;
  /// Ignores reserved bits.
  static ClauseHeader unpack(uint64_t Bits);
};

/// What the header of a clause must say of its message \p Inst.
MessageType getMessageType(const MCInst &Inst);

//===----------------------------------------------------------------------===//
// Tuples
//===----------------------------------------------------------------------===//

/// An instruction in its place.
///
/// A source of Inst is the register that it reads (general, uniform, special,
/// T, T0 or T1) or an immediate: an embedded constant, or the FMA unit's zero.
/// A PC-relative constant is an expression before assembly and an absolute
/// value after decoding. $dst is Dest, or else T0 or T1. $sr and $sw are the
/// staging registers if the word says how many; otherwise just the first.
struct TupleInst {
  MCInst Inst;
  SelectorList Selectors = {NoSelector, NoSelector, NoSelector, NoSelector};
  /// The register that a port writes the result to, one tuple later.
  std::optional<uint8_t> Dest;
  /// WriteFull, WriteLow or WriteHigh.
  ModifierValue DestMask = WriteFull;

  const InstrDesc &desc() const { return *lookupInstrDesc(Inst.getOpcode()); }
  const Encoding &encoding() const { return *lookupEncoding(Inst.getOpcode()); }
  /// The operand that Selectors[Position] is for.
  MCOperand source(unsigned Position) const;
};

/// How many staging registers the word of \p Inst asks to read or write, or
/// one if a descriptor decides.
unsigned getStagingCount(const MCInst &Inst);

/// The registers that ports 0 to 2 read.
using ReadPorts = std::array<std::optional<uint8_t>, 3>;

/// Values of Tuple::FAU.
constexpr uint8_t FAUZero = 0;
constexpr uint8_t FAUATestDatum = 5;
constexpr uint8_t FAUFirstUniform = 0x80;

/// The writes of the register block are with the instructions that they are
/// for, not with the following tuple that stores them.
struct Tuple {
  TupleInst FMA;
  TupleInst ADD;
  ReadPorts Ports;
  uint8_t FAU = FAUZero;

  std::array<TupleInst *, 2> instructions() { return {&FMA, &ADD}; }
  std::array<const TupleInst *, 2> instructions() const { return {&FMA, &ADD}; }
};

/// Which embedded constant a FAU index names, if any.
std::optional<unsigned> getConstantIndex(uint8_t FAU);
uint8_t getConstantFAU(unsigned Index, unsigned LowNibble);

/// The index that supplies a uniform or special word, if Bifrost has one.
std::optional<uint8_t> getRegisterFAU(MCRegister Reg);
/// Word \p High of what \p FAU names; no register for constants and reserved
/// values.
MCRegister getFAURegister(uint8_t FAU, bool High);

//===----------------------------------------------------------------------===//
// Clauses
//===----------------------------------------------------------------------===//

/// The bits of a constant that hold a PC-relative high word.
constexpr uint64_t TargetOffsetMask = 0x0fffffff00000000;

/// Which parts of a constant have the clause's address added.
enum class PCMode : uint8_t { None, Wide, High, Both };

struct ClauseConstant {
  /// The low nibble is zero, as each tuple has its own.
  uint64_t Bits = 0;
  /// Follows from the bits of this constant and its neighbour.
  PCMode Mode = PCMode::None;
  /// With PCMode::High, what bits 59-32 will be the offset of.
  const MCExpr *Target = nullptr;

  /// What a tuple reads in a clause at \p Address.
  uint64_t evaluate(unsigned LowNibble, uint64_t Address) const;
};

struct Clause {
  ClauseHeader Header;
  SmallVector<Tuple, MaxTuples> Tuples;
  /// Every constant that is stored, fillers included.
  SmallVector<ClauseConstant, MaxConstants + 1> Constants;
  /// The numbers that give the mode of a constant stored among three or six
  /// tuples, with the first in the low nibble.
  uint8_t InlineModifiers = 0;
  /// Where it was decoded from.
  std::optional<uint64_t> Address;

  unsigned sizeInBytes() const;
  /// The instruction that sends a message, if any.
  const TupleInst *message() const;
};

/// How many constants a clause of \p NumTuples tuples can read.
unsigned getMaxConstants(unsigned NumTuples);
/// Whether such a clause stores its first constant among the tuples.
bool hasInlineConstant(unsigned NumTuples);

/// Whether that constant can be PC-relative.
bool hasInlineModifiers(unsigned NumTuples);

/// Sets the mode of each constant. Fails if their bits name a reserved one.
bool deriveConstantModes(Clause &C);

/// Whether constant \p Index has a mode and a place that suit a Target.
bool canHaveTarget(const Clause &C, unsigned Index);

/// Sets $dst, $sr and $sw from TupleInst::Dest and the header.
void bindResults(Clause &C);

/// The register block of tuple \p Index, if it can express the tuple's reads
/// together with the writes of the one before.
std::optional<uint64_t> encodeRegisterBlock(const Clause &C, unsigned Index);

/// Why some bytes are not a clause.
class DecodeError : public ErrorInfo<DecodeError> {
public:
  enum Kind {
    /// A wrong sequence of tags, or too few bytes.
    Format,
    ReservedBits,
    ConstantModifier,
    InstructionWord,
    PortMode,
    /// The register field of an idle port is not what it must be.
    IdlePort,
    InactivePort,
    FAUIndex,
  };

  DecodeError(Kind Cause, const Twine &Text) : Cause(Cause), Text(Text.str()) {}
  void log(raw_ostream &OS) const override { OS << Text; }
  std::error_code convertToErrorCode() const override {
    return inconvertibleErrorCode();
  }

  static char ID;
  Kind Cause;
  std::string Text;
};

/// Decodes the clause at the start of \p Bytes, or gives a DecodeError. The
/// rules of BifrostClauseRules.h are not checked.
Expected<Clause> decodeClause(ArrayRef<uint8_t> Bytes, uint64_t Address);

/// A place where the offset of a ClauseConstant::Target belongs: 28 bits from
/// bit 4 of the word at byte Offset of the clause.
struct TargetReference {
  unsigned Offset;
  const MCExpr *Target;
};

/// Appends the bytes of a clause that has been laid out.
void encodeClause(const Clause &C, SmallVectorImpl<char> &Bytes,
                  SmallVectorImpl<TargetReference> &References);

/// A BI_CLAUSE that holds the whole of \p C, and the reverse.
MCInst createBundle(const Clause &C, MCContext &Ctx);
Clause readBundle(const MCInst &Bundle);

/// Prints a BI_CLAUSE or a BI_PADDING.
void printClause(const MCInst &Inst, const MCAsmInfo &MAI,
                 const MCSubtargetInfo &STI, raw_ostream &OS);

} // namespace llvm::Mali::Bifrost

#endif // LLVM_LIB_TARGET_MALI_MCTARGETDESC_BIFROSTCLAUSE_H
