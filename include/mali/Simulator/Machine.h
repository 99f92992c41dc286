//===-- Machine.h - A simulated shader core ---------------------*- C++ -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Runs Bifrost or Valhall machine code warp by warp, and enforces the rules
// that docs/validation.md lists. The fixed-function units are outside: their
// messages go to a GraphicsUnit.
//
//===----------------------------------------------------------------------===//

#ifndef MALI_SIMULATOR_MACHINE_H
#define MALI_SIMULATOR_MACHINE_H

#include "mali/Launch/Resources.h"
#include "mali/Simulator/Memory.h"
#include "mali/Simulator/Profile.h"
#include "llvm/ADT/Twine.h"
#include <array>
#include <atomic>
#include <functional>
#include <memory>
#include <optional>

namespace llvm {
class MCInst;
class raw_ostream;
namespace Mali {
struct InstrDesc;
} // namespace Mali
} // namespace llvm

namespace mali::sim {

constexpr unsigned MaxLanes = 16;

/// Bit N stands for lane N of a warp.
using LaneMask = uint32_t;

/// One register of one thread.
struct Word {
  uint32_t Bits = 0;
  /// The bits whose value the hardware does not define.
  uint32_t Undefined = 0;

  static Word undefined() { return {0xDEADBEEF, ~0u}; }
};

enum class Stage { Compute, Vertex, Fragment, Blend };

/// Code that the caller has mapped in Memory. Padding may be included.
struct CodeRange {
  uint64_t Address = 0;
  uint64_t Size = 0;
};

/// What a driver must know of a fragment shader.
struct FragmentFacts {
  /// From v11.
  bool ReadsDepthOrStencil = false;

  // From v13 these limit the depth pre-pass.
  bool ReadsTile = false;
  bool ReadsCoverage = false;
  bool CentroidVarying = false;
  bool EarlyWait = false;
  bool EarlyVarying = false;
};

/// What Valhall code shows of itself, whatever its note says.
struct CodeFacts : FragmentFacts {
  bool Blends = false;
  bool Discards = false;
  bool EmitsDepthOrStencil = false;
  bool WritesMemory = false;
  bool StoresPosition = false;
};

/// What a driver tells the hardware about one program.
struct Program {
  /// It starts at the first byte. A size of zero is the empty program.
  CodeRange Code;
  /// The blend shaders that it may call.
  std::vector<CodeRange> BlendShaders;
  Stage Kind = Stage::Compute;
  /// 32 or 64.
  unsigned Registers = 64;
  /// Bit N says that rN is defined on entry: r48-r63 as requested, and r0-r7
  /// where preloaded messages fill them.
  uint64_t Preload = 0;
  /// Bifrost: how many messages run before the program.
  unsigned PreloadedMessages = 0;
  /// Bifrost v7: the slots, of 6 and 7, that are waited for before it starts.
  uint8_t EntryWaits = 0;
  /// Early depth tests are forced, so that BLEND needs no ATEST.
  bool EarlyTests = false;
  /// Valhall's flush mode: 0 keeps subnormals, 1 flushes f32, 2 also f16.
  unsigned FlushMode = 0;
  bool SuppressInf = false;
  bool SuppressNaN = false;
  /// Valhall: the job may put several workgroups in one warp.
  bool MergesWorkgroups = false;
  /// Bifrost: the descriptor says that there may be a barrier.
  bool AllowsBarrier = true;
  /// What the note says, if the program has one.
  std::optional<FragmentFacts> Declared;
  /// Of the shader core that runs it.
  uint32_t CoreID = 0;
  uint32_t TLSSize = 0;
  uint32_t WLSSize = 0;
  std::vector<uint32_t> Uniforms;
  /// For LOAD.ubo by index, and for LD_BUFFER and LEA_BUFFER by handle.
  std::map<uint32_t, BufferRange> Buffers;
  /// If set, it is asked instead. Null means that there is no such buffer.
  std::function<const BufferRange *(uint32_t Handle)> FetchBuffer;

  /// The special uniforms that are the driver's to fill.
  uint64_t FramebufferSize = 0;
  uint64_t ATestDatum = 0;
  uint64_t SamplePositions = 0;
  uint64_t ResourceTable = 0;
  std::array<uint64_t, 8> BlendDescriptors = {};

  const BufferRange *findBuffer(uint32_t Handle) const {
    if (FetchBuffer)
      return FetchBuffer(Handle);
    auto Found = Buffers.find(Handle);
    return Found == Buffers.end() ? nullptr : &Found->second;
  }
};

/// The bits of shader_output.
enum VertexOutputs : uint8_t {
  PositionOutput = 1,
  PointSizeAndLayerOutput = 2,
  VaryingOutput = 4,
  AllVertexOutputs = 7,
};

/// A warp of vertex or fragment threads.
struct WarpLaunch {
  /// The lanes that run, helpers included.
  LaneMask Active = 0;
  LaneMask Helpers = 0;
  /// From v12: the VertexOutputs that this run is for.
  uint8_t Outputs = 0;
  /// By register and lane. Only those in Program::Preload are taken.
  std::array<std::array<Word, MaxLanes>, 64> Registers = {};
};

/// One graphics message of one warp, at the moment it is sent.
class Message {
public:
  virtual const llvm::MCInst &inst() const = 0;
  virtual const llvm::Mali::InstrDesc &desc() const = 0;
  /// Bifrost: the *DTSEL_IMM in the same tuple, or null.
  virtual const llvm::MCInst *tableSelect() const = 0;
  virtual bool inBlendShader() const = 0;

