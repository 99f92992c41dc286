#version 450
#extension GL_GOOGLE_include_directive : require
#include "curve.glsl"

layout(local_size_x = 4) in;
layout(binding = 0) buffer Pixels { float level[]; };
layout(push_constant) uniform Settings { float exposure; };

void main() {
  uint i = gl_GlobalInvocationID.x;
  level[i] = reinhard(level[i] * exposure);
}
