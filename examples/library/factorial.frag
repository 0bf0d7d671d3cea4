#version 450
layout(location = 0) out vec4 color;

void main() {
    int product = 1;
    for (int factor = 2; factor <= 4; ++factor)
        product *= factor;
    color = vec4(product / 32.0, gl_FragCoord.x, 0, 1);
}
