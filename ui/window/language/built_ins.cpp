#include "ui/window/language/built_ins.h"

namespace reticle::window {
namespace {

// After chapters 7 and 8 of the OpenGL Shading Language 4.60, and GL_KHR_shader_subgroup.
constexpr std::string_view glslDeclarations = R"(
vec4 gl_FragCoord, gl_FragColor, gl_Position; vec2 gl_PointCoord, gl_SamplePosition;
float gl_FragDepth, gl_PointSize, gl_ClipDistance[], gl_CullDistance[];
bool gl_FrontFacing, gl_HelperInvocation;
int gl_VertexIndex, gl_InstanceIndex, gl_PrimitiveID, gl_Layer, gl_SampleID, gl_SampleMask[], gl_SampleMaskIn[];
uvec3 gl_GlobalInvocationID, gl_LocalInvocationID, gl_WorkGroupID, gl_WorkGroupSize, gl_NumWorkGroups;
uint gl_LocalInvocationIndex, gl_SubgroupSize, gl_SubgroupInvocationID, gl_SubgroupID, gl_NumSubgroups;

genType radians(genType degrees); genType degrees(genType radians);
genType sin(genType angle); genType cos(genType angle); genType tan(genType angle);
genType asin(genType x); genType acos(genType x);
genType atan(genType y, genType x); genType atan(genType slope);
genType sinh(genType x); genType cosh(genType x); genType tanh(genType x);
genType asinh(genType x); genType acosh(genType x); genType atanh(genType x);
genType pow(genType x, genType y); genType exp(genType x); genType log(genType x);
genType exp2(genType x); genType log2(genType x); genType sqrt(genType x); genType inversesqrt(genType x);

genType abs(genType x); genType sign(genType x); genType floor(genType x); genType ceil(genType x);
genType trunc(genType x); genType round(genType x); genType roundEven(genType x); genType fract(genType x);
genType mod(genType x, genType y); genType modf(genType x, out genType whole);
genType min(genType x, genType y); genType max(genType x, genType y);
genType clamp(genType x, genType low, genType high); genType mix(genType x, genType y, genType a);
genType step(genType edge, genType x); genType smoothstep(genType edge0, genType edge1, genType x);
genBType isnan(genType x); genBType isinf(genType x); genType fma(genType a, genType b, genType c);
genType frexp(genType x, out genIType exponent); genType ldexp(genType x, genIType exponent);
genIType floatBitsToInt(genType x); genUType floatBitsToUint(genType x);
genType intBitsToFloat(genIType bits); genType uintBitsToFloat(genUType bits);

uint packUnorm2x16(vec2 v); uint packSnorm2x16(vec2 v); uint packHalf2x16(vec2 v);
uint packUnorm4x8(vec4 v); uint packSnorm4x8(vec4 v); double packDouble2x32(uvec2 v);
vec2 unpackUnorm2x16(uint p); vec2 unpackSnorm2x16(uint p); vec2 unpackHalf2x16(uint p);
vec4 unpackUnorm4x8(uint p); vec4 unpackSnorm4x8(uint p); uvec2 unpackDouble2x32(double p);

float length(genType x); float distance(genType p0, genType p1); float dot(genType x, genType y);
vec3 cross(vec3 x, vec3 y); genType normalize(genType x);
genType faceforward(genType N, genType I, genType Nref);
genType reflect(genType I, genType N); genType refract(genType I, genType N, float eta);
mat matrixCompMult(mat x, mat y); mat outerProduct(vec column, vec row);
mat transpose(mat m); float determinant(mat m); mat inverse(mat m);

bvec lessThan(vec x, vec y); bvec lessThanEqual(vec x, vec y); bvec equal(vec x, vec y);
bvec greaterThan(vec x, vec y); bvec greaterThanEqual(vec x, vec y); bvec notEqual(vec x, vec y);
bool any(bvec x); bool all(bvec x); bvec not(bvec x);

genUType uaddCarry(genUType x, genUType y, out genUType carry);
genUType usubBorrow(genUType x, genUType y, out genUType borrow);
void umulExtended(genUType x, genUType y, out genUType high, out genUType low);
void imulExtended(genIType x, genIType y, out genIType high, out genIType low);
genIType bitfieldExtract(genIType value, int offset, int bits);
genIType bitfieldInsert(genIType base, genIType insert, int offset, int bits);
genIType bitfieldReverse(genIType value); genIType bitCount(genIType value);
genIType findLSB(genIType value); genIType findMSB(genIType value);

vec4 texture(gsampler s, vec P); vec4 texture(gsampler s, vec P, float bias);
vec4 textureProj(gsampler s, vec P); vec4 textureLod(gsampler s, vec P, float lod);
vec4 textureOffset(gsampler s, vec P, ivec offset); vec4 textureProjLod(gsampler s, vec P, float lod);
vec4 textureLodOffset(gsampler s, vec P, float lod, ivec offset);
vec4 textureGrad(gsampler s, vec P, vec dPdx, vec dPdy);
vec4 textureGradOffset(gsampler s, vec P, vec dPdx, vec dPdy, ivec offset);
vec4 texelFetch(gsampler s, ivec P, int lod); vec4 texelFetchOffset(gsampler s, ivec P, int lod, ivec offset);
vec4 textureGather(gsampler s, vec P, int component);
vec4 textureGatherOffset(gsampler s, vec P, ivec2 offset, int component);
ivec textureSize(gsampler s, int lod); vec2 textureQueryLod(gsampler s, vec P);
int textureQueryLevels(gsampler s); int textureSamples(gsampler s); vec4 subpassLoad(subpassInput attachment);

ivec imageSize(gimage image); vec4 imageLoad(gimage image, ivec P);
void imageStore(gimage image, ivec P, vec4 data);
uint imageAtomicAdd(gimage image, ivec P, uint data); uint imageAtomicExchange(gimage image, ivec P, uint data);
uint imageAtomicMin(gimage image, ivec P, uint data); uint imageAtomicMax(gimage image, ivec P, uint data);
uint imageAtomicAnd(gimage image, ivec P, uint data); uint imageAtomicOr(gimage image, ivec P, uint data);
uint imageAtomicXor(gimage image, ivec P, uint data);
uint imageAtomicCompSwap(gimage image, ivec P, uint compare, uint data);
uint atomicAdd(inout uint memory, uint data); uint atomicExchange(inout uint memory, uint data);
uint atomicMin(inout uint memory, uint data); uint atomicMax(inout uint memory, uint data);
uint atomicAnd(inout uint memory, uint data); uint atomicOr(inout uint memory, uint data);
uint atomicXor(inout uint memory, uint data); uint atomicCompSwap(inout uint memory, uint compare, uint data);

genType dFdx(genType p); genType dFdy(genType p); genType fwidth(genType p);
genType dFdxFine(genType p); genType dFdyFine(genType p); genType fwidthFine(genType p);
genType dFdxCoarse(genType p); genType dFdyCoarse(genType p); genType fwidthCoarse(genType p);
genType interpolateAtCentroid(genType interpolant); genType interpolateAtSample(genType interpolant, int index);
genType interpolateAtOffset(genType interpolant, vec2 offset);

void barrier(); void memoryBarrier(); void memoryBarrierShared(); void memoryBarrierBuffer();
void memoryBarrierImage(); void groupMemoryBarrier(); void subgroupBarrier();
bool subgroupElect(); bool subgroupAll(bool value); bool subgroupAny(bool value);
bool subgroupAllEqual(genType value); uvec4 subgroupBallot(bool value); uint subgroupBallotBitCount(uvec4 ballot);
genType subgroupBroadcast(genType value, uint id); genType subgroupBroadcastFirst(genType value);
genType subgroupShuffle(genType value, uint id); genType subgroupShuffleXor(genType value, uint mask);
genType subgroupShuffleUp(genType value, uint delta); genType subgroupShuffleDown(genType value, uint delta);
genType subgroupAdd(genType value); genType subgroupMul(genType value);
genType subgroupMin(genType value); genType subgroupMax(genType value);
genType subgroupInclusiveAdd(genType value); genType subgroupExclusiveAdd(genType value);
)";

constexpr std::string_view shadertoyDeclarations = R"(
vec3 iResolution, iChannelResolution[4]; vec4 iMouse, iDate; int iFrame;
float iTime, iTimeDelta, iFrameRate, iSampleRate, iChannelTime[4];
sampler2D iChannel0, iChannel1, iChannel2, iChannel3;
)";

