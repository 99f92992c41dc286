//===-- ShaderModule.h - An index of a SPIR-V module ------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What the reader knows about a module before specialisation: where each id is
// defined, how it is decorated, and how each function treats its variables.
//
//===----------------------------------------------------------------------===//

#ifndef MALI_LIB_SPIRV_SHADERMODULE_H
#define MALI_LIB_SPIRV_SHADERMODULE_H

#include "mali/SPIRV/Binary.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVector.h"
#include <map>
#include <optional>

namespace mali::spirv {

/// The decorations of an id or of a member, each with its first operand.
class Decorations {
public:
  void add(uint32_t Kind, uint32_t Value) { List.emplace_back(Kind, Value); }
  /// Adds those of \p Other whose kind is not present.
  void inherit(const Decorations &Other);
  std::optional<uint32_t> get(spv::Decoration Kind) const {
    for (auto [Candidate, Value] : List)
      if (Candidate == Kind)
        return Value;
    return std::nullopt;
  }
  bool has(spv::Decoration Kind) const { return get(Kind).has_value(); }

private:
  llvm::SmallVector<std::pair<uint32_t, uint32_t>, 2> List;
};

/// Wider than an id, so that no word of a module is a reserved key of a map.
using IdKey = uint64_t;

struct ShaderBlock {
  Id Label = 0;
  /// What follows the label. The last one is the terminator.
  llvm::ArrayRef<Inst> Body;
  /// OpSelectionMerge or OpLoopMerge, if the block has one.
  Inst Merge;
  /// The variables and parameters that the block, or a callee, stores to.
  llvm::SmallVector<Id, 4> Writes;
  /// For the target of a back edge: the position of the last block that has
  /// such an edge.
  std::optional<unsigned> Latch;
  /// Whether every path from here ends in OpKill.
  bool Kills = false;
};

struct ShaderFunction {
  Inst Definition;
  llvm::SmallVector<Id> Parameters;
  /// Once the function is analysed: its reachable blocks, each after all its
  /// forward predecessors, with the blocks of a construct together.
  std::vector<ShaderBlock> Blocks;
  llvm::DenseMap<IdKey, unsigned> Positions;

  /// The rest includes callees.
  llvm::SmallSetVector<Id, 4> UsedGlobals;
  /// The parameters and global variables that a call may store to.
  llvm::SmallSetVector<Id, 4> Writes;
  uint64_t InlinedSize = 0;
  unsigned CallDepth = 0;
  enum { Unvisited, Visiting, Analysed } State = Unvisited;
};

struct EntryPoint {
  Inst Definition;
  std::string Name;
  llvm::ArrayRef<Id> Interface;

  spv::ExecutionModel model() const {
    return spv::ExecutionModel(Definition[0]);
  }
  Id function() const { return Definition[1]; }
};

/// How a variable is accessed, directly or through a parameter.
struct VariableUsage {
  bool DynamicLoad = false;
  bool DynamicStore = false;
  bool PartialStore = false;
  bool NonConstantStore = false;

  void merge(const VariableUsage &Other) {
    DynamicLoad |= Other.DynamicLoad;
    DynamicStore |= Other.DynamicStore;
    PartialStore |= Other.PartialStore;
    NonConstantStore |= Other.NonConstantStore;
  }
};

enum class InstructionSet { Unknown, GLSL, DebugInfo, NonSemantic };

class ShaderModule {
public:
  explicit ShaderModule(const Binary &Words);

  /// Orders the blocks of \p Entry's functions and finds how they use their
  /// variables. Refuses recursion, and call trees beyond \p Limit.
  llvm::Error analyse(const EntryPoint &Entry, const Limits &Limit);

  bool isFromGlslang() const { return Generator == 8; }
  Id bound() const { return Definitions.size(); }
  Inst definition(Id Target) const {
    return Target < bound() ? Definitions[Target] : Inst();
  }
  /// The capabilities, types, constants and global variables, and the
  /// instructions that describe the source.
  llvm::ArrayRef<Inst> globals() const { return Globals; }
  llvm::ArrayRef<EntryPoint> entryPoints() const { return EntryPoints; }
  llvm::ArrayRef<Inst> executionModes(const EntryPoint &Entry) const;
  const ShaderFunction &function(Id Target) const {
    return Functions.at(Target);
  }
  const Decorations &decorations(Id Target, unsigned Member = NoMember) const;
  std::string name(Id Target) const { return Names.lookup(Target).string(1); }
  InstructionSet instructionSet(Id Import) const {
    return InstructionSets.lookup(Import);
  }
  VariableUsage usage(Id Variable) const { return Usage.lookup(Variable); }
  bool isGlobalVariable(Id Target) const;

  /// The words of each literal of an OpSwitch.
  unsigned caseWords(Inst Switch) const;
  /// The labels that \p Terminator names, with repeats.
  llvm::SmallVector<Id> successors(Inst Terminator) const;

private:
  static constexpr unsigned NoMember = 0xffff;
  static IdKey key(Id Target, unsigned Member) {
    return IdKey(Target) << 16 | (Member & NoMember);
  }

  void addGlobal(Inst I);
  void addDecoration(Inst I);
  void addFunction(llvm::ArrayRef<Inst> Body);

  class Analysis;

  uint32_t Generator;
  std::vector<Inst> Definitions;
  std::vector<Inst> Globals;
  std::vector<EntryPoint> EntryPoints;
  std::map<Id, llvm::SmallVector<Inst>> Modes;
  std::map<Id, ShaderFunction> Functions;
  llvm::DenseMap<IdKey, Decorations> Decorated;
  llvm::DenseMap<IdKey, Inst> Names;
  llvm::DenseMap<IdKey, InstructionSet> InstructionSets;
  llvm::DenseMap<IdKey, VariableUsage> Usage;
  Decorations None;
};

} // namespace mali::spirv

#endif // MALI_LIB_SPIRV_SHADERMODULE_H
