#include "replay/gpu/worker/prepare/sample_shaders.h"

#include "base/error.h"

#include <spirv-tools/libspirv.hpp>

#include <map>

namespace reticle {
namespace {

// Assembly, since the worker links no compiler.
constexpr const char* coveringVertexText = R"(
    OpCapability Shader
    OpMemoryModel Logical GLSL450
    OpEntryPoint Vertex %main "main" %index %position
    OpDecorate %index BuiltIn VertexIndex
    OpDecorate %position BuiltIn Position
    %void = OpTypeVoid
    %function = OpTypeFunction %void
    %bool = OpTypeBool
    %int = OpTypeInt 32 1
    %float = OpTypeFloat 32
    %vec4 = OpTypeVector %float 4
    %in_int = OpTypePointer Input %int
    %out_vec4 = OpTypePointer Output %vec4
    %index = OpVariable %in_int Input
    %position = OpVariable %out_vec4 Output
    %second = OpConstant %int 1
    %third = OpConstant %int 2
    %zero = OpConstant %float 0
    %one = OpConstant %float 1
    %near = OpConstant %float -1
    %far = OpConstant %float 3
    %main = OpFunction %void None %function
    %start = OpLabel
    %which = OpLoad %int %index
    %is_second = OpIEqual %bool %which %second
    %is_third = OpIEqual %bool %which %third
    %x = OpSelect %float %is_second %far %near
    %y = OpSelect %float %is_third %far %near
    %corner = OpCompositeConstruct %vec4 %x %y %zero %one
    OpStore %position %corner
    OpReturn
    OpFunctionEnd
)";

constexpr const char* sampleCopyText = R"(
    OpCapability Shader
    OpMemoryModel Logical GLSL450
    OpEntryPoint Fragment %main "main" %coordinate %mask {output}
    OpExecutionMode %main OriginUpperLeft
    {annotations}
    OpDecorate %coordinate BuiltIn FragCoord
    OpDecorate %mask BuiltIn SampleMask
    OpDecorate %source DescriptorSet 0
    OpDecorate %source Binding 0
    OpDecorate %block Block
    OpMemberDecorate %block 0 Offset 0
    OpMemberDecorate %block 1 Offset 4
    OpMemberDecorate %block 2 Offset 8
    %void = OpTypeVoid
    %function = OpTypeFunction %void
    %bool = OpTypeBool
    %int = OpTypeInt 32 1
    %uint = OpTypeInt 32 0
    %float = OpTypeFloat 32
    %int4 = OpTypeVector %int 4
    %uint4 = OpTypeVector %uint 4
    %float4 = OpTypeVector %float 4
    %int2 = OpTypeVector %int 2
    %zero = OpConstant %uint 0
    %one = OpConstant %uint 1
    %masks = OpTypeArray %int %one
    %block = OpTypeStruct %int %int %uint
    %image = OpTypeImage %{scalar} 2D 0 0 {multisampled} 1 Unknown
    %image_pointer = OpTypePointer UniformConstant %image
    %block_pointer = OpTypePointer PushConstant %block
    %in_float4 = OpTypePointer Input %float4
    %out_masks = OpTypePointer Output %masks
    %out_color = OpTypePointer Output %{scalar}4
    %out_depth = OpTypePointer Output %float
    %source = OpVariable %image_pointer UniformConstant
    %constants = OpVariable %block_pointer PushConstant
    %coordinate = OpVariable %in_float4 Input
    %mask = OpVariable %out_masks Output
    %color = OpVariable %out_color Output
    %depth = OpVariable %out_depth Output
    %main = OpFunction %void None %function
    %start = OpLabel
    %given = OpLoad %block %constants
    %sample = OpCompositeExtract %int %given 0
    %covered = OpCompositeExtract %int %given 1
    %coverage = OpCompositeConstruct %masks %covered
    OpStore %mask %coverage
    %center = OpLoad %float4 %coordinate
    %whole = OpConvertFToS %int4 %center
    %pixel = OpVectorShuffle %int2 %whole %whole 0 1
    %texture = OpLoad %image %source
    %texel = OpImageFetch %{scalar}4 %texture %pixel {operand} %sample
    %red = OpCompositeExtract %{scalar} %texel 0
    {ending}
    OpReturn
    OpFunctionEnd
)";

constexpr const char* stencilBitEnding = R"(
    %bit = OpCompositeExtract %uint %given 2
    %masked = OpBitwiseAnd %uint %red %bit
    %lacks = OpIEqual %bool %masked %zero
    OpSelectionMerge %keep None
    OpBranchConditional %lacks %drop %keep
    %drop = OpLabel
    OpKill
    %keep = OpLabel
)";

// The same text gives the same blob, so that its pipelines stay cached.
Blob assembled(const std::string& text) {
    static std::map<std::string, Blob> modules;
    Blob& module = modules[text];
    if (std::vector<uint32_t> words;
        module.empty() && spvtools::SpirvTools(SPV_ENV_VULKAN_1_0).Assemble(text, &words))
        module = Blob::copyOf(words);
    return module;
}

} // namespace

Blob coveringVertexShader() {
    return assembled(coveringVertexText);
}

Blob sampleCopyShader(SampleKind kind, bool fromMultisampled) {
    struct Variant {
        const char* scalar = "float";
        const char* output = "%color";
        const char* annotations = "OpDecorate %color Location 0";
        const char* ending = "OpStore %color %texel";
    };
    constexpr Variant variants[] = {
        {},
        {"int"},
        {"uint"},
        {"float", "%depth", "OpExecutionMode %main DepthReplacing\nOpDecorate %depth BuiltIn FragDepth",
         "OpStore %depth %red"},
        {"uint", "", "", stencilBitEnding},
    };
    const Variant& variant = variants[static_cast<size_t>(kind)];
    return assembled(
        fmt::format(fmt::runtime(sampleCopyText), fmt::arg("scalar", variant.scalar),
                    fmt::arg("output", variant.output), fmt::arg("annotations", variant.annotations),
                    fmt::arg("ending", variant.ending), fmt::arg("multisampled", fromMultisampled ? 1 : 0),
                    fmt::arg("operand", fromMultisampled ? "Sample" : "Lod")));
}

} // namespace reticle
