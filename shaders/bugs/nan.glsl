// Blends the colours of five lamps by how near they are. The background differs from one GPU to the next.

float weightOf(vec2 p, vec2 lamp) {
    return max(0.0, 1.0 - 2.2 * distance(p, lamp));
}

vec3 blendLamps(vec2 p) {
    vec3 sum = vec3(0.0);
    float total = 0.0;
    for (int i = 0; i < 5; i++) {
        float angle = 1.2566 * float(i);
        float weight = weightOf(p, 0.5 * vec2(cos(angle), sin(angle)));
        sum += weight * (0.5 + 0.5 * cos(angle + vec3(0.0, 2.0, 4.0)));
        total += weight;
    }
    return sum / total; // BUG: nan. `total` is 0 where no lamp reaches.
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 p = (2.0 * fragCoord - iResolution.xy) / iResolution.y;
    vec3 color = blendLamps(p);
    color = clamp(color, 0.0, 1.0);
    fragColor = vec4(sqrt(color), 1.0);
}