constexpr std::string_view hlslDeclarations = R"(
genType sin(genType x); genType cos(genType x); genType tan(genType x); genType asin(genType x);
genType acos(genType x); genType atan(genType x); genType atan2(genType y, genType x);
genType radians(genType x); genType degrees(genType x); genType pow(genType x, genType y);
genType exp(genType x); genType exp2(genType x); genType log(genType x); genType log2(genType x);
genType sqrt(genType x); genType rsqrt(genType x); genType rcp(genType x); genType abs(genType x);
genType sign(genType x); genType floor(genType x); genType ceil(genType x); genType round(genType x);
genType trunc(genType x); genType frac(genType x); genType fmod(genType x, genType y);
genType min(genType x, genType y); genType max(genType x, genType y); genType saturate(genType x);
genType clamp(genType x, genType low, genType high); genType lerp(genType x, genType y, genType s);
genType step(genType edge, genType x); genType smoothstep(genType low, genType high, genType x);
genType mad(genType m, genType a, genType b); genBType isnan(genType x); genBType isinf(genType x);
float length(genType x); float distance(genType x, genType y); float dot(genType x, genType y);
float3 cross(float3 x, float3 y); genType normalize(genType x); genType reflect(genType i, genType n);
genType refract(genType i, genType n, float eta); vector mul(matrix x, vector y); matrix transpose(matrix m);
float determinant(matrix m); bool any(genType x); bool all(genType x); void clip(genType x);
genType ddx(genType x); genType ddy(genType x); genType fwidth(genType x);
genType asfloat(genUType x); genUType asuint(genType x); genIType asint(genType x);
genUType countbits(genUType x); genUType firstbithigh(genUType x); genUType firstbitlow(genUType x);
void InterlockedAdd(inout uint memory, uint value, out uint original);
void InterlockedMin(inout uint memory, uint value, out uint original);
void InterlockedMax(inout uint memory, uint value, out uint original);
void GroupMemoryBarrierWithGroupSync(); void AllMemoryBarrierWithGroupSync();
)";

} // namespace

std::string_view glslBuiltIns() {
    return glslDeclarations;
}

std::string_view shadertoyInputs() {
    return shadertoyDeclarations;
}

std::string_view hlslBuiltIns() {
    return hlslDeclarations;
}

} // namespace reticle::window
