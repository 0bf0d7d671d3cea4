void mainImage(out vec4 color, in vec2 place) {
    color = texture(iChannel0, place / iResolution.xy);
}
