/*
DEFINE: %{run} = mali-sim %t.o --bind 0=f32[2] --bind 1=u32[3] | FileCheck %s
RUN: glslangValidator --target-env vulkan1.3 --quiet %s -o %t.spv
RUN: malic --verify --core g57 %t.spv -o %t.o && %{run}
RUN: malic --verify --core g52 %t.spv -o %t.o && %{run}
*/
#version 450
#pragma use_vulkan_memory_model
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_atomic_float : require
#extension GL_EXT_shared_memory_block : require
layout(local_size_x = 4) in;
layout(binding = 0) buffer Floats { float sum, seen; };
layout(binding = 1) coherent buffer Words { uint count, flag, bits; };

// Workgroup blocks are views of the same memory.
shared AsFloats { float reals[4]; };
shared AsWords { uint words[4]; };

void main() {
  uint i = gl_LocalInvocationIndex;
  reals[i] = float(i);
  atomicAdd(sum, 0.5);
  atomicAdd(count, 2u, gl_ScopeDevice, gl_StorageSemanticsBuffer,
            gl_SemanticsAcquireRelease);
  controlBarrier(gl_ScopeWorkgroup, gl_ScopeWorkgroup,
                 gl_StorageSemanticsShared | gl_StorageSemanticsBuffer,
                 gl_SemanticsAcquireRelease);
  // CHECK: binding0 = 2 8
  // CHECK: binding1 = 8 7 1065353216
  if (i == 0u) {
    seen = float(atomicLoad(count, gl_ScopeDevice, gl_StorageSemanticsBuffer,
                            gl_SemanticsAcquire));
    atomicStore(flag, 7u, gl_ScopeDevice, gl_StorageSemanticsBuffer,
                gl_SemanticsRelease);
    bits = words[1];
  }
}
