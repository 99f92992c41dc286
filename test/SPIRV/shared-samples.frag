// RUN: malic --core g57 --emit-llvm %s | grep 'call.*mali.sample' | count 1
// RUN: malic --core g57 --emit-llvm %s | grep 'call.*mali.ballot' | count 2
#version 450
#extension GL_KHR_shader_subgroup_ballot : require
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform sampler2D image;

// A sample can stand for one under a branch. A ballot cannot, since fewer lanes
// take part there.
void main() {
  color = texture(image, uv) + float(subgroupBallot(uv.y > 0.0).x);
  if (uv.x > 0.5)
    color *= texture(image, uv) + float(subgroupBallot(uv.y > 0.0).x);
}
