//===-- MaliObject.cpp - Reads a Mali ELF object --------------------------===//
//
// Part of the Mali LLVM backend, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MaliObject.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Object/ELF.h"
#include "llvm/Support/Alignment.h"

using namespace llvm;
using namespace llvm::Mali;

using ELFFile = object::ELF64LEFile;
using Section = ELFFile::Elf_Shdr;

static Expected<ObjectInfo> readNote(const ELFFile &File,
                                     const Section &Notes) {
  std::optional<StringRef> Descriptor;
  Error Err = Error::success();
  for (const auto &Note : File.notes(Notes, Err))
    if (Note.getName() == NoteOwner && Note.getType() == NoteType)
      Descriptor =
          Note.getDescAsStringRef(std::max<size_t>(Notes.sh_addralign, 4));
  if (Err)
    return std::move(Err);
  if (!Descriptor)
    return createStringError(NoteSection + " holds no Mali note");
  return decodeObjectInfo(*Descriptor);
}

static Error findPrograms(const ELFFile &File, const Section &Table,
                          size_t TextIndex, ProgramObject &Object) {
  StringRef Names;
  ELFFile::Elf_Sym_Range Symbols;
  if (Error E = File.getStringTableForSymtab(Table).moveInto(Names))
    return E;
  if (Error E = File.symbols(&Table).moveInto(Symbols))
    return E;

  StringMap<ProgramObject::Range> Ranges;
  for (const auto &Symbol : Symbols) {
    StringRef Name;
    if (Error E = Symbol.getName(Names).moveInto(Name))
      return E;
    if (Symbol.st_shndx == TextIndex)
      Ranges[Name] = {Symbol.st_value, Symbol.st_size};
  }

  for (const ProgramInfo &Program : Object.Info.Programs) {
    auto Found = Ranges.find(Program.Name);
    if (Found == Ranges.end())
      return createStringError("program '" + Program.Name +
                               "' has no symbol in .text");
    auto [Offset, Size] = Found->second;
    if (Offset > Object.Text.size() || Size > Object.Text.size() - Offset)
      return createStringError("program '" + Program.Name +
                               "' lies outside .text");
    Object.Ranges.push_back(Found->second);
  }
  return Error::success();
}

Expected<ProgramObject> ProgramObject::read(MemoryBufferRef Buffer) {
  StringRef Bytes = Buffer.getBuffer();
  if (!Bytes.starts_with(ELF::ElfMagic))
    return createStringError("not an ELF object");
  if (!isAddrAligned(Align(8), Bytes.data()))
    return createStringError("the object is not 8-byte aligned in memory");
  Expected<ELFFile> File = ELFFile::create(Bytes);
  if (!File)
    return File.takeError();
  const auto &Header = File->getHeader();
  if (Header.getFileClass() != ELF::ELFCLASS64 ||
      Header.getDataEncoding() != ELF::ELFDATA2LSB ||
      Header.e_machine != ELFMachine)
    return createStringError("not a Mali object");

  ELFFile::Elf_Shdr_Range Sections;
  if (Error E = File->sections().moveInto(Sections))
    return std::move(E);
  const Section *Text = nullptr, *Notes = nullptr, *Symbols = nullptr;
  for (const Section &S : Sections) {
    StringRef Name;
    if (Error E = File->getSectionName(S).moveInto(Name))
      return std::move(E);
    if (S.sh_type == ELF::SHT_SYMTAB)
      Symbols = &S;
    else if (S.sh_type == ELF::SHT_NOTE && Name == NoteSection)
      Notes = &S;
    else if (Name == ".text")
      Text = &S;
  }
  if (!Notes)
    return createStringError("the object has no " + NoteSection + " section");

  ProgramObject Object;
  if (Error E = readNote(*File, *Notes).moveInto(Object.Info))
    return std::move(E);
  if (Object.Info.Programs.empty())
    return Object;
  if (!Text || !Symbols)
    return createStringError("the object has no code or no symbols");
  if (Error E = File->getSectionContents(*Text).moveInto(Object.Text))
    return std::move(E);
  if (Error E = findPrograms(*File, *Symbols, Text - Sections.begin(), Object))
    return std::move(E);
  return Object;
}
