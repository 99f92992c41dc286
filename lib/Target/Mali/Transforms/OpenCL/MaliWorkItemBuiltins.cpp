//===-- MaliWorkItemBuiltins.cpp - Work-items and sub-groups --------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// OpenCL's work-item and sub-group queries, and its barriers. A sub-group is
// a warp. Sizes and ids, with the global offset, are below 2^32.
//
//===----------------------------------------------------------------------===//

#include "MaliBuiltins.h"

using namespace llvm;
using namespace llvm::Mali;

using Call = const BuiltinCall &;
using AxisQuery = Expr (*)(Call, unsigned Axis);

template <Intr ID> static Expr query(Call C, unsigned Axis) {
  return C.intrinsic(ID, C.getInt32(Axis));
}

/// \p Beyond is the answer for a dimension that does not exist.
template <AxisQuery Query, unsigned Beyond> static Expr perAxis(Call C) {
  if (auto *Axis = dyn_cast<ConstantInt>(C[0].value()))
    return C.toResult(Axis->getValue().ult(3) ? Query(C, Axis->getZExtValue())
                                              : C.getInt32(Beyond));
  Expr Result = C.getInt32(Beyond);
  for (unsigned Axis : seq(3U)) {
    Expr Value = Query(C, Axis);
    Result = select(C[0] == Axis, Value, Result);
  }
  return C.toResult(Result);
}

template <Intr ID> static Expr plain(Call C) {
  return C.toResult(C.intrinsic(ID));
}

static Expr globalLinearId(Call C) {
  Expr Index = query<Intr::GlobalId>(C, 2).zext(64);
  for (unsigned Axis : {1, 0}) {
    Index = Index * query<Intr::GlobalSize>(C, Axis).zext(64);
    Index = Index + query<Intr::GlobalId>(C, Axis).zext(64);
  }
  return C.toResult(Index);
}

template <Intr Size> static Expr countThreads(Call C) {
  Expr Threads = query<Size>(C, 0);
  for (unsigned Axis : {1, 2})
    Threads = Threads * query<Size>(C, Axis);
  return Threads;
}

static Expr enqueuedSubgroups(Call C) {
  Expr Last = countThreads<Intr::EnqueuedSize>(C) - 1;
  Expr Full = C.intrinsic(Intr::SubgroupSize);
  return C.wrap(C.Builder.CreateUDiv(Last.value(), Full.value())) + 1;
}

/// The last sub-group of a workgroup may be short.
static Expr subgroupSize(Call C) {
  Expr Threads = countThreads<Intr::WorkgroupSize>(C);
  Expr Full = C.intrinsic(Intr::SubgroupSize);
  Expr Before = C.intrinsic(Intr::SubgroupId) * Full;
  return Full.min(Threads - Before);
}

static Expr barrier(Call C) { return C.intrinsic(Intr::Barrier); }

static Expr fence(Call C) {
  return C.wrap(C.Builder.CreateFence(AtomicOrdering::SequentiallyConsistent));
}

/// The lanes of a warp run together, unless the optimiser copies this place.
static Expr subgroupBarrier(Call C) {
  C.intrinsic(Intr::Pin);
  return fence(C);
}

static constexpr Builtin Builtins[] = {
    {"get_work_dim", "", plain<Intr::WorkDim>},
    {"get_global_id", "s", perAxis<query<Intr::OffsetGlobalId>, 0>},
    {"get_global_size", "s", perAxis<query<Intr::GlobalSize>, 1>},
    {"get_global_offset", "s", perAxis<query<Intr::GlobalOffset>, 0>},
    {"get_local_id", "s", perAxis<query<Intr::LocalId>, 0>},
    {"get_local_size", "s", perAxis<query<Intr::WorkgroupSize>, 1>},
    {"get_enqueued_local_size", "s", perAxis<query<Intr::EnqueuedSize>, 1>},
    {"get_group_id", "s", perAxis<query<Intr::WorkgroupId>, 0>},
    {"get_num_groups", "s", perAxis<query<Intr::NumWorkgroups>, 1>},
    {"get_global_linear_id", "", globalLinearId},
    {"get_local_linear_id", "", plain<Intr::LocalIndex>},

    {"barrier", "s", barrier},
    {"work_group_barrier", "s*", barrier},
    {"wait_group_events", "sp", barrier},
    {"mem_fence", "s", fence},
    {"read_mem_fence", "s", fence},
    {"write_mem_fence", "s", fence},
    {"atomic_work_item_fence", "sss", fence},
    {"sub_group_barrier", "s*", subgroupBarrier},

    {"get_sub_group_size", "", subgroupSize},
    {"get_max_sub_group_size", "", plain<Intr::SubgroupSize>},
    {"get_num_sub_groups", "", plain<Intr::NumSubgroups>},
    {"get_enqueued_num_sub_groups", "", enqueuedSubgroups},
    {"get_sub_group_id", "", plain<Intr::SubgroupId>},
    {"get_sub_group_local_id", "", plain<Intr::LaneId>},
};

ArrayRef<Builtin> Mali::getWorkItemBuiltins() { return Builtins; }
