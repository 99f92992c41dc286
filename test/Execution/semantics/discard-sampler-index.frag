// A discarded lane never names a descriptor that does not exist. Every pixel has index -1 and is discarded.
// RUN: malic --core %core %s -o %t.o
// RUN: mali-sim %t.o --size 2,1 --varying 0=i32:-1 --bind '0[0]=2d,rgba32f,1x1:1' --bind '0[0]=sampler:nearest' --bind '0[1]=2d,rgba32f,1x1:1' --bind '0[1]=sampler:nearest' | FileCheck %s
// CHECK: target0[0,0] = -{{$}}
// CHECK: target0[1,0] = -{{$}}
#version 450
layout(location = 0) out vec4 colour;
layout(location = 0) flat in int index;
layout(binding = 0) uniform sampler2D images[2];
void main() {
  if (index < 0)
    discard;
  colour = texture(images[index], gl_FragCoord.xy);
}
