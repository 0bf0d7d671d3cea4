#version 450
layout(triangles) in;
layout(triangle_strip, max_vertices = 3) out;
layout(location = 0) out vec2 uv;
void main() {
    for (int i = 0; i < 3; i++) {
        gl_Position = gl_in[i].gl_Position;
        gl_Layer = gl_ViewportIndex = gl_PrimitiveIDIn;
        uv = vec2(i);
        EmitVertex();
    }
}
