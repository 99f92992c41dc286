//===-- Names.cpp - The user's names in SPIR-V and IR ---------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Adapter.h"
#include "mali/SPIRV/Binary.h"

using namespace llvm;
using namespace mali::es;

Expected<std::string> Adapter::restore(StringRef SPIRV) const {
  auto Source = spirv::Binary::decode(SPIRV, Options.SPIRV.Limit);
  if (!Source)
    return Source.takeError();
  spirv::Writer Restored(*Source);
  StringSet<> Named;
  for (spirv::Inst I : Source->instructions()) {
    spv::Op Opcode = I.opcode();
    if (Opcode == spv::OpName) {
      std::string Name = I.string(1);
      Named.insert(StringRef(Name).split('(').first);
      Restored.addText(Opcode, I[0], Code.show(Name));
    } else if (Opcode == spv::OpString && Paths.contains(I.string(1))) {
      Restored.addText(Opcode, I[0], Paths.lookup(I.string(1)));
    } else if (Opcode == spv::OpSource) {
      // Without the rewritten text, a listing shows that of the user's files.
      Restored.add(Opcode, {spv::SourceLanguageESSL, Code.Version});
    } else if (Opcode == spv::OpDecorate && Code.HasCounters &&
               I[1] == spv::DecorationDescriptorSet && I[2] == CounterSet) {
      Restored.add(Opcode, {I[0], I[1], spirv::AtomicCounterSet});
    } else if (Opcode != spv::OpSourceContinued) {
      Restored.add(Opcode, I.from(0));
    }
  }
  for (const std::string &Function : Code.TileFunctions)
    if (!Named.contains(Function))
      return createStringError("a shader that reads the tile needs glslang to "
                               "keep its functions and their names");
  return Restored.bytes();
}
