// With MaximallyReconvergesKHR, whose number is 6023, lanes meet after a selection and after a loop, and those that
// leave a loop in different trips are apart until then. The block's first member is indexed by a null, which older
// validators refuse.
// RUN: glslangValidator --quiet --target-env vulkan1.1 %s -o %t.spv
// RUN: spirv-dis %t.spv | sed -e '/OpMemoryModel/i OpExtension "SPV_KHR_maximal_reconvergence"' -e '/OpExtInstImport/d' \
// RUN:   -e 's/OpExecutionMode.*/& OpExecutionMode %%main !6023/' -e 's/OpConstant %%int 0$/OpConstantNull %%int/' \
// RUN:   | spirv-as --target-env spv1.3 - -o %t.maximal.spv
// RUN: malic --core %core --verify %t.maximal.spv -o %t.o
// RUN: mali-sim %t.o --bind 0=u32:2,0,2,1 | FileCheck %s
// CHECK: binding0 = 4243 4143 4243 4141{{$}}
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 4) in;
layout(binding = 0) buffer B { uint values[]; };

void main() {
  uint key = values[gl_LocalInvocationIndex], seen;
  if (key == 1)
    seen = subgroupAdd(1);
  else
    seen = subgroupAdd(1);
  seen += subgroupAdd(10);
  for (uint trip = 0;; ++trip)
    if (trip == key) {
      seen += subgroupAdd(100);
      break;
    }
  values[gl_LocalInvocationIndex] = seen + subgroupAdd(1000);
}
