struct Inner { float2 at; float weights[2]; };
Texture2D tex : register(t0);
TextureCube cube : register(t1);
SamplerState samp : register(s2);
StructuredBuffer<Inner> list : register(t3);
float4 last(float4 color) {
    return color * 2;
}
float4 main(float4 position : SV_Position) : SV_Target {
    int i = 1;
    uint u = 2;
    float f = 0.5;
    bool b = true;
    float4 v = position / 4;
    int2 iv = int2(1, 2);
    float2x2 m = float2x2(1, 2, 3, 4);
    float3x4 n = float3x4(v, v, v);
    Inner s = list[0];
    float4 color = tex.Sample(samp, mul(m, s.at) + iv) + cube.Sample(samp, n[i].xyz) * (b ? f : u);
    return last(color);
}
