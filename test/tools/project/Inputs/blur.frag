#version 310 es
precision highp float;
// The loop is close to the size at which it would be unrolled.
layout(binding = 0) uniform Blur { vec2 stride; float weights[25]; };
layout(binding = 1) uniform sampler2D image;
layout(location = 0) in vec2 start;
layout(location = 0) out vec4 colour;

void main() {
  vec2 at = start;
  colour = vec4(0);
  for (int i = 0; i < 25; ++i) {
    colour += texture(image, at) * weights[i];
    at += stride;
  }
}
