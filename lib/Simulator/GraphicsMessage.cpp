//===-- GraphicsMessage.cpp - Messages to the fixed-function units --------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Warp.h"

using namespace llvm;
using namespace llvm::Mali;
using namespace mali::sim;

static Word toWord(Value V) { return {Lo_32(V.Bits), Lo_32(V.Undefined)}; }

/// Notes what the unit touches, which only it can tell from the descriptors.
class Warp::GraphicsMessage final : public Message {
public:
  GraphicsMessage(Warp &W, InFlight &Record)
      : W(W), Record(Record), I(*Record.Instr), Report(W.Env.Report) {}

  const MCInst &inst() const override { return I.Inst; }
  const InstrDesc &desc() const override { return *I.Desc; }
  const MCInst *tableSelect() const override {
    return W.TableSelect ? &W.TableSelect->Inst : nullptr;
  }
  bool inBlendShader() const override { return W.Current->InBlendShader; }
  LaneMask active() const override { return W.Active; }
  LaneMask helpers() const override { return W.Helpers; }

  Word source(unsigned N, unsigned Lane, unsigned Part) const override {
    return toWord(W.read(I.Sources[N], Lane) >> 32 * Part);
  }

  Word staging(unsigned N, unsigned Lane) override {
    unsigned Register = I.StagingIn.First + N;
    if (!isInRange(N, I.StagingIn) || !exists(Register))
      return Word::undefined();
    Record.Reads |= RegisterMask(1) << Register;
    return W.Registers[Register][Lane];
  }

  Word readRegister(unsigned Register, unsigned Lane) override {
    if (!exists(Register))
      return Word::undefined();
    W.checkRegisterHazards(I, RegisterMask(1) << Register, 0);
    return W.Registers[Register][Lane];
  }

  uint32_t require(Word Contents, const Twine &What, uint32_t Mask) override {
    if (Contents.Undefined & Mask)
      fail("R2", What + " is undefined");
    return Contents.Bits;
  }

  void setResult(unsigned N, unsigned Lane, Word Contents) override {
    if (isInRange(N, I.StagingOut))
      setRegister(I.StagingOut.First + N, Lane, Contents);
  }

  void setRegister(unsigned Register, unsigned Lane, Word Contents) override {
    if (!exists(Register))
      return;
    Record.Writes |= RegisterMask(1) << Register;
    Record.Results.push_back({uint8_t(Register), uint8_t(Lane), Contents});
  }

  MutableArrayRef<uint8_t> access(unsigned Lane, uint64_t Address,
                                  unsigned Size, bool Write) override {
    if (Write && W.Helpers >> Lane & 1)
      return {};
    Access &A = Record.Accesses.emplace_back();
    A.Address = Address;
    A.Lane = Lane;
    A.Size = Size;
    A.Writes = Write;
    Record.WritesMemory |= Write;
    W.locate(I, A);
    if (A.Local)
      fail("X", "a converting access to local memory is not modelled");
    return {A.Global, A.Global ? Size : 0};
  }

  void discard(LaneMask Lanes) override { W.discard(Lanes); }
  void callBlendShader() override;

  void fail(StringRef Name, const Twine &Text) override {
    Report.fail(Name, I, Text);
  }
  void warn(StringRef Name, const Twine &Text) override {
    Report.warn(Name, I, Text);
  }
  bool failed() const override { return Report.failed(); }

private:
  /// Only Valhall says how long a range is.
  bool isInRange(unsigned N, RegisterRange Range) {
    if (W.IsBifrost || N < Range.Count)
      return true;
    fail("E9",
         "it needs more than " + Twine(unsigned(Range.Count)) + " registers");
    return false;
  }
  bool exists(unsigned Register) {
    if (Register >= NumGPRs)
      Report.fail({"E8", "B19"}, I, "its registers pass r63");
    else if (W.Env.Prog.Registers == 32 && Register >= 16 && Register < 48)
      Report.fail({"R1", "B36"}, I,
                  "r" + Twine(Register) +
                      " does not exist in the 32-register mode");
    else
      return true;
    return false;
  }

  Warp &W;
  InFlight &Record;
  const Instruction &I;
  Reporter &Report;
};

void Warp::GraphicsMessage::callBlendShader() {
  if (!W.Current->MayCallBlendShader)
    return Report.fail({"R3", "B23"}, I,
                       "its descriptor names a blend shader, which it cannot "
                       "call");
  // The colour stays in its registers for the shader.
  Record.Reads = 0;
  W.CallsBlendShader = true;
  if (!W.IsBifrost)
    return;
  W.Taken = W.Active;
  for (unsigned Lane : SetBits(W.Active)) {
    W.write(ADDResult, Lane, {source(1, Lane, 0).Bits & ~7u});
    W.Targets[Lane] = Make_64(Hi_32(I.Address), source(2, Lane, 0).Bits);
  }
}

void Warp::requestGraphics(InFlight &Record) {
  const Instruction &I = *Record.Instr;
  if (!Env.Graphics)
    return Env.Report.fail("A1", I, "nothing is bound that could answer it");
  // Whatever the unit leaves out of its result is undefined.
  for (uint8_t Register : SetBits(I.MessageWrites))
    for (uint8_t Lane : SetBits(Active))
      Record.Results.push_back({Register, Lane, Word::undefined()});
  GraphicsMessage View(*this, Record);
  Env.Graphics->execute(View);
}
