#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform sampler2D vulkan;
layout(binding = 1) uniform sampler2D opengl;
layout(binding = 2) uniform sampler2D copy;

void main() {
    color = abs(texture(vulkan, uv) - texture(opengl, uv)) + abs(texture(vulkan, uv) - texture(copy, uv));
}