  /// The lanes that send it.
  virtual LaneMask active() const = 0;
  /// The lanes whose effects are dropped: helpers and discarded threads.
  virtual LaneMask helpers() const = 0;

  /// $srcN before any swizzle; \p Part 1 is the high word of a 64-bit one.
  virtual Word source(unsigned N, unsigned Lane, unsigned Part = 0) const = 0;
  /// Word \p N of the staging input. The message owns the registers it asks
  /// for until it completes.
  virtual Word staging(unsigned N, unsigned Lane) = 0;
  /// A register that the instruction reads without naming it.
  virtual Word readRegister(unsigned Register, unsigned Lane) = 0;
  /// The bits of \p Value. Fails the run if one in \p Mask is undefined.
  virtual uint32_t require(Word Value, const llvm::Twine &What,
                           uint32_t Mask = ~0u) = 0;

  /// Sets word \p N of the staging result, which arrives on completion.
  virtual void setResult(unsigned N, unsigned Lane, Word Value) = 0;
  /// The same for a register that a descriptor names.
  virtual void setRegister(unsigned Register, unsigned Lane, Word Value) = 0;

  /// Memory that is accessed now and stays a hazard until completion. Returns
  /// no bytes after a fault, for a helper's write, and where bit 63 of the
  /// address is set.
  virtual llvm::MutableArrayRef<uint8_t> access(unsigned Lane, uint64_t Address,
                                                unsigned Size, bool Write) = 0;

  /// Turns \p Lanes into helpers.
  virtual void discard(LaneMask Lanes) = 0;
  /// For a BLEND whose descriptor is in shader mode. The machine takes the
  /// addresses from the descriptor, as each ISA does.
  virtual void callBlendShader() = 0;

  /// The first failure ends the run once the unit returns. The machine adds
  /// the address and the instruction.
  virtual void fail(llvm::StringRef Rule, const llvm::Twine &Text) = 0;
  virtual void warn(llvm::StringRef Rule, const llvm::Twine &Text) = 0;
  virtual bool failed() const = 0;

protected:
  ~Message() = default;
};

/// Gets every message but loads, stores, atomics, barriers, LD_BUFFER,
/// LEA_BUFFER and LD_GCLK. LD_CVT, ST_CVT and LEA_BUF do come here.
class GraphicsUnit {
public:
  virtual ~GraphicsUnit();
  virtual void execute(Message &M) = 0;
  /// Sees each write to mapped memory as it is sent. An error says that the
  /// run may not store this output.
  virtual llvm::Error watchStore(const llvm::MCInst &, uint64_t /*Address*/,
                                 unsigned /*Size*/) {
    return llvm::Error::success();
  }
};

struct MachineOptions {
  /// Decides the order of warps and of messages.
  uint64_t Seed = 0;
  /// For one dispatch or one warp, in the unit of Machine::executed().
  uint64_t MaxSteps = 100'000'000;
  /// Another thread may set this to end a run as MaxSteps would.
  const std::atomic<bool> *Stop = nullptr;
  llvm::raw_ostream *Trace = nullptr;
  /// Called for the first warning of each rule.
  std::function<void(llvm::StringRef)> Warn;
  /// What a store of undefined data writes to a buffer.
  uint8_t UndefinedByte = 0xA5;
  /// An instruction such as "FADD.f32", whose results get a bit wrong. It
  /// stands for faulty hardware.
  std::string WrongInstruction;
};

/// A program has broken a rule of docs/validation.md.
class RuleError : public llvm::ErrorInfo<RuleError, llvm::StringError> {
public:
  static char ID;
  RuleError(llvm::StringRef Rule, const llvm::Twine &Text)
      : ErrorInfo(Text, llvm::inconvertibleErrorCode()), Rule(Rule) {}

  std::string Rule;
};

/// One program on one core. Errors and warnings read
/// "rule H1 at 0x18 (INSTRUCTION): what is wrong".
class Machine {
public:
  /// Decodes \p P and checks, on every path, each rule that needs no inputs.
  /// \p Mem must outlive the machine.
  static llvm::Expected<std::unique_ptr<Machine>>
  create(llvm::StringRef Core, Program P, Memory &Mem,
         MachineOptions Options = {});
  virtual ~Machine();

  virtual llvm::Error dispatch(std::array<uint32_t, 3> Groups,
                               std::array<uint32_t, 3> LocalSize,
                               GraphicsUnit *Unit = nullptr) = 0;
  virtual llvm::Error runWarp(const WarpLaunch &Launch, GraphicsUnit &Unit) = 0;

  /// Warp instructions so far, or tuples on Bifrost.
  virtual uint64_t executed() const = 0;
  /// The same by the address of each instruction or clause, with its cycles.
  virtual std::map<uint64_t, ExecutedCost> profile() const = 0;
  /// From v11; all false before.
  virtual const CodeFacts &facts() const = 0;
};

struct CoreInfo {
  /// 6 and 7 are Bifrost; 9 to 14 are Valhall.
  unsigned Architecture = 0;
  unsigned WarpSize = 0;

  bool isBifrost() const { return Architecture < 9; }
  bool hasOneVertexProgram() const { return Architecture >= 12; }
  bool hasDepthPrepass() const { return Architecture >= 13; }
  bool hasRunPerView() const { return Architecture >= 14; }
};

/// Fails for an unknown core.
llvm::Expected<CoreInfo> getCoreInfo(llvm::StringRef Core);

} // namespace mali::sim

#endif // MALI_SIMULATOR_MACHINE_H
