#version 450
layout(set = 1, binding = 2) uniform sampler2D albedo;
layout(push_constant) uniform Push { float gain; };
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
void main() { color = texture(albedo, uv) + textureLod(albedo, uv, gain) + texelFetch(albedo, ivec2(1), 0); }
