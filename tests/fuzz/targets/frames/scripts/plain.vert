#version 450
layout(location = 0) in vec4 position;
layout(location = 2) in vec2 shift;
layout(location = 0) out vec2 uv;
void main() {
    uv = position.xy;
    gl_Position = position + vec4(shift, 0.25 * gl_InstanceIndex, 0) + vec4(gl_VertexIndex == 1, gl_VertexIndex == 2, 0, 0);
    gl_PointSize = 2;
}
