#include "replay/gpu/worker/prepare/spirv_environment.h"

#include <spirv/unified1/spirv.hpp>

#include <string_view>
#include <utility>

namespace reticle {
namespace {

// The least that the worker accepts.
constexpr const char* always = "VK_VERSION_1_2";

constexpr std::pair<uint32_t, const char*> capabilityEnablers[] = {
    {spv::CapabilityMatrix, always},
    {spv::CapabilityShader, always},
    {spv::CapabilityInputAttachment, always},
    {spv::CapabilitySampled1D, always},
    {spv::CapabilityImage1D, always},
    {spv::CapabilitySampledBuffer, always},
    {spv::CapabilityImageBuffer, always},
    {spv::CapabilityImageQuery, always},
    {spv::CapabilityDerivativeControl, always},
    {spv::CapabilityGeometry, "geometryShader"},
    {spv::CapabilityTessellation, "tessellationShader"},
    {spv::CapabilityFloat64, "shaderFloat64"},
    {spv::CapabilityInt64, "shaderInt64"},
    {spv::CapabilityInt64Atomics,
     "shaderBufferInt64Atomics shaderSharedInt64Atomics shaderImageInt64Atomics"},
    {spv::CapabilityAtomicFloat16AddEXT, "shaderBufferFloat16AtomicAdd shaderSharedFloat16AtomicAdd"},
    {spv::CapabilityAtomicFloat32AddEXT,
     "shaderBufferFloat32AtomicAdd shaderSharedFloat32AtomicAdd shaderImageFloat32AtomicAdd"},
    {spv::CapabilityAtomicFloat64AddEXT, "shaderBufferFloat64AtomicAdd shaderSharedFloat64AtomicAdd"},
    {spv::CapabilityAtomicFloat16MinMaxEXT,
     "shaderBufferFloat16AtomicMinMax shaderSharedFloat16AtomicMinMax"},
    {spv::CapabilityAtomicFloat32MinMaxEXT,
     "shaderBufferFloat32AtomicMinMax shaderSharedFloat32AtomicMinMax shaderImageFloat32AtomicMinMax"},
    {spv::CapabilityAtomicFloat64MinMaxEXT,
     "shaderBufferFloat64AtomicMinMax shaderSharedFloat64AtomicMinMax"},
    {spv::CapabilityInt64ImageEXT, "shaderImageInt64Atomics"},
    {spv::CapabilityInt16, "shaderInt16"},
    {spv::CapabilityTessellationPointSize, "shaderTessellationAndGeometryPointSize"},
    {spv::CapabilityGeometryPointSize, "shaderTessellationAndGeometryPointSize"},
    {spv::CapabilityImageGatherExtended, "shaderImageGatherExtended"},
    {spv::CapabilityStorageImageMultisample, "shaderStorageImageMultisample"},
    {spv::CapabilityUniformBufferArrayDynamicIndexing, "shaderUniformBufferArrayDynamicIndexing"},
    {spv::CapabilitySampledImageArrayDynamicIndexing, "shaderSampledImageArrayDynamicIndexing"},
    {spv::CapabilityStorageBufferArrayDynamicIndexing, "shaderStorageBufferArrayDynamicIndexing"},
    {spv::CapabilityStorageImageArrayDynamicIndexing, "shaderStorageImageArrayDynamicIndexing"},
    {spv::CapabilityClipDistance, "shaderClipDistance"},
    {spv::CapabilityCullDistance, "shaderCullDistance"},
    {spv::CapabilityImageCubeArray, "imageCubeArray"},
    {spv::CapabilitySampleRateShading, "sampleRateShading"},
    {spv::CapabilitySparseResidency, "shaderResourceResidency"},
    {spv::CapabilityMinLod, "shaderResourceMinLod"},
    {spv::CapabilitySampledCubeArray, "imageCubeArray"},
    {spv::CapabilityImageMSArray, "shaderStorageImageMultisample"},
    {spv::CapabilityStorageImageExtendedFormats, always},
    {spv::CapabilityInterpolationFunction, "sampleRateShading"},
    {spv::CapabilityStorageImageReadWithoutFormat, "shaderStorageImageReadWithoutFormat VK_VERSION_1_3"},
    {spv::CapabilityStorageImageWriteWithoutFormat, "shaderStorageImageWriteWithoutFormat VK_VERSION_1_3"},
    {spv::CapabilityMultiViewport, "multiViewport"},
    {spv::CapabilityDrawParameters, "shaderDrawParameters"},
    {spv::CapabilityMultiView, "multiview"},
    {spv::CapabilityDeviceGroup, "VK_VERSION_1_1"},
    {spv::CapabilityVariablePointersStorageBuffer, "variablePointersStorageBuffer"},
    {spv::CapabilityVariablePointers, "variablePointers"},
    {spv::CapabilityShaderClockKHR, "VK_KHR_shader_clock"},
    {spv::CapabilityStencilExportEXT, "VK_EXT_shader_stencil_export"},
    {spv::CapabilitySubgroupBallotKHR, "VK_EXT_shader_subgroup_ballot"},
    {spv::CapabilitySubgroupVoteKHR, "VK_EXT_shader_subgroup_vote"},
    {spv::CapabilityShaderViewportIndex, "shaderOutputViewportIndex"},
    {spv::CapabilityShaderLayer, "shaderOutputLayer"},
    {spv::CapabilityShaderViewportIndexLayerEXT, "VK_EXT_shader_viewport_index_layer"},
    {spv::CapabilityStorageBuffer16BitAccess, "storageBuffer16BitAccess"},
    {spv::CapabilityUniformAndStorageBuffer16BitAccess, "uniformAndStorageBuffer16BitAccess"},
    {spv::CapabilityStoragePushConstant16, "storagePushConstant16"},
    {spv::CapabilityStorageInputOutput16, "storageInputOutput16"},
    {spv::CapabilityGroupNonUniform, "VK_SUBGROUP_FEATURE_BASIC_BIT"},
    {spv::CapabilityGroupNonUniformVote, "VK_SUBGROUP_FEATURE_VOTE_BIT"},
    {spv::CapabilityGroupNonUniformArithmetic, "VK_SUBGROUP_FEATURE_ARITHMETIC_BIT"},
    {spv::CapabilityGroupNonUniformBallot, "VK_SUBGROUP_FEATURE_BALLOT_BIT"},
    {spv::CapabilityGroupNonUniformShuffle, "VK_SUBGROUP_FEATURE_SHUFFLE_BIT"},
    {spv::CapabilityGroupNonUniformShuffleRelative, "VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT"},
    {spv::CapabilityGroupNonUniformClustered, "VK_SUBGROUP_FEATURE_CLUSTERED_BIT"},
    {spv::CapabilityGroupNonUniformQuad, "VK_SUBGROUP_FEATURE_QUAD_BIT"},
    {spv::CapabilitySampleMaskPostDepthCoverage, "VK_EXT_post_depth_coverage"},
    {spv::CapabilityShaderNonUniform, "VK_VERSION_1_2"},
    {spv::CapabilityRuntimeDescriptorArray, "runtimeDescriptorArray"},
    {spv::CapabilityInputAttachmentArrayDynamicIndexing, "shaderInputAttachmentArrayDynamicIndexing"},
    {spv::CapabilityUniformTexelBufferArrayDynamicIndexing, "shaderUniformTexelBufferArrayDynamicIndexing"},
    {spv::CapabilityStorageTexelBufferArrayDynamicIndexing, "shaderStorageTexelBufferArrayDynamicIndexing"},
    {spv::CapabilityUniformBufferArrayNonUniformIndexing, "shaderUniformBufferArrayNonUniformIndexing"},
    {spv::CapabilitySampledImageArrayNonUniformIndexing, "shaderSampledImageArrayNonUniformIndexing"},
    {spv::CapabilityStorageBufferArrayNonUniformIndexing, "shaderStorageBufferArrayNonUniformIndexing"},
    {spv::CapabilityStorageImageArrayNonUniformIndexing, "shaderStorageImageArrayNonUniformIndexing"},
    {spv::CapabilityInputAttachmentArrayNonUniformIndexing, "shaderInputAttachmentArrayNonUniformIndexing"},
    {spv::CapabilityUniformTexelBufferArrayNonUniformIndexing,
     "shaderUniformTexelBufferArrayNonUniformIndexing"},
    {spv::CapabilityStorageTexelBufferArrayNonUniformIndexing,
     "shaderStorageTexelBufferArrayNonUniformIndexing"},
    {spv::CapabilityFloat16, "shaderFloat16"},
    {spv::CapabilityInt8, "shaderInt8"},
    {spv::CapabilityStorageBuffer8BitAccess, "storageBuffer8BitAccess"},
    {spv::CapabilityUniformAndStorageBuffer8BitAccess, "uniformAndStorageBuffer8BitAccess"},
    {spv::CapabilityStoragePushConstant8, "storagePushConstant8"},
    {spv::CapabilityVulkanMemoryModel, "vulkanMemoryModel"},
    {spv::CapabilityVulkanMemoryModelDeviceScope, "vulkanMemoryModelDeviceScope"},
    {spv::CapabilityDenormPreserve,
     "shaderDenormPreserveFloat16 shaderDenormPreserveFloat32 shaderDenormPreserveFloat64"},
    {spv::CapabilityDenormFlushToZero,
     "shaderDenormFlushToZeroFloat16 shaderDenormFlushToZeroFloat32 shaderDenormFlushToZeroFloat64"},
    {spv::CapabilitySignedZeroInfNanPreserve,
     "shaderSignedZeroInfNanPreserveFloat16 shaderSignedZeroInfNanPreserveFloat32 "
     "shaderSignedZeroInfNanPreserveFloat64"},
    {spv::CapabilityRoundingModeRTE,
     "shaderRoundingModeRTEFloat16 shaderRoundingModeRTEFloat32 shaderRoundingModeRTEFloat64"},
    {spv::CapabilityRoundingModeRTZ,
     "shaderRoundingModeRTZFloat16 shaderRoundingModeRTZFloat32 shaderRoundingModeRTZFloat64"},
    {spv::CapabilityComputeDerivativeGroupQuadsNV, "computeDerivativeGroupQuads"},
    {spv::CapabilityComputeDerivativeGroupLinearNV, "computeDerivativeGroupLinear"},
    {spv::CapabilityFragmentShaderSampleInterlockEXT, "fragmentShaderSampleInterlock"},
    {spv::CapabilityFragmentShaderPixelInterlockEXT, "fragmentShaderPixelInterlock"},
    {spv::CapabilityDemoteToHelperInvocationEXT, "shaderDemoteToHelperInvocation"},
    {spv::CapabilityWorkgroupMemoryExplicitLayoutKHR, "workgroupMemoryExplicitLayout"},
    {spv::CapabilityWorkgroupMemoryExplicitLayout8BitAccessKHR, "workgroupMemoryExplicitLayout8BitAccess"},
    {spv::CapabilityWorkgroupMemoryExplicitLayout16BitAccessKHR, "workgroupMemoryExplicitLayout16BitAccess"},
    {spv::CapabilityDotProductInputAllKHR, "shaderIntegerDotProduct"},
    {spv::CapabilityDotProductInput4x8BitKHR, "shaderIntegerDotProduct"},
    {spv::CapabilityDotProductInput4x8BitPackedKHR, "shaderIntegerDotProduct"},
    {spv::CapabilityDotProductKHR, "shaderIntegerDotProduct"},
    {spv::CapabilityFragmentBarycentricKHR, "fragmentShaderBarycentric"},
    // Newer than the oldest SPIR-V headers that Reticle builds with.
    {5087, "shaderQuadControl"},
    {5629, "shaderExpectAssume"},
    {6024, "shaderReplicatedComposites"},
    {6026, "shaderSubgroupRotate"},
    {6029, "shaderFloatControls2"},
};

constexpr std::pair<std::string_view, const char*> extensionEnablers[] = {
    {"SPV_KHR_variable_pointers", always},
    {"SPV_KHR_shader_draw_parameters", always},
    {"SPV_KHR_8bit_storage", always},
    {"SPV_KHR_16bit_storage", always},
    {"SPV_KHR_shader_clock", "VK_KHR_shader_clock"},
    {"SPV_KHR_float_controls", always},
    {"SPV_KHR_storage_buffer_storage_class", always},
    {"SPV_KHR_post_depth_coverage", "VK_EXT_post_depth_coverage"},
    {"SPV_EXT_shader_stencil_export", "VK_EXT_shader_stencil_export"},
    {"SPV_KHR_shader_ballot", "VK_EXT_shader_subgroup_ballot"},
    {"SPV_KHR_subgroup_vote", "VK_EXT_shader_subgroup_vote"},
    {"SPV_EXT_shader_viewport_index_layer", always},
    {"SPV_EXT_descriptor_indexing", always},
    {"SPV_KHR_vulkan_memory_model", always},
    {"SPV_NV_compute_shader_derivatives", "VK_NV_compute_shader_derivatives"},
    {"SPV_EXT_fragment_shader_interlock", "VK_EXT_fragment_shader_interlock"},
    {"SPV_EXT_demote_to_helper_invocation", "VK_EXT_shader_demote_to_helper_invocation VK_VERSION_1_3"},
    {"SPV_EXT_shader_image_int64", "VK_EXT_shader_image_atomic_int64"},
    {"SPV_KHR_terminate_invocation", "VK_KHR_shader_terminate_invocation VK_VERSION_1_3"},
    {"SPV_KHR_multiview", always},
    {"SPV_KHR_workgroup_memory_explicit_layout", "VK_KHR_workgroup_memory_explicit_layout"},
    {"SPV_EXT_shader_atomic_float_add", "VK_EXT_shader_atomic_float"},
    {"SPV_KHR_fragment_shader_barycentric", "VK_KHR_fragment_shader_barycentric"},
    {"SPV_KHR_subgroup_uniform_control_flow", "VK_KHR_shader_subgroup_uniform_control_flow VK_VERSION_1_3"},
    {"SPV_EXT_shader_atomic_float_min_max", "VK_EXT_shader_atomic_float2"},
    {"SPV_EXT_shader_atomic_float16_add", "VK_EXT_shader_atomic_float2"},
    {"SPV_KHR_integer_dot_product", "VK_KHR_shader_integer_dot_product VK_VERSION_1_3"},
    {"SPV_KHR_device_group", always},
    {"SPV_KHR_no_integer_wrap_decoration", always},
    {"SPV_KHR_compute_shader_derivatives", "VK_KHR_compute_shader_derivatives"},
    {"SPV_KHR_maximal_reconvergence", "shaderMaximalReconvergence"},
    {"SPV_KHR_quad_control", "shaderQuadControl"},
    {"SPV_KHR_subgroup_rotate", "shaderSubgroupRotate"},
    {"SPV_KHR_expect_assume", "shaderExpectAssume"},
    {"SPV_KHR_float_controls2", "shaderFloatControls2"},
    {"SPV_EXT_replicated_composites", "shaderReplicatedComposites"},
};

const char* enablersIn(const auto& table, const auto& wanted) {
    for (const auto& [key, enablers] : table)
        if (key == wanted)
            return enablers;
    return nullptr;
}

} // namespace

const char* enablersOfCapability(uint32_t capability) {
    return enablersIn(capabilityEnablers, capability);
}

const char* enablersOfExtension(const std::string& extension) {
    return enablersIn(extensionEnablers, extension);
}

} // namespace reticle
