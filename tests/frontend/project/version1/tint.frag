#version 450
layout(location = 0) out vec4 color;
layout(push_constant) uniform Push { vec3 tint; };

void main() {
    color = vec4(tint, 1);
}
