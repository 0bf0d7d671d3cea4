#version 450

layout(location = 0) in vec3 position;

layout(push_constant) uniform Transform {
    mat4 modelViewProjection;
};

void main() {
    gl_Position = modelViewProjection * vec4(position, 1.0);
}
