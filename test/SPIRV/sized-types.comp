/*
DEFINE: %{run} = mali-sim %t.o --bind \
DEFINE:   0=i8:-3,100,i16:-300,f16:1.5,-2,i64:-5000000000,f64:2.5 --bind 1=i64[7] \
DEFINE:   --bind 2=f16[4] --bind 3=u8[4] | FileCheck %s --match-full-lines
RUN: malic --verify --core g57 %s -o %t.o && %{run}
RUN: malic --verify --core g52 %s -o %t.o && %{run}
*/
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_8bit_storage : require
layout(local_size_x = 1) in;
layout(binding = 0) readonly buffer In {
  i8vec2 bytes;
  int16_t word;
  f16vec2 halves;
  int64_t wide;
  double real;
};
layout(binding = 1) buffer Wide { int64_t r[]; };
layout(binding = 2) buffer Half { f16vec4 h; };
layout(binding = 3) buffer Byte { u8vec4 b; };

void main() {
  // CHECK: binding1 = -44 24464 -15000000000 -2 1661992960 -12500000000 25853
  r[0] = bytes.x * bytes.y;
  r[1] = word * word;
  r[2] = wide * 3l;
  r[3] = unpack32(wide).y;
  r[4] = int64_t(uint(wide * -20000000000l));
  r[5] = int64_t(double(wide) * real);
  r[6] = pack16(bytes);
  // CHECK: binding2 = 2.25 4 -0.75 -300
  h = f16vec4(halves * halves, halves.x / halves.y, word);
  // CHECK: binding3 = 0 62 0 192
  b = unpack8(packFloat2x16(halves));
}
