//===-- MaliProcessors.td - Mali cores and features --------*- tablegen -*-===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
//===----------------------------------------------------------------------===//
// Features
//===----------------------------------------------------------------------===//
//
//===----------------------------------------------------------------------===//

class Flag<string name, string member, string description,
           list<SubtargetFeature> implies = []>
    : SubtargetFeature<name, member, "true", description, implies>;

def FeatureFastTranscendentals
    : Flag<"fast-transcendentals", "HasFastTranscendentals",
           "FRCP, FRSQ, FEXP and FLOGD on f32">;
def FeatureFullCLPER
    : Flag<"full-clper", "HasFullCLPER",
           "Lane reads across the warp, with lane operations">;
def FeatureHalfRegisterFile
    : Flag<"half-register-file", "HasHalfRegisterFile",
           "Twice the threads for programs that use 32 registers">;
def FeatureMessagePreload
    : Flag<"message-preload", "HasMessagePreload",
           "Messages sent before a fragment shader starts">;
def FeatureEntryWaits
    : Flag<"entry-waits", "HasEntryWaits",
           "The descriptor holds the waits of the first clause">;
def FeatureAlignedTuples
    : Flag<"aligned-tuples", "HasAlignedTuples",
           "Runs of registers start at an even one">;
def FeatureComponentOrders
    : Flag<"component-orders", "HasComponentOrders",
           "Pixel formats name an order of components, not a swizzle">;
def FeatureV10Flow
    : Flag<"v10-flow", "HasV10Flow", "The wait_resource flow">;
def FeatureAtomic64 : Flag<"atomic64", "HasAtomic64", "64-bit atomics">;

// No core has these by default, since no conformant driver relies on them.
def FeatureUnconfirmedForms
    : Flag<"unconfirmed-forms", "HasUnconfirmedForms",
           "Select forms that are described but not known to be used">;
def FeatureDisjointAccesses
    : Flag<"disjoint-accesses", "HasDisjointAccesses",
           "Do not wait between accesses that cannot overlap">;

foreach Lanes = [4, 8, 16] in
  def FeatureWarp#Lanes
      : SubtargetFeature<"warp"#Lanes, "WarpSize", !cast<string>(Lanes),
                         "A warp has "#Lanes#" threads">;

def FeatureBifrost
    : Flag<"bifrost", "IsBifrost", "The Bifrost instruction set">;
def FeatureValhall
    : Flag<"valhall", "IsValhall", "The Valhall instruction set",
           [FeatureFastTranscendentals, FeatureFullCLPER,
            FeatureHalfRegisterFile, FeatureAlignedTuples, FeatureAtomic64,
            FeatureComponentOrders]>;

def IsBifrost : Predicate<"Subtarget->isBifrost()">,
                AssemblerPredicate<(all_of FeatureBifrost), "Bifrost">;
def IsValhall : Predicate<"Subtarget->isValhall()">,
                AssemblerPredicate<(all_of FeatureValhall), "Valhall">;

//===----------------------------------------------------------------------===//
// Cores
//===----------------------------------------------------------------------===//

// `rates` are FMA, CVT, SFU, varying and texel; TargetInfo/MaliCores.h gives
// their units. docs/cores.md has the sources of `threads` and `workgroup`.
class Core<string name, int arch, int warp, int threads, int workgroup,
           list<int> rates, SchedMachineModel model,
           list<SubtargetFeature> features>
    : ProcessorModel<"mali-"#name, model,
          !listconcat(features, [!cast<SubtargetFeature>("FeatureWarp"#warp)])> {
  bits<8> Arch = arch;
  bits<8> WarpSize = warp;
  bits<16> Threads = threads;
  bits<16> MaxWorkgroup = workgroup;
  bits<8> FMARate = rates[0];
  bits<8> CVTRate = rates[1];
  bits<8> SFURate = rates[2];
  bits<8> VaryingRate = rates[3];
  bits<8> TexelRate = rates[4];
}

class BifrostCore<string name, int arch, int warp, int threads,
                  list<SubtargetFeature> features>
    : Core<name, arch, warp, threads, 384, [24, 24, 24, 8, 2], BifrostModel,
           !listconcat([FeatureBifrost], features)>;

defvar V7Features = [FeatureFastTranscendentals, FeatureHalfRegisterFile,
                     FeatureMessagePreload, FeatureEntryWaits,
                     FeatureComponentOrders];

def G71 : BifrostCore<"g71", 6, 4, 384, []>;
def G72 : BifrostCore<"g72", 6, 4, 384, [FeatureFastTranscendentals]>;
def G31 : BifrostCore<"g31", 7, 4, 512, V7Features>;
def G51 : BifrostCore<"g51", 7, 4, 768, V7Features>;
foreach N = [52, 76] in
  def G#N : BifrostCore<"g"#N, 7, 8, 768,
                        !listconcat(V7Features, [FeatureFullCLPER])>;

foreach N = [57, 68, 77, 78] in
  def G#N : Core<"g"#N, 9, 16, 512, 512, [32, 32, 8, 8, 4], V9Model,
                 [FeatureValhall]>;

// The G310 and G510 come in several sizes; these rates are a middle one's.
defvar V10Features = [FeatureValhall, FeatureV10Flow];
foreach N = [310, 510] in
  def G#N : Core<"g"#N, 10, 16, 512, 512, [48, 48, 12, 8, 4], V10Model,
                 V10Features>;
foreach N = [610, 710] in
  def G#N : Core<"g"#N, 10, 16, 2048, 1024, [64, 64, 16, 16, 8], V10Model,
                 V10Features>;

def CoreTable : GenericTable {
  let FilterClass = "Core";
  let CppTypeName = "CoreInfo";
  let Fields = ["Name", "Arch", "WarpSize", "Threads", "MaxWorkgroup",
                "FMARate", "CVTRate", "SFURate", "VaryingRate", "TexelRate"];
}
