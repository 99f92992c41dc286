//===-- FunctionAnalysis.cpp - Block order and variable usage -------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The translator makes one pass over each function and builds SSA form as it
// goes. For that it must know beforehand an order of the blocks, what each
// loop stores to, and which variables are indexed dynamically.
//
//===----------------------------------------------------------------------===//

#include "ShaderModule.h"
#include "llvm/Support/MathExtras.h"
#include <spirv/unified1/GLSL.std.450.h>

using namespace llvm;
using namespace mali::spirv;

class ShaderModule::Analysis {
public:
  Analysis(ShaderModule &Source, const Limits &Limit)
      : Source(Source), Limit(Limit) {}

  Expected<const ShaderFunction &> analyse(Id Function, unsigned Depth);

private:
  /// The variable or parameter that a pointer is derived from.
  struct Origin {
    Id Root = 0;
    bool Partial = false;
    bool Dynamic = false;
  };

  Error orderBlocks(ShaderFunction &F);
  void visit(Inst I, ShaderFunction &F, ShaderBlock &Block);
  void visitCall(Inst Call, const ShaderFunction &Callee, ShaderFunction &F,
                 ShaderBlock &Block);
  Origin use(Id Pointer, ShaderFunction &F);
  void load(Id Pointer, ShaderFunction &F);
  void store(Id Pointer, bool Constant, ShaderFunction &F, ShaderBlock &Block);
  void noteWrite(Id Root, ShaderFunction &F, ShaderBlock &Block);
  bool isConstant(Id Value) const;

  ShaderModule &Source;
  const Limits &Limit;
  DenseMap<IdKey, Origin> Derived;
};

/// A reverse post-order. Visiting a header's merge block first, and then its
/// continue target, puts them after the body of the construct.
Error ShaderModule::Analysis::orderBlocks(ShaderFunction &F) {
  DenseMap<IdKey, unsigned> Unvisited;
  for (auto [Index, Block] : enumerate(F.Blocks))
    Unvisited[Block.Label] = Index;

  struct Frame {
    unsigned Block;
    SmallVector<Id> Next;
  };
  SmallVector<Frame> Stack;
  auto Enter = [&](Id Label) {
    auto It = Unvisited.find(Label);
    if (It == Unvisited.end())
      return;
    const ShaderBlock &Block = F.Blocks[It->second];
    SmallVector<Id> Next = Source.successors(Block.Body.back());
    if (Block.Merge.opcode() == spv::OpLoopMerge)
      Next.push_back(Block.Merge[1]);
    if (Block.Merge)
      Next.push_back(Block.Merge[0]);
    Stack.push_back({It->second, std::move(Next)});
    Unvisited.erase(It);
  };

  std::vector<ShaderBlock> Order;
  Enter(F.Blocks.front().Label);
  while (!Stack.empty())
    if (Stack.back().Next.empty())
      Order.push_back(std::move(F.Blocks[Stack.pop_back_val().Block]));
    else
      Enter(Stack.back().Next.pop_back_val());
  std::reverse(Order.begin(), Order.end());
  F.Blocks = std::move(Order);

  for (auto [Position, Block] : enumerate(F.Blocks))
    F.Positions[Block.Label] = Position;
  for (auto [Position, Block] : enumerate(F.Blocks))
    for (Id Label : Source.successors(Block.Body.back())) {
      auto It = F.Positions.find(Label);
      if (It == F.Positions.end())
        return makeError("invalid SPIR-V: a branch to %" + Twine(Label) +
                         ", which is no block of its function");
      if (It->second <= Position)
        F.Blocks[It->second].Latch = Position;
    }
  for (ShaderBlock &Block : reverse(F.Blocks)) {
    SmallVector<Id> Next = Source.successors(Block.Body.back());
    Block.Kills = Next.empty() ? Block.Body.back().opcode() == spv::OpKill
                               : all_of(Next, [&](Id Label) {
                                   return F.Blocks[F.Positions.at(Label)].Kills;
                                 });
  }
  return Error::success();
}

bool ShaderModule::Analysis::isConstant(Id Value) const {
  spv::Op Opcode = Source.definition(Value).opcode();
  return Opcode >= spv::OpConstantTrue && Opcode <= spv::OpSpecConstantOp;
}

ShaderModule::Analysis::Origin ShaderModule::Analysis::use(Id Pointer,
                                                           ShaderFunction &F) {
  if (Source.isGlobalVariable(Pointer))
    F.UsedGlobals.insert(Pointer);
  return Derived.lookup_or(Pointer, Origin{Pointer});
}

void ShaderModule::Analysis::load(Id Pointer, ShaderFunction &F) {
  Origin From = use(Pointer, F);
  if (From.Dynamic)
    Source.Usage[From.Root].DynamicLoad = true;
}

void ShaderModule::Analysis::noteWrite(Id Root, ShaderFunction &F,
                                       ShaderBlock &Block) {
  Block.Writes.push_back(Root);
  if (Source.isGlobalVariable(Root) ||
      Source.definition(Root).opcode() == spv::OpFunctionParameter)
    F.Writes.insert(Root);
}

