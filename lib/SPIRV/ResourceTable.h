//===-- ResourceTable.h - Bindings to descriptors ---------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MALI_LIB_SPIRV_RESOURCETABLE_H
#define MALI_LIB_SPIRV_RESOURCETABLE_H

#include "Utils/MaliMetadata.h"
#include "mali/SPIRV/Reader.h"
#include "llvm/IR/Metadata.h"
#include <map>
#include <tuple>

namespace mali::spirv {

/// Places the bindings of one entry point, and records them for the driver.
class ResourceTable {
public:
  /// What the variables at one binding declare together.
  struct Binding {
    std::string Name;
    bool Declared = false;
    uint32_t Count = 0;
    /// It has as many descriptors as the driver binds.
    bool Unsized = false;
    /// The bytes of a uniform buffer.
    uint32_t Size = 0;
    /// Part of a combined image and sampler.
    bool Combined = false;
    bool Writable = false;
    bool Restrict = true;

    /// Set by place().
    uint32_t Handle = 0;
    /// Its position among the record's resources.
    uint32_t Place = 0;
    /// Nothing that the shader writes can be the same memory.
    bool Constant = false;
    llvm::AAMDNodes Aliasing;
  };

  Binding &declare(DescriptorKind Kind, uint32_t Set, uint32_t Number) {
    return Bindings[{Set, Number, Kind}];
  }
  /// Gives every declared binding its handle.
  llvm::Error place(const ResourceMap &Map, llvm::LLVMContext &Context);

  /// The handle of the push constants, which have at least \p Size bytes.
  uint32_t pushConstants(uint32_t Size);
  /// The handle of the attachment that the placed \p Texture stands for.
  llvm::Expected<uint32_t> inputAttachment(const Binding &Texture,
                                           uint32_t Index);
  /// The handle of some sampler, for a fetch.
  llvm::Expected<uint32_t> anySampler(const ResourceMap &Map);

  llvm::Mali::ProgramInfo Info;

private:
  using Key = std::tuple<uint32_t, uint32_t, DescriptorKind>;

  llvm::Error place(const Key &Where, Binding &What, const ResourceMap &Map);
  void findConstantBuffers();
  void separateRestrictBuffers(llvm::LLVMContext &Context);

  std::map<Key, Binding> Bindings;
};

} // namespace mali::spirv

#endif // MALI_LIB_SPIRV_RESOURCETABLE_H
