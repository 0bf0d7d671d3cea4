#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
layout(local_size_x_id = 0) in;
layout(constant_id = 1) const int count = 2;
layout(binding = 0) buffer Data { mat3 m; vec4 v; ivec2 n; uint u; double d; };
void main() {
    const float table[3] = float[](1.0, 2.0, 4.0);
    float local[count + 1];
    local[n.x] = table[n.y];
    v.xyz = inverse(m) * refract(v.zyx, v.xxw, local[u]);
    v.w = modf(v[n.x], v.x) + float(float16_t(d) * 2.0hf) + float(isinf(v.y));
    n = bitfieldExtract(n, 2, 3) / n.yx + int(int8_t(u)) + int(int64_t(d) >> n.x);
    u = packHalf2x16(v.xy) + subgroupClusteredAdd(u, 4) + subgroupBallot(u > 1).x + subgroupShuffle(u, u);
}
