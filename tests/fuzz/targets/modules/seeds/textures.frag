#version 450
layout(binding = 0) uniform sampler2D flat2d;
layout(binding = 1) uniform samplerCube cube;
layout(binding = 2) uniform sampler2DArrayShadow shadows;
layout(binding = 3) uniform texture3D volumes[2];
layout(binding = 4) uniform sampler plain;
layout(location = 0) in vec4 at;
layout(location = 1) flat in int which;
layout(location = 0) out vec4 color;
void main() {
    vec4 taps[2] = vec4[](texture(flat2d, at.xy, 1.0), textureGrad(cube, at.xyz, at.yzw, dFdx(at.xyz)));
    int index;
    if (at.x > 2.0)
        discard;
    else
        index = which & 1;
    color = taps[index] + textureGatherOffset(shadows, at.xyz, at.w, ivec2(1));
    color += textureProjLod(sampler3D(volumes[which], plain), at, at.x) + texelFetch(flat2d, ivec2(at), which);
    color += interpolateAtOffset(at, textureQueryLod(flat2d, gl_FragCoord.xy));
}
