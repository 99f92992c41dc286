//===-- MaliSchedule.td - Mali scheduling models -----------*- tablegen -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Throughputs are the published rates, in clocks for each warp. No latency is
// published: those below only rank the kinds of work.
//
//===----------------------------------------------------------------------===//

def WriteALU : SchedWrite;
def WriteFMA : SchedWrite;
def WriteSFU : SchedWrite;
def WriteVarying : SchedWrite;
def WriteTexture : SchedWrite;
def WriteLoadStore : SchedWrite;
// A message to any other unit.
def WriteMessage : SchedWrite;

class MaliSchedModel<int issueWidth> : SchedMachineModel {
  let IssueWidth = issueWidth;
  let MicroOpBufferSize = 0;
  let LoadLatency = 32;
  let CompleteModel = false;
}

class Occupies<SchedWrite write, ProcResourceKind unit, int clocks, int latency>
    : WriteRes<write, [unit]> {
  let ReleaseAtCycles = [clocks];
  let Latency = latency;
}

// The units that all of a core's warps share.
multiclass MessageUnits {
  def V : ProcResource<1>;
  def T : ProcResource<1>;
  def LS : ProcResource<1>;
  def Fixed : ProcResource<1>;
  def : Occupies<WriteVarying, !cast<ProcResource>(NAME#"V"), 4, 16>;
  def : Occupies<WriteTexture, !cast<ProcResource>(NAME#"T"), 4, 48>;
  def : Occupies<WriteLoadStore, !cast<ProcResource>(NAME#"LS"), 2, 32>;
  def : Occupies<WriteMessage, !cast<ProcResource>(NAME#"Fixed"), 1, 32>;
}

// One processing unit. v9 feeds its three pipes at once, and v10 one a clock.
multiclass ValhallUnits : MessageUnits {
  def FMA : ProcResource<1>;
  def CVT : ProcResource<1>;
  def SFU : ProcResource<1>;
  def : Occupies<WriteFMA, !cast<ProcResource>(NAME#"FMA"), 1, 1>;
  def : Occupies<WriteALU, !cast<ProcResource>(NAME#"CVT"), 1, 1>;
  def : Occupies<WriteSFU, !cast<ProcResource>(NAME#"SFU"), 4, 2>;
}

def V9Model : MaliSchedModel<3>;
let SchedModel = V9Model in
defm V9 : ValhallUnits;

def V10Model : MaliSchedModel<1>;
let SchedModel = V10Model in
defm V10 : ValhallUnits;

// Which half of a tuple an instruction takes is decided with the clauses.
def BifrostModel : MaliSchedModel<2>;
let SchedModel = BifrostModel in {
  defm Bifrost : MessageUnits;
  def BifrostTuple : ProcResource<2>;
  foreach Write = [WriteALU, WriteFMA, WriteSFU] in
    def : Occupies<Write, BifrostTuple, 1, 1>;
}
