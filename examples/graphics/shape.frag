#version 450
layout(location = 0) in vec2 onSail;
layout(location = 1) flat in int sail;
layout(location = 0) out vec4 color;

vec3 rainbow(float hue) {
    vec3 ramps = abs(fract(hue + vec3(0.0, 2.0, 1.0) / 3.0) * 6.0 - 3.0);
    return clamp(ramps - 1.0, 0.0, 1.0);
}

void main() {
    vec3 paint = rainbow(float(sail) / 6.0);
    float reach = length(onSail);
    color = vec4(mix(vec3(1.0), paint, reach), 1.0);
}
