#version 330
in vec2 uv;
out vec4 color;
uniform vec4 baseColor;
uniform sampler2D baseColorTexture;

void main() {
    color = baseColor * texture(baseColorTexture, uv);
}
