#version 450

layout(binding = 1) uniform Material {
    vec3 albedo;
    vec3 cameraPosition;
};

layout(location = 0) in vec3 worldPosition;
layout(location = 1) in vec3 worldNormal;
layout(location = 0) out vec4 color;

const vec3 toSun = vec3(0.48, 0.8, 0.36);
const vec3 glow = vec3(0.1, 0.2, 0.4);

// How much sunlight a surface takes.
float diffuse(vec3 normal) {
    return max(dot(normal, toSun), 0.0);
}

// The sine of the angle at which it is seen.
float rim(vec3 normal, vec3 toEye) {
    float facing = dot(normal, toEye);
    float sine = sqrt(1.0 - facing * facing);
    return sine;
}

// A ball in the sun, with the sky's glow
// along its outline.
void main() {
    vec3 normal = worldNormal;
    vec3 toEye = normalize(cameraPosition - worldPosition);

    vec3 lit = albedo * diffuse(normal);
    lit += glow * rim(normal, toEye);

    color = vec4(lit, 1.0);
}
