//===-- LLVMLayout.h - Keep class layouts equal to libLLVM's ----*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A few LLVM classes gain members without NDEBUG. To build with assertions
// against a library that has none, this header comes first in every file and
// reads those classes the way the library did.
//
//===----------------------------------------------------------------------===//

#ifndef MALI_CMAKE_LLVMLAYOUT_H
#define MALI_CMAKE_LLVMLAYOUT_H

#if !defined(NDEBUG) && !defined(MALI_LLVM_HAS_ASSERTIONS)
// clang-format off
// These come first to keep their own assertions.
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/Support/Debug.h"
#define NDEBUG
#include <cassert>
#include "llvm/CodeGen/ScheduleDAG.h"
#include "llvm/Transforms/Utils/Local.h"
#undef NDEBUG
#include <cassert>
// clang-format on
#endif

#endif // MALI_CMAKE_LLVMLAYOUT_H
