#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform sampler2D trail;
layout(push_constant) uniform Push { int iFrame; };

void main() {
    color = texture(trail, uv) + vec4(STEP, iFrame, 0, 0);
}
