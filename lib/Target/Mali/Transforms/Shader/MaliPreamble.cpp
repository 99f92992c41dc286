//===-- MaliPreamble.cpp - Compute on uniforms once -----------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Moves arithmetic on uniforms alone into a program of its own, whose results
// reach the shader's programs as fast-access uniforms.
//
// Each word there, computed or copied, takes room that another could have. So a
// word gets a price, and a minimum cut finds the cheapest division of the work.
// The price rises until the words fit.
//
// The pass comes after the expansions, which show what an operation costs and
// bring out more that is uniform, such as most of a division.
//
//===----------------------------------------------------------------------===//

#include "Mali.h"
#include "Transforms/Utils/MaliComponents.h"
#include "Transforms/Utils/MaliMachineOp.h"
#include "Transforms/Utils/MaliMinimumCut.h"
#include "Transforms/Utils/MaliUniformCode.h"
#include "Utils/MaliIntrinsics.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::Mali;
using namespace llvm::PatternMatch;

/// The rest is left for literals, and for words that two slots must hold.
static constexpr unsigned MaxWords = MaxPushWords - 16;
/// The preamble is one block, and selection is slow on a longer one.
static constexpr unsigned MaxValues = 4096;
/// A word starts at a price of 1, so that it is worth any instruction.
static constexpr unsigned OneInstruction = 8;
/// A word's share of the load and the wait, if it is not pushed.
static constexpr unsigned LoadCost = 2 * OneInstruction;

namespace {

/// One value, however many times the programs compute it.
struct UniformValue {
  /// Its twin in the preamble.
  Instruction *Twin;
  SmallVector<Instruction *, 1> Originals = {};
  /// What the programs save if they need not compute it.
  uint64_t Cost = 0;
  /// Whether something that differs between threads uses it.
  bool IsWanted = false;
  bool ArrivesInFAU = false;
};

class PreambleBuilder {
public:
  PreambleBuilder(ArrayRef<Function *> Programs, FunctionAnalysisManager &FAM);
  bool run();

private:
  unsigned addValue(Instruction &I);
  void collect(Function &F);
  unsigned divideWork(function_ref<unsigned(unsigned Place)> GetWordPrice);
  void fitWords();
  ProgramInfo createRecord() const;
  void passResults(ProgramInfo &Record);

  ArrayRef<Function *> Programs;
  FunctionAnalysisManager &FAM;
  /// Has the uniforms that the programs share.
  ProgramInfo Shared;
  Function &Preamble;
  IRBuilder<> B;
  std::vector<UniformValue> Values;
  /// Places in Values, by twin or by original.
  DenseMap<const Value *, unsigned> Places;
  DenseMap<uint32_t, SmallVector<unsigned, 1>> ByHash;
};

} // namespace

/// About how many instructions \p I is, given what its users do for free.
static unsigned estimateInstructions(const Instruction &I) {
  if (isa<InsertElementInst>(I))
    return I.getType()->getScalarSizeInBits() < 32 &&
           !isa<UndefValue>(I.getOperand(0));
  if (isa<CmpInst>(I))
    return !all_of(I.users(), IsaPred<SelectInst>);
  if (isa<ZExtInst>(I))
    return !I.getOperand(0)->getType()->isIntegerTy(32);
  if (const auto *Offset = dyn_cast<GetElementPtrInst>(&I))
    return !Offset->hasAllConstantIndices();
  if (isa<BitCastInst, IntToPtrInst, PtrToIntInst, TruncInst, FPExtInst,
          FreezeInst, ExtractElementInst, ShuffleVectorInst, ExtractValueInst,
          InsertValueInst, UnaryOperator>(I) ||
      match(&I, m_FAbs(m_Value())))
    return 0;
  return I.getType()->isStructTy() ? 1 : countWords(I);
}

/// Whether \p I reads a part of \p Value, which is one of \p Record.
static bool reads(const Instruction &I, const SystemValue &Value,
                  const ProgramInfo &Record) {
  if (!readsUniform(I))
    return false;
  const auto &Load = cast<CallInst>(I);
  return getImmOperand(Load, 0) ==
             Record.findBuffer(BufferKind::SystemValues)->Handle &&
         getImmOperand(Load, 1) - Value.Offset <
             getSystemValueSize(Value.Kind) * Record.countElements(Value);
}

