#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_buffer_reference : require
#define EMPTY
#define TWICE (f EMPTY + f)
layout(local_size_x = 4) in;
struct Inner { vec2 at; float weights[2]; };
struct Outer { Inner inner; mat2 turn; bool flag; };
layout(buffer_reference) buffer Node;
layout(buffer_reference) buffer Node { Node next; int value; };
layout(binding = 0) buffer Data { float vast[2000][1000]; Inner first; float rest[]; } data;
layout(binding = 1) uniform sampler2D tex;
layout(binding = 2) uniform samplerCube cube;
layout(binding = 3) uniform sampler2DArray layers;
layout(binding = 4) uniform sampler2DShadow shadow;
layout(binding = 5) uniform sampler3D volume;
layout(binding = 6) uniform sampler2D texs[2];
layout(binding = 7, rgba32f) uniform image2D img;
shared float tile[8];
void last() { tile[7] = 1.0; }
void main() {
    int i = 1;
    uint u = 2;
    float f = 0.5;
    double d = 3.0;
    bool b = true;
    vec4 v = vec4(0.1, 0.2, 0.3, 0.4);
    ivec2 iv = ivec2(1, 0);
    mat2 m = mat2(2.0);
    mat4x3 n = mat4x3(1.0);
    int8_t small = int8_t(3);
    float16_t half16 = 1.5hf;
    int64_t wide = 5l;
    Node link = Node(0ul);
    Inner list[3];
    list[0] = list[1] = Inner(v.xy, float[](1.0, 2.0));
    Outer s = Outer(list[0], m, b);
    tile[gl_LocalInvocationIndex] = data.rest[0];
    imageStore(img, iv, textureLod(tex, v.xy, f) + textureLod(cube, v.xyz, f) + textureLod(layers, v.xyz, f) +
                        textureLod(shadow, v.xyz, f) + textureLod(volume, v.xyz, f) + textureLod(texs[i], v.xy, f));
    last();
}
