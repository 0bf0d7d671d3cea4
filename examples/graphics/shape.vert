#version 450
// Each instance is one sail of a pinwheel.
layout(location = 0) in vec2 corner;
layout(location = 0) out vec2 onSail;
layout(location = 1) flat out int sail;
layout(push_constant) uniform Settings { float angle; };

void main() {
    float turn = angle + 1.0471976 * float(gl_InstanceIndex);
    vec2 turned = mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * corner;
    onSail = corner;
    sail = gl_InstanceIndex;
    gl_Position = vec4(turned * vec2(0.75, 1.0), 0.0, 1.0);
}
