; RUN: llc -mtriple=mali -mcpu=mali-g57 -stop-after=mali-schedule < %s -o %t.mir
; RUN: FileCheck %s < %t.mir
; RUN: sed "s/^  program: .*/  program: '{push: 1}'/" %t.mir \
; RUN:   | not llc -mtriple=mali -x mir -run-pass=none -o /dev/null 2>&1 | FileCheck %s --check-prefix=BAD
; RUN: not llc -mtriple=mali -mcpu=g52 -run-pass=none %t.mir -o /dev/null 2>&1 | FileCheck %s --check-prefix=CORE

; CHECK:      machineFunctionInfo:
; CHECK-NEXT:   core: mali-g57
; CHECK-NEXT:   program: {{.*}}push: [
; CHECK-NEXT:   usableGPRs: 0xFFFF00000000FFFF

; Comments name the modifiers, and the values of literals.
; CHECK: FMA_f32 %{{[0-9]+}}, 128 /* abs */, $u{{[0-9]}}, 64 /* neg */, 1065353216 /* 1 */, 0, 3 /* clamp:unit */, 0, 0

; BAD: error: <stdin>:{{[0-9]+}}:{{[0-9]+}}: {{.*}}push
; CORE: error: {{.*}}.mir:{{[0-9]+}}:{{[0-9]+}}: this MIR needs -mcpu=mali-g57, not mali-g52
define spir_kernel void @k(ptr addrspace(1) %p, float %y) {
  %x = load float, ptr addrspace(1) %p
  %a = call float @llvm.fabs.f32(float %x)
  %n = fneg float %y
  %f = call float @llvm.fma.f32(float %a, float %n, float 1.0)
  %low = call float @llvm.maxnum.f32(float %f, float 0.0)
  %r = call float @llvm.minnum.f32(float %low, float 1.0)
  store float %r, ptr addrspace(1) %p
  ret void
}