/// Whether a driver derives \p Value from the record of the program that reads
/// it, so that a preamble would get another.
static bool differsByProgram(const SystemValue &Value,
                             const ProgramInfo &Record) {
  return Value.Kind == SystemValueKind::DescriptorRange ||
         Value.Kind == SystemValueKind::TargetConversion ||
         Record.isIndirect(Value);
}

/// Whether \p I lies in registers as it would in whole words of memory.
static bool fitsWords(Instruction &I) {
  Type *Ty = I.getType();
  if (!Ty->isVectorTy())
    return Ty->isHalfTy() || Ty->isFloatTy() || Ty->isPointerTy() ||
           (Ty->isIntegerTy() && Ty->getIntegerBitWidth() <= 32) ||
           Ty->isIntegerTy(64);
  if (Ty->getScalarSizeInBits() != 16 || countComponents(Ty) % 2)
    return false;
  return none_of(seq(countComponents(Ty)), [&](unsigned Lane) {
    return isa_and_present<UndefValue>(findScalarElement(&I, Lane));
  });
}

static SmallVector<Value *, 4> toWords(IRBuilderBase &B, Instruction &I) {
  Value *V = &I;
  // A half fills both lanes, so that any swizzle finds it.
  if (V->getType()->isHalfTy())
    V = B.CreateVectorSplat(2, V);
  else if (V->getType()->isPointerTy())
    V = B.CreatePtrToInt(V, B.getInt64Ty());
  else if (V->getType()->isIntegerTy() && countWords(I) == 1)
    V = B.CreateSExt(V, B.getInt32Ty());
  return getComponents(
      B, B.CreateBitCast(V, getComponentsType(B.getInt32Ty(), countWords(I))));
}

/// Reads a value like \p I from the uniforms that start at \p First.
static Value *readWords(IRBuilderBase &B, const Instruction &I,
                        unsigned First) {
  Type *Ty = I.getType();
  auto Read = [&](unsigned Word, Type *As) -> Value * {
    return createRegisterRead(B, getUniformReg(First + Word), As);
  };
  if (Ty->isIntegerTy(1))
    return B.CreateIsNotNull(Read(0, B.getInt32Ty()));
  if (countWords(I) == 1)
    return Ty->isIntegerTy() ? B.CreateTrunc(Read(0, B.getInt32Ty()), Ty)
                             : Read(0, Ty);
  SmallVector<Value *, 4> Words;
  for (unsigned Word : seq(countWords(I)))
    Words.push_back(Read(Word, B.getInt32Ty()));
  Value *Joined = joinComponents(B, B.getInt32Ty(), Words);
  return Ty->isPointerTy()
             ? B.CreateIntToPtr(B.CreateBitCast(Joined, B.getInt64Ty()), Ty)
             : B.CreateBitCast(Joined, Ty);
}

/// A compute program with the floating-point modes of \p Shader.
static Function &createPreamble(Function &Shader) {
  LLVMContext &Context = Shader.getContext();
  Function *F = Function::Create(
      FunctionType::get(Type::getVoidTy(Context), /*isVarArg=*/false),
      GlobalValue::ExternalLinkage, Shader.getName() + ".preamble",
      Shader.getParent());
  for (Attribute Inherited : Shader.getAttributes().getFnAttrs())
    if (Inherited.isStringAttribute())
      F->addFnAttr(Inherited);
  F->addFnAttr(Attr::Stage, getName(Stage::Compute));
  F->addFnAttr(Attr::WorkgroupSize, "1,1,1");
  F->removeFnAttr(Attr::Preamble);
  ReturnInst::Create(Context, BasicBlock::Create(Context, "", F));
  return *F;
}

PreambleBuilder::PreambleBuilder(ArrayRef<Function *> Programs,
                                 FunctionAnalysisManager &FAM)
    : Programs(Programs), FAM(FAM), Shared(readProgramInfo(*Programs.front())),
      Preamble(createPreamble(*Programs.front())), B(&Preamble.front().back()) {
}

