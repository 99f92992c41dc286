//===-- Binary.cpp - The words of a SPIR-V module -------------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Makes spirv.hpp define HasResultAndType.
#define SPV_ENABLE_UTILITY_CODE

#include "mali/SPIRV/Binary.h"
#include "Newer.h"
#include "Utils/MaliText.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include <spirv-tools/libspirv.hpp>

using namespace llvm;
using namespace mali::spirv;

static constexpr uint32_t NewestVersion = 0x00010600;

/// The universal rules are those that Vulkan and OpenGL modules both obey.
static constexpr spv_target_env Environment = SPV_ENV_UNIVERSAL_1_6;

std::string Inst::string(unsigned First) const {
  std::string Text;
  for (uint32_t Word : from(First))
    for (unsigned Shift = 0; Shift != 32; Shift += 8) {
      char C = static_cast<char>(Word >> Shift);
      if (!C)
        return Text;
      Text += C;
    }
  return Text;
}

Id Inst::result() const {
  if (newer::isOperation(opcode()))
    return (*this)[1];
  bool HasResult, HasType;
  spv::HasResultAndType(opcode(), &HasResult, &HasType);
  return HasResult ? (*this)[HasType] : 0;
}

Id Inst::resultType() const {
  if (newer::isOperation(opcode()))
    return (*this)[0];
  bool HasResult, HasType;
  spv::HasResultAndType(opcode(), &HasResult, &HasType);
  return HasType ? (*this)[0] : 0;
}

std::string Inst::name() const {
  if (newer::isOperation(opcode()))
    return newer::getOperationName(opcode()).str();
  return std::string("Op") + spvOpcodeString(opcode());
}

/// SPIRV-Tools names enumerants only in its disassembly, so this disassembles
/// a module of one instruction and returns word \p Position of the text.
static std::string nameEnumerant(spv::Op Opcode, ArrayRef<uint32_t> Operands,
                                 unsigned Position) {
  std::vector<uint32_t> Words = {spv::MagicNumber, NewestVersion, 0, 2, 0};
  Words.push_back((Operands.size() + 1) << spv::WordCountShift | Opcode);
  append_range(Words, Operands);
  std::string Text;
  if (!spvtools::SpirvTools(Environment)
           .Disassemble(Words, &Text, SPV_BINARY_TO_TEXT_OPTION_NO_HEADER))
    return std::to_string(Operands[Position]);
  SmallVector<StringRef> Parts;
  SplitString(Text, Parts);
  return Parts[Position + 1].str();
}

std::string mali::spirv::getName(spv::BuiltIn Value) {
  return nameEnumerant(spv::OpDecorate, {1, spv::DecorationBuiltIn, Value}, 2);
}

static std::optional<endianness> getByteOrder(StringRef Bytes) {
  if (Bytes.size() >= sizeof(uint32_t))
    for (endianness Order : {endianness::little, endianness::big})
      if (support::endian::read32(Bytes.data(), Order) == spv::MagicNumber)
        return Order;
  return std::nullopt;
}

bool mali::spirv::isSPIRV(StringRef Bytes) {
  return getByteOrder(Bytes).has_value();
}

bool mali::spirv::declaresCapability(StringRef Bytes, spv::Capability Wanted) {
  std::optional<endianness> Order = getByteOrder(Bytes);
  auto Word = [&](size_t At) {
    return support::endian::read32(Bytes.data() + 4 * At, *Order);
  };
  for (size_t At = HeaderWords;
       Order && At + 2 <= Bytes.size() / 4 &&
       Word(At) == (2 << spv::WordCountShift | spv::OpCapability);
       At += 2)
    if (Word(At + 1) == Wanted)
      return true;
  return false;
}

static std::string toBytes(ArrayRef<uint32_t> Words) {
  return {reinterpret_cast<const char *>(Words.data()), 4 * Words.size()};
}

void Writer::add(spv::Op Opcode, ArrayRef<uint32_t> Operands) {
  Words.push_back((Operands.size() + 1) << spv::WordCountShift | Opcode);
  append_range(Words, Operands);
}

void Writer::addText(spv::Op Opcode, Id Target, StringRef Text) {
  SmallVector<uint32_t> Operands(2 + Text.size() / 4);
  Operands[0] = Target;
  for (auto [At, Byte] : enumerate(Text.bytes()))
    Operands[1 + At / 4] |= uint32_t(Byte) << 8 * (At % 4);
  add(Opcode, Operands);
}

std::string Writer::bytes() const { return toBytes(Words); }

