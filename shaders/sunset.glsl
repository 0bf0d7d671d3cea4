// Mountains and a lake at sunset, in Shadertoy form.
// Pick a pixel and step through it, or change a number and watch the picture follow.

const int RIDGES = 4;
const float HORIZON = -0.3;
const vec2 SUN = vec2(0.45, 0.34);

// From 0 to 1. Integer arithmetic gives the same number on every GPU.
float random(int seed) {
    uint bits = uint(seed) * 0x9e3779b9u;
    bits = (bits ^ (bits >> 15)) * 0x2c1b3c6du;
    return float(bits >> 8) / 16777216.0;
}

// Straight slopes between random heights.
float slopes(float x) {
    int cell = int(floor(x));
    return mix(random(cell), random(cell + 1), fract(x));
}

// The height of one range of mountains. Layer 0 is the farthest.
float ridge(float x, int layer) {
    float along = 1.4 * x + 17.3 * float(layer) + 0.02 * iTime * float(layer + 1);
    float height = 0.0;
    float weight = 0.5;
    for (int octave = 0; octave < 5; octave++) {
        height += weight * slopes(along);
        along *= 2.17;
        weight *= 0.48;
    }
    return HORIZON + height * (0.9 - 0.19 * float(layer));
}

vec3 sky(vec2 uv) {
    vec3 color = mix(vec3(1.0, 0.56, 0.3), vec3(0.75, 0.3, 0.42), smoothstep(-0.1, 0.55, uv.y));
    color = mix(color, vec3(0.14, 0.13, 0.36), smoothstep(0.25, 1.15, uv.y));
    float away = distance(uv, SUN);
    color += vec3(0.7, 0.4, 0.12) * exp(-3.0 * away);
    return mix(vec3(1.0, 0.95, 0.78), color, smoothstep(0.15, 0.16, away));
}

vec3 landscape(vec2 uv) {
    vec3 color = sky(uv);
    float pixel = 2.0 / iResolution.y;
    for (int layer = 0; layer < RIDGES; layer++) {
        float below = ridge(uv.x, layer) - uv.y;
        float nearness = float(layer + 1) / float(RIDGES);
        vec3 rock = mix(vec3(0.8, 0.38, 0.42), vec3(0.08, 0.06, 0.19), nearness);
        vec3 misty = mix(rock, vec3(0.95, 0.55, 0.45), clamp(0.9 * below, 0.0, 1.0));
        color = mix(color, misty, smoothstep(-pixel, pixel, below));
    }
    return color;
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 uv = (2.0 * fragCoord - iResolution.xy) / iResolution.y;
    float depth = HORIZON - uv.y;
    vec3 tint = vec3(1.0);
    if (depth > 0.0) {
        float ripple = sin(34.0 / (depth + 0.12) + 2.0 * sin(3.0 * uv.x) + 1.5 * iTime);
        uv = vec2(uv.x + 0.05 * depth * ripple, HORIZON + depth * (1.25 + 0.015 * ripple));
        tint = mix(vec3(0.95, 0.85, 0.85), vec3(0.75, 0.6, 0.6), depth);
    }
    vec3 color = tint * landscape(uv);
    fragColor = vec4(color, 1.0);
}
