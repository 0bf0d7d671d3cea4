// Sources of each kind with feedback. Each adds 1 to red in every frame, and shows the frame's number in
// green.
#pragma once

namespace reticle {

inline constexpr const char* countingBackBuffer = R"(uniform sampler2D backbuffer;
uniform int u_frame;
void main() {
    float sum = texelFetch(backbuffer, ivec2(gl_FragCoord.xy), 0).r;
    gl_FragColor = vec4(sum + 1.0, u_frame, 0.0, 1.0);
}
)";

// Blue has the rows of the key A: 1 while it is down, 2 as it goes down, and 4 when it is toggled.
inline constexpr const char* countingShadertoy = R"({"info": {"name": "count"}, "renderpass": [
{"name": "Image", "type": "image", "outputs": [], "inputs": [
   {"id": 257, "ctype": "buffer", "channel": 0, "src": "/media/previz/buffer00.png"},
   {"id": 33, "ctype": "keyboard", "channel": 1, "src": "/presets/tex00.jpg"}],
 "code": "float key(int row) { return texelFetch(iChannel1, ivec2(65, row), 0).r; }\nvoid mainImage(out vec4 c, in vec2 at) { c = texelFetch(iChannel0, ivec2(at), 0); c.b = key(0) + 2.0 * key(1) + 4.0 * key(2); }"},
{"name": "Buffer A", "type": "buffer", "outputs": [{"id": 257, "channel": 0}], "inputs": [
   {"id": 257, "ctype": "buffer", "channel": 0, "src": "/media/previz/buffer00.png"}],
 "code": "void mainImage(out vec4 c, in vec2 at) { c = vec4(texelFetch(iChannel0, ivec2(at), 0).r + 1.0, iFrame, 0, 1); }"}]})";

inline constexpr const char* countingProject = R"(version = 1
[targets.sum]
format = "rgba32f"
feedback = true
[[pass]]
fragment = "sum.frag"
color = "sum"
)";

inline constexpr const char* countingProjectShader = R"(#version 450
layout(binding = 0) uniform sampler2D sum;
layout(push_constant) uniform Push { int iFrame; };
layout(location = 0) out vec4 color;
void main() { color = vec4(texelFetch(sum, ivec2(gl_FragCoord.xy), 0).r + 1.0, iFrame, 0, 1); }
)";

} // namespace reticle