Expected<Binary> Binary::decode(StringRef Bytes, const Limits &Limit) {
  std::optional<endianness> Order = getByteOrder(Bytes);
  if (!Order)
    return makeError("not a SPIR-V module: the magic number is missing");
  if (Bytes.size() > Limit.ModuleBytes)
    return makeError("the module has " + Twine(Bytes.size()) +
                     " bytes; the limit is " + Twine(Limit.ModuleBytes));
  if (Bytes.size() % 4)
    return makeError("truncated SPIR-V module: its " + Twine(Bytes.size()) +
                     " bytes are not a whole number of words");
  if (Bytes.size() / 4 <= HeaderWords)
    return makeError("truncated SPIR-V module: it has no instructions");

  Binary Result;
  Result.Words.resize(Bytes.size() / 4);
  for (auto [Index, Word] : enumerate(Result.Words))
    Word = support::endian::read32(Bytes.data() + 4 * Index, *Order);

  uint32_t Version = Result.Words[1];
  if (Version >> 16 != 1 || Version > NewestVersion)
    return makeError("unsupported SPIR-V version " + Twine(Version >> 16) +
                     "." + Twine(Version >> 8 & 0xff) +
                     "; the supported ones are 1.0 to 1.6");
  if (Result.bound() > Limit.IdBound)
    return makeError("the module's id bound is " + Twine(Result.bound()) +
                     "; the limit is " + Twine(Limit.IdBound));
  if (Error E = Result.split())
    return std::move(E);
  if (Error E = Result.checkNesting(Limit.Nesting))
    return std::move(E);
  return std::move(Result);
}

Error Binary::split() {
  Instructions.reserve(Words.size() / 4);
  bool InFunction = false, HasFunction = false;
  for (size_t At = HeaderWords; At != Words.size();) {
    size_t Count = Words[At] >> spv::WordCountShift;
    if (!Count)
      return makeError("invalid SPIR-V: the instruction at word " + Twine(At) +
                       " has a length of 0");
    if (Count > Words.size() - At)
      return makeError("truncated SPIR-V module: the instruction at word " +
                       Twine(At) + " runs past the end");
    Inst I(&Words[At]);
    if (Id Result = I.result(); Result && Result >= bound())
      return makeError("invalid SPIR-V: id " + Twine(Result) +
                       " is not below the bound " + Twine(bound()));
    if (I.opcode() == spv::OpFunction)
      InFunction = HasFunction = true;
    else if (I.opcode() == spv::OpFunctionEnd)
      InFunction = false;
    // It describes recursive types to a debugger, and nothing else may use it.
    if (I.opcode() != newer::OpExtInstWithForwardRefs)
      Instructions.push_back(I);
    At += Count;
  }
  if (InFunction)
    return makeError("truncated SPIR-V module: it ends inside a function");
  if (!HasFunction)
    return makeError("truncated SPIR-V module: it has no function");
  return Error::success();
}

static bool isSupported(uint32_t Capability) {
  switch (Capability) {
#define SUPPORTED_CAPABILITY(Name) case spv::Capability##Name:
#define SUPPORTED_NEWER_CAPABILITY(Name) case newer::Capability##Name:
#include "Capabilities.def"
    return true;
  default:
    return false;
  }
}

static Error refuseCapability(uint32_t Capability) {
  std::string Name = newer::getCapabilityName(Capability).str();
  if (Name.empty())
    Name = nameEnumerant(spv::OpCapability, {Capability}, 0);
  return makeError("unsupported capability " + Name);
}

Error Binary::checkCapabilities() const {
  // A stage is the better explanation, since it implies its capability.
  bool HasSupportedStage = false;
  std::optional<Inst> OtherStage;
  for (Inst I : Instructions) {
    if (I.opcode() == spv::OpFunction)
      break;
    if (I.opcode() != spv::OpEntryPoint)
      continue;
    if (isSupportedStage(I[0]))
      HasSupportedStage = true;
    else
      OtherStage = I;
  }
  if (OtherStage && !HasSupportedStage)
    return refuseStage(*OtherStage);

  for (Inst I : Instructions) {
    if (I.opcode() != spv::OpCapability)
      break;
    if (!isSupported(I[0]))
      return refuseCapability(I[0]);
  }
  return Error::success();
}

Error Binary::checkCapabilitiesAreKnown() const {
  for (Inst I : Instructions)
    if (I.opcode() == spv::OpCapability && !isSupported(I[0]) &&
        nameEnumerant(spv::OpCapability, {I[0]}, 0) == std::to_string(I[0]))
      return refuseCapability(I[0]);
  return Error::success();
}

bool mali::spirv::isSupportedStage(uint32_t Model) {
  return Model == spv::ExecutionModelVertex ||
         Model == spv::ExecutionModelFragment ||
         Model == spv::ExecutionModelGLCompute;
}

