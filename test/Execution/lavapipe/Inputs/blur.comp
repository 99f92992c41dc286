#version 450
layout(local_size_x = 8, local_size_y = 4) in;
layout(binding = 0) uniform sampler2D pictures[2];
layout(binding = 1, rgba8) uniform writeonly image2D result;
layout(push_constant) uniform Weights { mat3 weights; };

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID);
    vec2 texel = 1.0 / vec2(textureSize(pictures[0], 0));
    vec4 sum = texelFetch(pictures[1], at, 0);
    for (int i = 0; i < 9; i++)
        sum += weights[i / 3][i % 3] *
               textureLod(pictures[0], vec2(at + ivec2(i % 3, i / 3)) * texel, 0.0);
    imageStore(result, at, sum / 6.0);
}
