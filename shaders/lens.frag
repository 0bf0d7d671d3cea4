#version 450
// A glass lens over a photograph: a Vulkan fragment shader with uniforms, a texture and an #include.
// Try: --texture photo=FILE.png --set offset=0.3,0.1 --set warmth=0.2
#include "include/color.glsl"

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 outColor;

layout(constant_id = 0) const float RADIUS = 0.36;
layout(binding = 0) uniform sampler2D photo;
layout(binding = 1) uniform Lens {
    vec2 offset; // From the middle of the picture, in heights.
    float warmth;
} lens;

// Glass bends blue more than red, so each channel looks at a place of its own.
vec3 throughGlass(vec2 middle, float reach) {
    float bulge = sqrt(max(1.0 - reach * reach, 0.0));
    vec3 color = vec3(0.0);
    for (int channel = 0; channel < 3; channel++) {
        float shrink = 1.0 - bulge * (0.5 + 0.012 * float(channel));
        color[channel] = textureLod(photo, mix(middle, uv, shrink), 0.0)[channel];
    }
    return color * (0.55 + 0.45 * bulge);
}

void main() {
    vec2 pixel = fwidth(uv);
    vec2 aspect = vec2(pixel.y / pixel.x, 1.0);
    vec2 middle = 0.5 + lens.offset / aspect;
    vec2 place = (uv - middle) * aspect / RADIUS;
    float reach = length(place);

    float shadow = smoothstep(0.9, 1.25, distance(place, vec2(0.1, 0.14)));
    vec3 table = withSaturation(texture(photo, uv).rgb, 0.25) * mix(0.3, 0.7, shadow);
    float glint = exp(-7.0 * distance(place, vec2(-0.42, -0.48)));
    vec3 glass = throughGlass(middle, reach) + glint + lens.warmth * vec3(1.0, 0.4, -0.5);

    float inside = 1.0 - smoothstep(1.0 - 2.0 * pixel.y / RADIUS, 1.0, reach);
    outColor = vec4(mix(table, glass, inside), 1.0);
}
