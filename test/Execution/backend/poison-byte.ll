; A conversion that overflows spoils its own lane, and not the bytes beside it.
;
; DEFINE: %{compile} = llc -march=mali -verify-machineinstrs -filetype=obj %s -o %t.o
; DEFINE: %{run} = mali-sim %t.o --global 1 --arg f32:1,-2,3,70000 --arg u8[4] --print arg1 \
; DEFINE:   | FileCheck %s --match-full-lines
; RUN: %{compile} -mcpu=mali-g57 -O0 && %{run}
; RUN: %{compile} -mcpu=mali-g57 -O2 && %{run}
; RUN: %{compile} -mcpu=mali-g52 -O2 && %{run}

; CHECK: arg1 = 1 {{[0-9]+}} 3 {{[0-9]+}}
define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %floats = load <4 x float>, ptr addrspace(1) %in
  %bytes = fptoui <4 x float> %floats to <4 x i8>
  store <4 x i8> %bytes, ptr addrspace(1) %out
  ret void
}