/// \returns the place of the value that \p I computes.
unsigned PreambleBuilder::addValue(Instruction &I) {
  Instruction *Twin = I.clone();
  for (Use &Operand : Twin->operands())
    if (isa<Instruction>(Operand))
      Operand = Values[Places.at(Operand)].Twin;
  // The shift keeps it from being a reserved key.
  uint32_t Hash =
      uint32_t(hash_combine(I.getOpcode(),
                            hash_combine_range(Twin->operand_values()))) >>
      1;
  for (unsigned Place : ByHash[Hash]) {
    if (Values[Place].Twin->isIdenticalTo(Twin)) {
      Twin->deleteValue();
      return Place;
    }
  }
  B.Insert(Twin)->setDebugLoc({});
  ByHash[Hash].push_back(Values.size());
  Places[Twin] = Values.size();
  Values.push_back({Twin});
  return Values.size() - 1;
}

void PreambleBuilder::collect(Function &F) {
  auto Code = findUniformCode(F, [&](const Instruction &I) {
    return readsUniform(I) &&
           none_of(Shared.SystemValues, [&](const SystemValue &Value) {
             return differsByProgram(Value, Shared) && reads(I, Value, Shared);
           });
  });
  Code.truncate(std::min<size_t>(Code.size(), MaxValues - Values.size()));
  const LoopInfo &Loops = FAM.getResult<LoopAnalysis>(F);
  for (Instruction *I : Code) {
    unsigned Place = addValue(*I);
    Places[I] = Place;
    Values[Place].Originals.push_back(I);
    unsigned Cost = readsUniform(*I)
                        ? LoadCost * countWords(*I)
                        : OneInstruction * estimateInstructions(*I);
    Values[Place].Cost +=
        uint64_t(Cost) * estimateFrequency(Loops.getLoopDepth(I->getParent()));
  }
  for (Instruction *I : Code)
    Values[Places.at(I)].IsWanted |=
        any_of(I->users(), [&](User *U) { return !Places.contains(U); });
}

/// \returns how many words must arrive in FAU.
unsigned PreambleBuilder::divideWork(
    function_ref<unsigned(unsigned Place)> GetWordPrice) {
  MinimumCut Cut;
  // Whether the programs need a value, and whether they compute it themselves.
  SmallVector<MinimumCut::Node, 0> Needed, Computed;
  for (auto [Place, V] : enumerate(Values)) {
    Needed.push_back(V.IsWanted ? MinimumCut::Always : Cut.addNode());
    Computed.push_back(Cut.addNode());
    bool CanArrive = readsUniform(*V.Twin) || fitsWords(*V.Twin);
    Cut.addPenalty(Needed.back(), Computed.back(),
                   CanArrive ? GetWordPrice(Place) * countWords(*V.Twin)
                             : MinimumCut::Forbidden);
    Cut.addPenalty(Computed.back(), MinimumCut::Never,
                   std::min<uint64_t>(V.Cost, UINT16_MAX));
    for (Value *Operand : V.Twin->operand_values())
      if (isa<Instruction>(Operand))
        Cut.addPenalty(Computed.back(), Needed[Places.at(Operand)],
                       MinimumCut::Forbidden);
  }

  BitVector Chosen = Cut.solve();
  unsigned Words = 0;
  for (auto [V, IsNeeded, IsComputed] : zip_equal(Values, Needed, Computed)) {
    V.ArrivesInFAU = Chosen[IsNeeded] && !Chosen[IsComputed];
    Words += V.ArrivesInFAU ? countWords(*V.Twin) : 0;
  }
  return Words;
}

void PreambleBuilder::fitWords() {
  unsigned TooLow = 0, Price = 1;
  // The first \p Cheap values go at the lower price.
  auto Fits = [&](unsigned Cheap) {
    return divideWork([&](unsigned Place) {
             return Place < Cheap ? TooLow : Price;
           }) <= MaxWords;
  };
  while (!Fits(0))
    TooLow = std::exchange(Price, Price + divideCeil(Price, 4));
  if (!TooLow)
    return;

  // Values that are worth the same, as in an unrolled loop, all leave at one
  // price. Some of them may fit.
  unsigned Fitting = 0, TooMany = Values.size();
  while (TooMany - Fitting > 1) {
    unsigned Middle = (Fitting + TooMany) / 2;
    (Fits(Middle) ? Fitting : TooMany) = Middle;
  }
  Fits(Fitting);
}

