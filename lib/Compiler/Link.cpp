//===-- Link.cpp - One module for a pair of stages ------------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Frontend.h"
#include "Utils/MaliIntrinsics.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"

using namespace llvm;
using namespace mali;

Error mali::linkStages(MutableArrayRef<std::unique_ptr<Module>> Modules) {
  SmallVector<Function *, 1> Vertex, Fragment, Others;
  for (const std::unique_ptr<Module> &M : Modules) {
    for (GlobalValue &Global : M->global_values()) {
      auto *F = dyn_cast<Function>(&Global);
      if (Global.isDeclaration() || Global.hasAppendingLinkage())
        continue;
      // Each shader keeps its own functions and variables, whatever their
      // names.
      if (!F || !Mali::isEntryPoint(*F)) {
        Global.setLinkage(GlobalValue::InternalLinkage);
        continue;
      }
      std::optional<Mali::Stage> Stage = Mali::getStage(*F);
      (Stage == Mali::Stage::Vertex     ? Vertex
       : Stage == Mali::Stage::Fragment ? Fragment
                                        : Others)
          .push_back(F);
    }
  }
  if (Vertex.size() != 1 || Fragment.size() != 1 || !Others.empty())
    return createStringError(
        "linking takes one vertex and one fragment shader, but there are " +
        Twine(Vertex.size()) + " vertex, " + Twine(Fragment.size()) +
        " fragment and " + Twine(Others.size()) + " other entry points");

  if (Error E = matchVaryingsByName(Modules))
    return E;
  if (Vertex[0]->getName() == Fragment[0]->getName()) {
    Vertex[0]->setName(Vertex[0]->getName() + ".vertex");
    Fragment[0]->setName(Fragment[0]->getName() + ".fragment");
  }
  Vertex[0]->addFnAttr(Mali::Attr::Link, Fragment[0]->getName());
  for (std::unique_ptr<Module> &M : drop_begin(Modules))
    if (Linker::linkModules(*Modules.front(), std::move(M)))
      return createStringError("the two modules cannot be merged");
  return Error::success();
}
