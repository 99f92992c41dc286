// RUN: split-file %s %t
// RUN: llvm-mc -triple=mali %t/good.s -o %t/printed.s
// RUN: FileCheck %s --input-file=%t/printed.s
// RUN: llvm-mc -triple=mali -filetype=obj %t/good.s -o %t/first.o
// RUN: llvm-mc -triple=mali -filetype=obj %t/printed.s -o %t/second.o
// RUN: cmp %t/first.o %t/second.o
// RUN: llvm-readelf -n %t/first.o | FileCheck %s --check-prefix=NOTE
// RUN: not llvm-mc -triple=mali %t/twice.s 2>&1 | FileCheck %s --check-prefix=TWICE
// RUN: not llvm-mc -triple=mali %t/open.s 2>&1 | FileCheck %s --check-prefix=OPEN
// RUN: not llvm-mc -triple=mali %t/key.s 2>&1 | FileCheck %s --check-prefix=KEY
// RUN: not llvm-mc -triple=mali %t/core.s 2>&1 | FileCheck %s --check-prefix=CORE

// CHECK: .mali_metadata
// CHECK: core: mali-g57
// CHECK: name: main
// CHECK: .end_mali_metadata
// CHECK: NOP.end
// NOTE: Displaying notes found in: .note.mali
// NOTE: Mali
// TWICE: twice.s:4:1: error: an object has only one .mali_metadata
// OPEN: open.s:1:1: error: expected .end_mali_metadata after this
// KEY: key.s:1:1: error: invalid Mali metadata: {{.*}}version
// CORE: core.s:1:1: error: the metadata is for mali-g52, which cannot run code for mali-g57

//--- good.s
.mali_metadata
# The assembler's lexer would stop at this " or this /*.
{version: 1, core: mali-g57, programs: [{name: main, registers: 32}]}
.end_mali_metadata
main:
  NOP.end
//--- twice.s
.mali_metadata
{version: 1, core: mali-g57}
.end_mali_metadata
.mali_metadata
{version: 1, core: mali-g57}
.end_mali_metadata
//--- open.s
.mali_metadata
{version: 1, core: mali-g57}
//--- key.s
.mali_metadata
{version: one, core: mali-g57}
.end_mali_metadata
//--- core.s
.mali_metadata
{version: 1, core: mali-g52}
.end_mali_metadata
