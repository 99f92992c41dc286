; A large aggregate is a value, although it stays in memory: later stores to its
; source do not change it.
;
; DEFINE: %{compile} = llc -march=mali -verify-machineinstrs -filetype=obj %s -o %t.o
; DEFINE: %{run} = mali-sim %t.o --global 1 --arg u32[20000]:iota --arg u32[20000] --arg u32[4] --print arg2 \
; DEFINE:   | FileCheck %s --match-full-lines
; RUN: %{compile} -mcpu=mali-g57 -O0 && %{run}
; RUN: %{compile} -mcpu=mali-g57 -O2 && %{run}
; RUN: %{compile} -mcpu=mali-g52 -O2 && %{run}

%table = type { i32, [19999 x i32] }

; CHECK: arg2 = 19999 0 12346 19999
define spir_kernel void @k(ptr addrspace(1) %from, ptr addrspace(1) %to,
                           ptr addrspace(1) %out) {
  %value = load %table, ptr addrspace(1) %from
  store %table zeroinitializer, ptr addrspace(1) %from
  store %table %value, ptr addrspace(1) %to
  %array = extractvalue %table %value, 1
  %middle = extractvalue [19999 x i32] %array, 12345
  %last = extractvalue %table %value, 1, 19998

  %from.end = getelementptr i32, ptr addrspace(1) %from, i32 19999
  %to.end = getelementptr i32, ptr addrspace(1) %to, i32 19999
  %cleared = load i32, ptr addrspace(1) %from.end
  %copied = load i32, ptr addrspace(1) %to.end
  %r0 = insertvalue [4 x i32] poison, i32 %copied, 0
  %r1 = insertvalue [4 x i32] %r0, i32 %cleared, 1
  %r2 = insertvalue [4 x i32] %r1, i32 %middle, 2
  %r3 = insertvalue [4 x i32] %r2, i32 %last, 3
  store [4 x i32] %r3, ptr addrspace(1) %out
  ret void
}
