#version 450
const vec2 corners[3] = {vec2(-1.0, -1.0), vec2(-0.5, -1.0), vec2(-1.0, 0.0)};
void main() {
    gl_Position = vec4(corners[gl_VertexIndex], 0.0, 1.0);
}
