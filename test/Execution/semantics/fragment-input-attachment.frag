// An input attachment is whatever the driver says: here the first is a texture
// and the second a render target that the shader does not write.
// RUN: malic --core %core --verify %s -o %t.o
// RUN: mali-sim %t.o --size 2,1 --bind '0[0]=2d,rg32f,2x1:1,2,3,4' --clear 0=f32:9,9,9,9 --clear 1=f32:50,60,0,0 \
// RUN:   --print target0 | FileCheck %s
// CHECK: target0[0,0] = 1 2 50 60{{$}}
// CHECK: target0[1,0] = 3 4 50 60{{$}}
#version 450
layout(input_attachment_index = 0, binding = 0) uniform subpassInput inputs[2];
layout(location = 0) out vec4 colour;
vec2 read(subpassInput from) { return subpassLoad(from).xy; }
void main() { colour = vec4(read(inputs[0]), read(inputs[1])); }
