// A striped ball with smooth stripes. Its rim sparkles on some GPUs.

float stripes(float x) {
    float wave = abs(fract(x) - 0.5);
    float blur = fwidth(x) + 0.001; // BUG: divergent-derivative. Shade every pixel, then choose.
    return smoothstep(0.25 - blur, 0.25 + blur, wave);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 p = 1.2 * (2.0 * fragCoord - iResolution.xy) / iResolution.y;
    vec3 color = vec3(0.1, 0.12, 0.2);
    float depth = 1.0 - dot(p, p);
    if (depth > 0.0) {
        vec3 normal = vec3(p, sqrt(depth));
        float paint = stripes(5.0 * dot(normal, vec3(0.6, 0.64, 0.48)));
        color = mix(vec3(0.9, 0.3, 0.2), vec3(1.0), paint) * (0.3 + 0.7 * normal.z);
    }
    fragColor = vec4(color, 1.0);
}
