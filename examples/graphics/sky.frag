#version 450
layout(location = 0) in vec2 place;
layout(location = 0) out vec4 color;

void main() {
    float height = 0.5 - 0.5 * place.y;
    vec3 sky = mix(vec3(0.85, 0.55, 0.4), vec3(0.08, 0.12, 0.3), height);
    color = vec4(sky, 1.0);
}