Error mali::spirv::refuseStage(Inst EntryPoint) {
  return makeError("entry point '" + EntryPoint.string(2) +
                   "' has the unsupported stage " +
                   nameEnumerant(spv::OpEntryPoint, {EntryPoint[0], 1, 0}, 0) +
                   "; Mali runs Vertex, Fragment and GLCompute shaders");
}

/// The validator recurses over types and is quadratic in the depth of control
/// flow, so both are bounded before it runs.
Error Binary::checkNesting(uint32_t Limit) const {
  DenseMap<uint64_t, uint32_t> TypeDepth;
  SmallVector<Id> OpenMerges;
  for (Inst I : Instructions) {
    switch (I.opcode()) {
    case spv::OpTypeArray:
    case spv::OpTypeRuntimeArray:
    case spv::OpTypeStruct:
    case spv::OpTypePointer: {
      uint32_t Depth = 0;
      for (Id Part : I.from(I.opcode() == spv::OpTypePointer ? 2 : 1))
        Depth = std::max(Depth, TypeDepth.lookup(Part));
      if ((TypeDepth[I[0]] = Depth + 1) > Limit)
        return makeError("types nest deeper than the limit of " + Twine(Limit));
      break;
    }
    case spv::OpSelectionMerge:
    case spv::OpLoopMerge:
      OpenMerges.push_back(I[0]);
      if (OpenMerges.size() > Limit)
        return makeError("control flow nests deeper than the limit of " +
                         Twine(Limit));
      break;
    case spv::OpLabel:
      OpenMerges.erase(find(OpenMerges, I[0]), OpenMerges.end());
      break;
    case spv::OpFunctionEnd:
      OpenMerges.clear();
      break;
    default:
      break;
    }
  }
  return Error::success();
}

/// Joins the lines of a message, the last of which may quote an instruction.
static std::string toOneLine(StringRef Message) {
  SmallVector<StringRef> Words;
  SplitString(Message, Words);
  return join(Words, " ");
}

Error Binary::validate() const {
  spvtools::SpirvTools Tools(Environment);
  std::string Message;
  Tools.SetMessageConsumer([&](spv_message_level_t Level, const char *,
                               const spv_position_t &, const char *Text) {
    if (Level <= SPV_MSG_ERROR && Message.empty())
      Message = toOneLine(Text);
  });
  spvtools::ValidatorOptions Options;
  // The reader follows whatever offsets and strides the module gives.
  Options.SetSkipBlockLayout(true);
  Options.SetAllowLocalSizeId(true);
  // Finding a name for every id takes a pass of its own.
  Options.SetFriendlyNames(false);
  std::vector<uint32_t> Checked = wordsToValidate();
  if (Tools.Validate(Checked.data(), Checked.size(), Options))
    return Error::success();
  return makeError("invalid SPIR-V: " + Message);
}

/// Whether the assembler complains of the first word of a later extension.
static bool lacksNewerName(StringRef Message) {
  static constexpr StringLiteral Complaints[] = {
#define NEWER_CAPABILITY(Name, Number) "Invalid capability '" #Name "'",
#include "NewerCapabilities.def"
      "Invalid execution mode 'MaximallyReconvergesKHR'",
      "Invalid Opcode name 'OpExtInstWithForwardRefsKHR'"};
  return any_of(Complaints,
                [&](StringRef Text) { return Message.contains(Text); });
}

Expected<std::string> mali::spirv::assemble(StringRef Text) {
  spvtools::SpirvTools Tools(Environment);
  std::string Message;
  Tools.SetMessageConsumer([&](spv_message_level_t, const char *,
                               const spv_position_t &Where, const char *What) {
    if (Message.empty())
      Message = ("line " + Twine(Where.line + 1) + ": " + What).str();
  });
  Text = Mali::dropByteOrderMark(Text);
  std::vector<uint32_t> Words;
  if (!Tools.Assemble(Text.data(), Text.size(), &Words)) {
    if (lacksNewerName(Message))
      Message = (StringRef(Message).split(':').first + ": '" +
                 StringRef(Message).split('\'').second.split('\'').first +
                 "' is newer than the built-in assembler; assemble the module "
                 "with a current spirv-as")
                    .str();
    return makeError(toOneLine(Message));
  }

  // The assembler always writes the newest version, whose rules differ. The
  // disassembler's header comment says which one is meant.
  StringRef Minor = Text.split("; Version: 1.").second;
  if (!Minor.empty() && isDigit(Minor[0]))
    Words[1] = 0x10000 | (Minor[0] - '0') << 8;
  return toBytes(Words);
}
