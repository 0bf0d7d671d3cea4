#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out float light;
layout(binding = 0) uniform sampler2DShadow marks;

void main() {
    light = texture(marks, vec3(uv, 0.75));
}
