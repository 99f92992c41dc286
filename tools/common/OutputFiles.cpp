//===-- OutputFiles.cpp - How the tools write files -----------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM's writeToOutput renames a new file over whatever has the name, and ends
// the process if a write fails.
//
//===----------------------------------------------------------------------===//

#include "OutputFiles.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"
#include <csignal>
#include <deque>
#include <filesystem>

using namespace llvm;
using namespace mali;
namespace fs = sys::fs;

/// Where the links of \p Path lead, even if no file is there yet. Those in
/// /proc stand for an open descriptor rather than a name, and stay.
static std::filesystem::path followLinks(StringRef Path) {
  constexpr unsigned MaxLinks = 40;
  std::error_code EC;
  std::filesystem::path File = std::filesystem::absolute(Path.str(), EC);
  for (unsigned Count = 0; Count != MaxLinks; ++Count) {
    auto Folder = std::filesystem::canonical(File.parent_path(), EC);
    auto Target = std::filesystem::read_symlink(File, EC);
    if (EC || StringRef(Folder.native()).starts_with("/proc/"))
      break;
    File = Folder / Target;
  }
  return File;
}

std::optional<FileRoles::Identity> FileRoles::identify(StringRef Path) {
  if (Path == "-")
    return std::nullopt;
  // A pipe or a device loses nothing by being named twice.
  if (fs::file_status Status; !fs::status(Path, Status))
    return fs::is_regular_file(Status)
               ? std::optional(Identity(Status.getUniqueID(), ""))
               : std::nullopt;
  std::filesystem::path File = followLinks(Path);
  fs::UniqueID Folder;
  if (fs::getUniqueID(File.parent_path().native(), Folder))
    return Identity(fs::UniqueID(0, 0), File.lexically_normal());
  return Identity(Folder, File.filename());
}

void FileRoles::addInput(StringRef Path) {
  if (std::optional<Identity> File = identify(Path))
    Inputs.try_emplace(*File, Path);
  else if (fs::file_status Status; Path == "-" && !fs::status(0, Status))
    Inputs.try_emplace({Status.getUniqueID(), ""}, "standard input");
}

Error FileRoles::checkOutput(StringRef Path) const {
  std::optional<Identity> File = identify(Path);
  auto Input = File ? Inputs.find(*File) : Inputs.end();
  if (Input == Inputs.end())
    return Error::success();
  return createStringError("the output would overwrite " + Input->second +
                           (Input->second == Path ? "" : ", as " + Path.str()));
}

Error FileRoles::addOutput(StringRef Path) {
  if (std::optional<Identity> File = identify(Path))
    if (auto [Other, IsNew] = Outputs.try_emplace(*File, Path); !IsNew)
      return createStringError("the outputs " + Other->second + " and " + Path +
                               " would be the same file");
  return checkOutput(Path);
}

static std::error_code takeError(raw_fd_ostream &OS) {
  OS.flush();
  std::error_code EC = OS.error();
  OS.clear_error();
  return EC;
}

static std::error_code write(StringRef Path, StringRef Bytes,
                             fs::CreationDisposition Disposition,
                             fs::OpenFlags Flags = fs::OF_None) {
  std::error_code EC;
  raw_fd_ostream OS(Path, EC, Disposition, fs::FA_Write, Flags);
  if (EC)
    return EC;
  OS << Bytes;
  if (Path != "-")
    OS.close();
  return takeError(OS);
}

namespace {

/// An output on its way.
class PendingFile {
public:
  explicit PendingFile(OutputFile File) : File(File) {}
  PendingFile(const PendingFile &) = delete;
  ~PendingFile() { dropTemporary(); }

  /// Writes a regular file's bytes beside it.
  std::error_code stage();
  /// Writes to what is no regular file, which cannot be undone.
  std::error_code stream();
  std::error_code commit();

  const OutputFile File;

private:
  void dropTemporary();

  std::string Target;
  /// Empty unless the output is a regular file.
  std::string Temporary;
  bool HasOtherNames = false;
};

} // namespace

void PendingFile::dropTemporary() {
  if (Temporary.empty())
    return;
  std::ignore = fs::remove(Temporary);
  sys::DontRemoveFileOnSignal(std::exchange(Temporary, ""));
}

std::error_code PendingFile::stage() {
  if (File.Path == "-")
    return {};
  std::filesystem::path Resolved = followLinks(File.Path);
  Target = Resolved;
  fs::file_status Status;
  bool Exists = !fs::status(Target, Status, /*Follow=*/false);
  if (fs::is_directory(Status))
    return make_error_code(std::errc::is_a_directory);
  if (Exists && !fs::is_regular_file(Status))
    return {};
  if (Exists && !fs::can_write(Target))
    return make_error_code(std::errc::permission_denied);

  SmallString<32> Name;
  fs::createUniquePath(".mali-%%%%%%%%%%%%", Name, /*MakeAbsolute=*/false);
  Temporary = Resolved.parent_path() / Name.c_str();
  sys::RemoveFileOnSignal(Temporary);
  HasOtherNames = Exists && Status.getLinkCount() > 1;
  if (std::error_code EC = write(Temporary, File.Bytes, fs::CD_CreateNew))
    return EC;
  return Exists ? fs::setPermissions(Temporary, Status.permissions())
                : std::error_code();
}

std::error_code PendingFile::stream() {
  if (!Temporary.empty())
    return {};
  // A reader that has gone is an error like any other.
  auto Handler = std::signal(SIGPIPE, SIG_IGN);
  scope_exit Restore([&] { std::signal(SIGPIPE, Handler); });
  return write(File.Path, File.Bytes, fs::CD_OpenAlways, fs::OF_Append);
}

std::error_code PendingFile::commit() {
  if (Temporary.empty())
    return {};
  if (!HasOtherNames)
    return fs::rename(Temporary, Target);
  // Renaming would part the file from its hard links. The temporary file has
  // shown that there is room.
  dropTemporary();
  return write(Target, File.Bytes, fs::CD_CreateAlways);
}

Error mali::writeFiles(ArrayRef<OutputFile> Files) {
  std::deque<PendingFile> Pending;
  for (OutputFile File : Files)
    Pending.emplace_back(File);
  for (auto Step :
       {&PendingFile::stage, &PendingFile::stream, &PendingFile::commit})
    for (PendingFile &Output : Pending)
      if (std::error_code EC = (Output.*Step)())
        return createFileError(Output.File.Path, EC);
  return Error::success();
}

void mali::ignoreFileSizeSignal() { std::signal(SIGXFSZ, SIG_IGN); }

Error mali::finishStandardOutput() {
  if (std::error_code EC = takeError(outs()))
    return createStringError("cannot write standard output: " + EC.message());
  return Error::success();
}
