// A shiny ball. Its side that faces away from the highlight is black.

float specular(vec3 normal, vec3 light, vec3 view) {
    float facing = dot(reflect(-light, normal), view);
    return pow(facing, 24.5); // BUG: domain. Clamp `facing` to 0 first.
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 p = (2.0 * fragCoord - iResolution.xy) / iResolution.y;
    vec3 color = vec3(0.05, 0.07, 0.1);
    float depth = 0.64 - dot(p, p);
    if (depth > 0.0) {
        vec3 normal = normalize(vec3(p, sqrt(depth)));
        vec3 light = normalize(vec3(0.6, 0.6, 0.5));
        color = vec3(0.8, 0.3, 0.2) * (0.1 + max(dot(normal, light), 0.0));
        color += specular(normal, light, vec3(0.0, 0.0, 1.0));
    }
    fragColor = vec4(color, 1.0);
}
