#version 450

layout(binding = 0) uniform Camera {
    mat4 model;
    mat4 view_projection;
    vec4 eye;
};

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 coordinate;

layout(location = 0) out vec2 uv;
layout(location = 1) out vec3 world_normal;
layout(location = 2) out vec3 to_eye;

void main() {
    vec4 world = model * vec4(position, 1.0);
    uv = coordinate;
    world_normal = mat3(model) * normal;
    to_eye = eye.xyz - world.xyz;
    gl_Position = view_projection * world;
}
