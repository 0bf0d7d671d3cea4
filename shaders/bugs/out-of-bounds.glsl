// A heat map through a palette of five colours. The hottest spot is black.

const vec3 palette[5] = vec3[](vec3(0.0, 0.0, 0.3), vec3(0.0, 0.5, 1.0), vec3(0.1, 0.9, 0.3),
                               vec3(1.0, 0.9, 0.1), vec3(1.0, 0.2, 0.1));

vec3 heatColor(float heat) {
    int band = int(heat * 5.0);
    return palette[band]; // BUG: out-of-bounds. A heat of exactly 1 gives band 5.
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 p = (2.0 * fragCoord - iResolution.xy) / iResolution.y;
    float heat = clamp(1.15 - length(p), 0.0, 1.0);
    fragColor = vec4(heatColor(heat), 1.0);
}