void ShaderModule::Analysis::store(Id Pointer, bool Constant, ShaderFunction &F,
                                   ShaderBlock &Block) {
  Origin To = use(Pointer, F);
  Source.Usage[To.Root].merge({false, To.Dynamic, To.Partial, !Constant});
  noteWrite(To.Root, F, Block);
}

void ShaderModule::Analysis::visit(Inst I, ShaderFunction &F,
                                   ShaderBlock &Block) {
  switch (I.opcode()) {
  case spv::OpAccessChain:
  case spv::OpInBoundsAccessChain:
  case spv::OpPtrAccessChain:
  case spv::OpCopyObject: {
    Origin From = use(I[2], F);
    for (Id Index : I.from(3)) {
      From.Partial = true;
      From.Dynamic |= !isConstant(Index);
    }
    Derived[I[1]] = From;
    return;
  }
  case spv::OpLoad:
    return load(I[2], F);
  case spv::OpStore:
    use(I[1], F);
    return store(I[0], isConstant(I[1]), F, Block);
  case spv::OpCopyMemory:
    load(I[1], F);
    return store(I[0], false, F, Block);
  case spv::OpExtInst:
    if (Source.instructionSet(I[2]) != InstructionSet::GLSL)
      return;
    if (I[3] == GLSLstd450Modf || I[3] == GLSLstd450Frexp)
      return store(I[5], false, F, Block);
    use(I[4], F);
    return;
  case spv::OpAtomicStore:
  case spv::OpReturnValue:
    use(I[0], F);
    return;
  case spv::OpSelect:
  case spv::OpPhi:
  case spv::OpPtrEqual:
  case spv::OpPtrNotEqual:
  case spv::OpPtrDiff:
  case spv::OpCompositeConstruct:
    for (Id Operand : I.from(2))
      use(Operand, F);
    return;
  default:
    // Any other pointer is the first operand after the result.
    if (I.resultType() && I.opcode() != spv::OpVariable)
      use(I[2], F);
  }
}

void ShaderModule::Analysis::visitCall(Inst Call, const ShaderFunction &Callee,
                                       ShaderFunction &F, ShaderBlock &Block) {
  for (auto [Argument, Parameter] : zip(Call.from(3), Callee.Parameters)) {
    Origin From = use(Argument, F);
    VariableUsage Inside = Source.usage(Parameter);
    Inside.DynamicLoad |= From.Dynamic;
    if (Callee.Writes.contains(Parameter)) {
      Inside.DynamicStore |= From.Dynamic;
      Inside.PartialStore |= From.Partial;
      noteWrite(From.Root, F, Block);
    }
    Source.Usage[From.Root].merge(Inside);
  }
  for (Id Root : Callee.Writes)
    if (Source.isGlobalVariable(Root))
      noteWrite(Root, F, Block);
  F.UsedGlobals.insert_range(Callee.UsedGlobals);
  F.InlinedSize = SaturatingAdd(F.InlinedSize, Callee.InlinedSize);
  F.CallDepth = std::max(F.CallDepth, Callee.CallDepth + 1);
}

Expected<const ShaderFunction &>
ShaderModule::Analysis::analyse(Id Function, unsigned Depth) {
  auto It = Source.Functions.find(Function);
  if (It == Source.Functions.end() || It->second.Blocks.empty())
    return makeError("function %" + Twine(Function) + " has no body");
  ShaderFunction &F = It->second;
  if (F.State == ShaderFunction::Visiting)
    return makeError("function %" + Twine(Function) +
                     " is recursive, which a shader must not be");
  if (Depth + F.CallDepth > Limit.Nesting)
    return makeError("calls nest deeper than the limit of " +
                     Twine(Limit.Nesting));
  if (F.State == ShaderFunction::Analysed)
    return F;

  F.State = ShaderFunction::Visiting;
  if (Error E = orderBlocks(F))
    return std::move(E);
  for (ShaderBlock &Block : F.Blocks) {
    F.InlinedSize += Block.Body.size();
    for (Inst I : Block.Body) {
      if (I.opcode() != spv::OpFunctionCall) {
        visit(I, F, Block);
        continue;
      }
      Expected<const ShaderFunction &> Callee = analyse(I[2], Depth + 1);
      if (!Callee)
        return Callee.takeError();
      visitCall(I, *Callee, F, Block);
    }
    if (F.InlinedSize > Limit.InlinedInstructions)
      return makeError("with its calls inlined, the shader exceeds the limit "
                       "of " +
                       Twine(Limit.InlinedInstructions) + " instructions");
  }
  F.State = ShaderFunction::Analysed;
  return F;
}

Error ShaderModule::analyse(const EntryPoint &Entry, const Limits &Limit) {
  return Analysis(*this, Limit).analyse(Entry.function(), 0).takeError();
}
