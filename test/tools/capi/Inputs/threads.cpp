//===-- threads.cpp - The C API from many threads -------------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// mali-test-threads THREADS COMPILES INPUT...
//
// Compiles the inputs over and over through shared compilers. Every result,
// good or bad, must equal that of a fresh compiler on one thread, and the heap
// must return to its size. The program links an LLVM of its own, as a driver
// might.
//
//===----------------------------------------------------------------------===//

#include "mali-c/Compiler.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"
#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <malloc.h>
#include <string>
#include <thread>
#include <vector>

namespace {

struct Case {
  MaliCompiler *Shared;
  std::string Source;
  std::string Expected;
};

} // namespace

/// All that the result holds, as one string that starts with + on success.
static std::string compile(MaliCompiler *Compiler, const std::string &Source) {
  MaliResult *Result =
      MaliCompile(Compiler, Source.data(), Source.size(), nullptr);
  size_t Size, Count;
  std::string All = "-";
  if (const void *Bytes = MaliResultGetOutput(Result, &Size)) {
    All = "+" + std::string(static_cast<const char *>(Bytes), Size);
    const char *Name = MaliResultGetInfo(Result)->Programs[0]->Name;
    All += std::to_string(MaliResultGetStatistic(Result, Name, "cycles"));
  }
  const MaliDiagnostic *Diagnostics = MaliResultGetDiagnostics(Result, &Count);
  for (size_t I = 0; I != Count; ++I)
    All += Diagnostics[I].Message;
  MaliResultDestroy(Result);
  return All;
}

/// \returns how many results were wrong.
static unsigned run(const std::vector<Case> &Cases, unsigned NumThreads,
                    unsigned Compiles) {
  std::atomic<unsigned> Next = 0, Wrong = 0;
  std::vector<std::thread> Threads;
  for (unsigned T = 0; T != NumThreads; ++T)
    Threads.emplace_back([&] {
      for (unsigned I = Next++; I < Compiles; I = Next++) {
        const Case &C = Cases[I % Cases.size()];
        Wrong += compile(C.Shared, C.Source) != C.Expected;
      }
    });
  for (std::thread &Thread : Threads)
    Thread.join();
  return Wrong;
}

static long heapKiB() {
  struct mallinfo2 Heap = mallinfo2();
  return (Heap.uordblks + Heap.hblkhd) / 1024;
}

int main(int argc, char **argv) {
  if (argc < 4)
    return 2;
  unsigned NumThreads = std::atoi(argv[1]), Compiles = std::atoi(argv[2]);
  std::vector<MaliCompiler *> Compilers;
  std::vector<Case> Cases;
  for (const char *Core : {"mali-g57", "mali-g52"}) {
    Compilers.push_back(MaliCompilerCreate(Core, 2, nullptr, 0));
    for (int I = 3; I != argc; ++I) {
      std::string Source =
          cantFail(errorOrToExpected(llvm::MemoryBuffer::getFile(argv[I])))
              ->getBuffer()
              .str();
      MaliCompiler *Fresh = MaliCompilerCreate(Core, 2, nullptr, 0);
      Cases.push_back({Compilers.back(), Source, compile(Fresh, Source)});
      MaliCompilerDestroy(Fresh);
    }
  }
  size_t Good = std::count_if(Cases.begin(), Cases.end(), [](const Case &C) {
    return C.Expected[0] == '+';
  });
  std::printf("%zu good and %zu bad cases\n", Good, Cases.size() - Good);

  long Before = heapKiB();
  unsigned Wrong = 0;
  constexpr unsigned Rounds = 4;
  for (unsigned Round = 1; Round <= Rounds; ++Round) {
    Wrong += run(Cases, NumThreads, Compiles / Rounds);
    std::printf("%u compiles: %ld KiB in use\n", Round * (Compiles / Rounds),
                heapKiB());
  }
  for (MaliCompiler *Compiler : Compilers)
    MaliCompilerDestroy(Compiler);
  // Before counts the two idle compilers, so any gain on it is a leak.
  bool Leaks = heapKiB() > Before;
  std::printf("%u wrong; %s\n", Wrong,
              Leaks ? "memory leaked" : "memory returned");
  return Wrong || Leaks;
}
