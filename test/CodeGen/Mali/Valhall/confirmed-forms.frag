// By default, messages have the forms and the waits that Mesa gives them.
// RUN: malic --core g57 -S %s -o %t.s
// RUN: FileCheck %s --check-prefix=FORMS --input-file %t.s --implicit-check-not=retrieve --implicit-check-not=skip
// RUN: FileCheck %s --check-prefix=WAITS --input-file %t.s
// RUN: malic --core g52 -S %s -o - | FileCheck %s --check-prefix=BIFROST
// RUN: malic --core g57 --features +unconfirmed-forms -S %s -o - | FileCheck %s --check-prefix=BOLD

// FORMS-DAG: LD_VAR_BUF_IMM.f32{{.*}}.center.store{{.*}}, r61, index:0x0
// FORMS-DAG: LD_VAR_BUF_IMM.f32{{.*}}.center.store{{.*}}, r61, index:0x10
// FORMS-DAG: STORE.{{.*}}.force
// FORMS-DAG: LOAD.i32.force
// FORMS-DAG: TEX_FETCH
// FORMS-DAG: TEX_GATHER

// WAITS:      .wait{{(0126)?( |$)}}
// WAITS-NEXT: ATEST.wait
// WAITS:      BLEND{{.*}} blend_descriptor_0
// WAITS:      .wait{{( |$)}}
// WAITS:      BLEND{{.*}} blend_descriptor_1

// BIFROST:      {{ blend .*}}next_blend dwb({{.*}}6, 7)

// BOLD-DAG: .center.retrieve
// BOLD-DAG: TEX_FETCH{{.*}}.skip
// BOLD-DAG: TEX_GATHER{{.*}}.skip
#version 450
layout(location = 0) in vec4 a;
layout(location = 1) in vec4 b;
layout(location = 0) out vec4 first;
layout(location = 1) out vec4 second;
layout(binding = 0) uniform sampler2D image;
void main() {
  float table[64];
  table[int(a.z) & 63] = a.w;
  table[int(b.z) & 63] = b.w;
  first = texelFetch(image, ivec2(a.xy), 0) * table[int(gl_FragCoord.x) & 63];
  second = textureGather(image, b.xy);
}