static bool isResult(const UniformValue &V) {
  return V.ArrivesInFAU && !readsUniform(*V.Twin);
}

/// It has all that a driver derives the shader's uniforms from.
ProgramInfo PreambleBuilder::createRecord() const {
  ProgramInfo Record;
  Record.Parent = Shared.entry();
  Record.Variant = Variant::Preamble;
  Record.WorkgroupSize = {1, 1, 1};
  Record.WritesMemory = true;
  Record.Flush = Shared.Flush;
  Record.Robust = Shared.Robust;
  Record.WLSSize = Shared.WLSSize;
  Record.Resources = Shared.Resources;
  Record.Arguments = Shared.Arguments;
  Record.takeUniforms(Shared);
  return Record;
}

void PreambleBuilder::passResults(ProgramInfo &Record) {
  UniformLocation At =
      Record.findOrAddSystemValue(SystemValueKind::UniformsAddress);
  B.SetInsertPoint(Preamble.front().begin());
  auto ReadAddress = [&](unsigned Offset) {
    return createIntrinsic(
        B, Intr::UboLoad,
        {B.getInt32(At.Handle), B.getInt32(At.Offset + Offset)},
        B.getInt32Ty());
  };
  Value *Low = ReadAddress(0), *High = ReadAddress(4);

  Buffer &Results = Shared.findOrAddBuffer(BufferKind::PreambleResults);
  Results.Bound = false;
  for (UniformValue &V : make_filter_range(Values, isResult)) {
    for (Instruction *Original : V.Originals) {
      IRBuilder<> InProgram(Original);
      Original->replaceAllUsesWith(
          readWords(InProgram, *Original, Shared.Push.size()));
    }
    B.SetInsertPoint(V.Twin->getNextNode());
    for (Value *Word : toWords(B, *V.Twin)) {
      MachineOp(STORE_RESULT)
          .set(OpName::low, Low)
          .set(OpName::high, High)
          .set(OpName::value, Word)
          .set(OpName::offset, Results.Size)
          .create(B, B.getVoidTy());
      Shared.Push.push_back(PushWord::copy(Results.Handle, Results.Size));
      Results.Size += 4;
    }
  }
}

bool PreambleBuilder::run() {
  for (Function *F : Programs)
    collect(*F);
  fitWords();

  // A preamble is not worth its launch if it only copies and negates.
  DenseSet<const Value *> Moved;
  bool Saves = false;
  for (const UniformValue &V : reverse(Values)) {
    if (readsUniform(*V.Twin) || !(V.ArrivesInFAU || Moved.contains(V.Twin)))
      continue;
    Saves |= V.Cost != 0;
    Moved.insert_range(V.Twin->operand_values());
  }
  if (!Saves) {
    Preamble.eraseFromParent();
    return false;
  }

  ProgramInfo Record = createRecord();
  passResults(Record);
  for (Function *F : Programs) {
    removeUnusedCode(*F);
    ProgramInfo Own = readProgramInfo(*F);
    Own.takeUniforms(Shared);
    writeProgramInfo(*F, Own);
  }

  // What it does not read may change without its running again.
  removeUnusedCode(Preamble);
  erase_if(Record.SystemValues, [&](const SystemValue &Value) {
    return none_of(Preamble.front(), [&](const Instruction &I) {
      return reads(I, Value, Record);
    });
  });
  writeProgramInfo(Preamble, Record);
  return true;
}

PreservedAnalyses MaliPreamblePass::run(Module &M, ModuleAnalysisManager &MAM) {
  MapVector<std::string, SmallVector<Function *, 3>, StringMap<unsigned>>
      Shaders;
  for (Function &F : M) {
    if (!F.hasFnAttribute(Attr::Preamble) || F.isDeclaration() ||
        F.hasOptNone())
      continue;
    // A blend shader has no uniforms of its own.
    ProgramInfo Record = readProgramInfo(F);
    if (Record.Stage != Stage::Blend && Record.Push.empty())
      Shaders[Record.entry().str()].push_back(&F);
  }

  auto &FAM = MAM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  bool Changed = false;
  for (auto &[Name, Programs] : Shaders)
    Changed |= PreambleBuilder(Programs, FAM).run();
  return preserveUnless(Changed);
}
