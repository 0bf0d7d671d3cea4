// A mirror ball under a graded sky. The reflection is washed out, as if the ball were half glass.

vec3 sky(vec3 direction) {
    assert(abs(length(direction) - 1.0) < 0.001); // BUG: assert. The ball's normal is not a unit vector.
    return mix(vec3(0.2, 0.15, 0.1), vec3(0.5, 0.7, 1.0), 0.5 + 0.5 * direction.y);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec3 ray = normalize(vec3((2.0 * fragCoord - iResolution.xy) / iResolution.y, -2.0));
    vec3 centre = vec3(0.0, 0.0, -3.0);
    float radius = 0.8;
    float along = dot(ray, centre);
    float reach = radius * radius - dot(centre, centre) + along * along;
    if (reach > 0.0) {
        vec3 normal = ray * (along - sqrt(reach)) - centre;
        ray = reflect(ray, normal);
    }
    fragColor = vec4(sky(ray), 1.0);
}
