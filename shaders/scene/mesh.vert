#version 450

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;

layout(location = 0) out vec3 worldPosition;
layout(location = 1) out vec3 worldNormal;
layout(location = 2) out vec2 surfaceUv;

layout(binding = 0) uniform Transforms {
    mat4 model;
    mat3 normalMatrix;
    mat4 viewProjection;
};

void main() {
    vec4 world = model * vec4(position, 1.0);
    worldPosition = world.xyz;
    worldNormal = normalize(normalMatrix * normal);
    surfaceUv = uv;
    gl_Position = viewProjection * world;
}
