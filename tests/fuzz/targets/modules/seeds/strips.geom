#version 450
layout(triangles) in;
layout(triangle_strip, max_vertices = 3) out;
layout(location = 0) in vec2 given[];
layout(location = 0) out vec2 passed;
void main() {
    for (int i = 0; i < 4; ++i) {
        gl_Position = gl_in[i].gl_Position;
        passed = given[i];
        EmitVertex();
    }
    EndPrimitive();
}
