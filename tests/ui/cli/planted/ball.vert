#version 450
layout(binding = 0) uniform Transforms {
    mat4 model;
    mat4 viewProjection;
};
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 0) out vec3 worldPosition;
layout(location = 1) out vec3 worldNormal;
void main() {
    worldPosition = (model * vec4(position, 1.0)).xyz;
    worldNormal = mat3(model) * normal;
    gl_Position = viewProjection * vec4(worldPosition, 1.0);
}
