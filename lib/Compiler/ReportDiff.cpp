//===-- ReportDiff.cpp - Compares two JSON reports ------------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Utils/MaliJSON.h"
#include "mali/Compiler/Report.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/Format.h"
#include <map>

using namespace llvm;
using namespace mali;

namespace {

using Figures = std::map<std::string, double>;

struct Run {
  /// By file, entry point and variant.
  MapVector<std::string, Figures, std::map<std::string, unsigned>> Programs;
};

struct ReportedVariant {
  std::string Name, Entry;
  Figures Stats;
};

struct ReportedShader {
  std::string Filename;
  std::vector<ReportedVariant> Variants;
};

bool fromJSON(const json::Value &Value, ReportedVariant &Out, json::Path Path) {
  json::ObjectMapper Map(Value, Path);
  return Map && Map.map("name", Out.Name) && Map.map("entry", Out.Entry) &&
         Map.map("stats", Out.Stats);
}

bool fromJSON(const json::Value &Value, ReportedShader &Out, json::Path Path) {
  json::ObjectMapper Map(Value, Path);
  return Map && Map.map("filename", Out.Filename) &&
         Map.mapOptional("variants", Out.Variants);
}

bool fromJSON(const json::Value &Value, Run &Out, json::Path Path) {
  json::ObjectMapper Map(Value, Path);
  int Version = ReportVersion;
  std::vector<ReportedShader> Shaders;
  if (!Map || !Map.mapOptional("version", Version))
    return false;
  if (Version > ReportVersion) {
    Path.field("version").report("the report is newer than this malic");
    return false;
  }
  if (!Map.map("shaders", Shaders))
    return false;
  for (ReportedShader &Shader : Shaders)
    for (ReportedVariant &V : Shader.Variants)
      Out.Programs[Shader.Filename + ": " + V.Entry +
                   (V.Name == "main" ? "" : " (" + V.Name + ")")] = V.Stats;
  return true;
}

} // namespace

static Expected<Run> readRun(MemoryBufferRef Buffer) {
  StringRef Name = Buffer.getBufferIdentifier();
  Expected<json::Value> Text = Mali::parseJSON(Buffer.getBuffer());
  if (!Text)
    return createFileError(Name, Text.takeError());
  Run Result;
  json::Path::Root Root("report");
  if (!fromJSON(*Text, Result, Root))
    return createFileError(Name, Root.getError());
  return Result;
}

static bool isRegression(StringRef Column, double Old, double New,
                         double Tolerance) {
  if (Column == "threads")
    return New < Old;
  return is_contained({"cycles", "inst", "tuples", "spills", "fills"},
                      Column) &&
         New > Old * (1 + Tolerance / 100);
}

static void printChange(raw_ostream &OS, StringRef Column, double Old,
                        double New) {
  OS << "  " << left_justify(Column, 10) << format("%10g -> %-10g", Old, New);
  if (Old != 0)
    OS << format(" %+.1f%%", 100 * (New - Old) / Old);
}

Expected<unsigned> mali::compareReports(MemoryBufferRef OldBuffer,
                                        MemoryBufferRef NewBuffer,
                                        double Tolerance, raw_ostream &OS) {
  Run Old, New;
  if (Error E = readRun(OldBuffer).moveInto(Old))
    return std::move(E);
  if (Error E = readRun(NewBuffer).moveInto(New))
    return std::move(E);

  unsigned Regressions = 0, Compared = 0, Changed = 0;
  std::map<std::string, std::pair<double, double>> Sums;
  for (const auto &[Name, Before] : Old.Programs) {
    const auto *Found = New.Programs.find(Name);
    if (Found == New.Programs.end()) {
      OS << Name << "\n  missing, or no longer compiles  REGRESSION\n";
      ++Regressions;
      continue;
    }
    const Figures &After = Found->second;
    ++Compared;
    if (Before != After) {
      ++Changed;
      OS << Name << '\n';
    }
    bool Regressed = false;
    for (const auto &[Column, From] : Before) {
      auto To = After.find(Column);
      if (To == After.end())
        return createStringError(
            Name + ": only one report has '" + Column +
            "'; are they for cores of the same architecture?");
      Sums[Column].first += From;
      Sums[Column].second += To->second;
      if (From == To->second)
        continue;
      bool Worse = isRegression(Column, From, To->second, Tolerance);
      Regressed |= Worse;
      printChange(OS, Column, From, To->second);
      OS << (Worse ? "  REGRESSION\n" : "\n");
    }
    Regressions += Regressed;
  }

  if (Changed) {
    OS << "Sums over the programs in both reports\n";
    for (const auto &[Column, Sum] : Sums) {
      if (Sum.first == Sum.second)
        continue;
      printChange(OS, Column, Sum.first, Sum.second);
      OS << '\n';
    }
  }
  OS << Compared << " compared, " << Changed << " changed, "
     << New.Programs.size() - Compared << " new, " << Regressions
     << " regressed\n";
  return Regressions;
}
