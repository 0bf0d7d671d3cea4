// What scripts and projects call Vulkan's enumerators: their names in lower case, with no prefix.
#pragma once

#include <vulkan/vulkan_core.h>

#include <algorithm>
#include <optional>
#include <string_view>
#include <vector>

namespace reticle {

// For an enumeration whose values count from 0.
template <class Enum>
struct EnumNames {
    std::string_view what;
    std::vector<std::string_view> names;

    std::optional<Enum> find(std::string_view name) const {
        const auto found = std::ranges::find(names, name);
        return found == names.end() ? std::nullopt : std::optional(static_cast<Enum>(found - names.begin()));
    }
};

inline const EnumNames<VkCompareOp> compareOpNames{
    "comparison",
    {"never", "less", "equal", "less_or_equal", "greater", "not_equal", "greater_or_equal", "always"}};
inline const EnumNames<VkStencilOp> stencilOpNames{"stencil operation",
                                                   {"keep", "zero", "replace", "increment_and_clamp",
                                                    "decrement_and_clamp", "invert", "increment_and_wrap",
                                                    "decrement_and_wrap"}};
inline const EnumNames<VkBlendFactor> blendFactorNames{
    "blend factor",
    {"zero", "one", "src_color", "one_minus_src_color", "dst_color", "one_minus_dst_color", "src_alpha",
     "one_minus_src_alpha", "dst_alpha", "one_minus_dst_alpha", "constant_color", "one_minus_constant_color",
     "constant_alpha", "one_minus_constant_alpha", "src_alpha_saturate", "src1_color", "one_minus_src1_color",
     "src1_alpha", "one_minus_src1_alpha"}};
inline const EnumNames<VkBlendOp> blendOpNames{"blend operation",
                                               {"add", "subtract", "reverse_subtract", "min", "max"}};
inline const EnumNames<VkLogicOp> logicOpNames{"logic operation",
                                               {"clear", "and", "and_reverse", "copy", "and_inverted",
                                                "no_op", "xor", "or", "nor", "equivalent", "invert",
                                                "or_reverse", "copy_inverted", "or_inverted", "nand", "set"}};
inline const EnumNames<VkPrimitiveTopology> topologyNames{
    "topology",
    {"point_list", "line_list", "line_strip", "triangle_list", "triangle_strip", "triangle_fan",
     "line_list_with_adjacency", "line_strip_with_adjacency", "triangle_list_with_adjacency",
     "triangle_strip_with_adjacency", "patch_list"}};
inline const EnumNames<VkPolygonMode> polygonModeNames{"polygon mode", {"fill", "line", "point"}};
inline const EnumNames<VkCullModeFlagBits> cullModeNames{"cull mode",
                                                         {"none", "front", "back", "front_and_back"}};
inline const EnumNames<VkFrontFace> frontFaceNames{"front face", {"counter_clockwise", "clockwise"}};
inline const EnumNames<VkFilter> filterNames{"filter", {"nearest", "linear"}};
inline const EnumNames<VkSamplerAddressMode> addressModeNames{
    "address mode",
    {"repeat", "mirrored_repeat", "clamp_to_edge", "clamp_to_border", "mirror_clamp_to_edge"}};
inline const EnumNames<VkBorderColor> borderColorNames{"border colour",
                                                       {"float_transparent_black", "int_transparent_black",
                                                        "float_opaque_black", "int_opaque_black",
                                                        "float_opaque_white", "int_opaque_white"}};

} // namespace reticle
