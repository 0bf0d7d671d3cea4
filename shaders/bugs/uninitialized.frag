#version 450
// A disc with a tinted rim. The rim flickers in blue on some GPUs.
layout(location = 0) out vec4 outColor;

void main() {
    float radius = length(gl_FragCoord.xy - vec2(40.0, 24.0));
    vec3 tint;
    if (radius < 16.0) {
        tint = vec3(0.9, 0.8, 0.2);
    } else {
        tint.r = 0.9;
        tint.g = 0.4;
    }
    vec3 color = tint * exp(-0.02 * radius); // BUG: uninitialized. The second branch forgets tint.b.
    outColor = vec4(color, 1.0);
}
