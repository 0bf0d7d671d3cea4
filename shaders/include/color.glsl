// Colour arithmetic for linear RGB.

float luminance(vec3 color) {
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

// An amount of 0 gives grey, and 1 the colour itself.
vec3 withSaturation(vec3 color, float amount) {
    return mix(vec3(luminance(color)), color, amount);
}
