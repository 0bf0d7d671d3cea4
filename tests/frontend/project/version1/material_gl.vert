#version 330
in vec2 vertexTexCoord;
in vec3 vertexPosition;
out vec2 uv;
uniform mat4 mvp;

void main() {
    uv = vertexTexCoord;
    gl_Position = mvp * vec4(vertexPosition, 1);
}
