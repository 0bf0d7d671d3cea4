#include "replay/gpu/worker/prepare/features.h"

#include "frame/encoding/feature_names.h"

namespace reticle {
namespace {

struct FeatureStructure {
    uint32_t type = 0;
    std::string_view providers; // Versions or extensions, of which any one will do.
    std::string_view members;
};

constexpr FeatureStructure featureStructures[] = {
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, "VK_VERSION_1_0", vulkan10FeatureNames},
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, "VK_VERSION_1_2", vulkan11FeatureNames},
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, "VK_VERSION_1_2", vulkan12FeatureNames},
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES, "VK_VERSION_1_3", vulkan13FeatureNames},
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ROBUSTNESS_2_FEATURES_EXT, "VK_EXT_robustness2",
     "robustBufferAccess2 robustImageAccess2 nullDescriptor"},
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_INDEX_TYPE_UINT8_FEATURES_EXT, "VK_EXT_index_type_uint8",
     "indexTypeUint8"},
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PRIMITIVE_TOPOLOGY_LIST_RESTART_FEATURES_EXT,
     "VK_EXT_primitive_topology_list_restart",
     "primitiveTopologyListRestart primitiveTopologyPatchListRestart"},
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_WORKGROUP_MEMORY_EXPLICIT_LAYOUT_FEATURES_KHR,
     "VK_KHR_workgroup_memory_explicit_layout",
     "workgroupMemoryExplicitLayout workgroupMemoryExplicitLayoutScalarBlockLayout "
     "workgroupMemoryExplicitLayout8BitAccess workgroupMemoryExplicitLayout16BitAccess"},
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_SUBGROUP_UNIFORM_CONTROL_FLOW_FEATURES_KHR,
     "VK_KHR_shader_subgroup_uniform_control_flow", "shaderSubgroupUniformControlFlow"},
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_ATOMIC_FLOAT_FEATURES_EXT, "VK_EXT_shader_atomic_float",
     "shaderBufferFloat32Atomics shaderBufferFloat32AtomicAdd shaderBufferFloat64Atomics "
     "shaderBufferFloat64AtomicAdd shaderSharedFloat32Atomics shaderSharedFloat32AtomicAdd "
     "shaderSharedFloat64Atomics shaderSharedFloat64AtomicAdd shaderImageFloat32Atomics "
     "shaderImageFloat32AtomicAdd sparseImageFloat32Atomics sparseImageFloat32AtomicAdd"},
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_ATOMIC_FLOAT_2_FEATURES_EXT, "VK_EXT_shader_atomic_float2",
     "shaderBufferFloat16Atomics shaderBufferFloat16AtomicAdd shaderBufferFloat16AtomicMinMax "
     "shaderBufferFloat32AtomicMinMax shaderBufferFloat64AtomicMinMax shaderSharedFloat16Atomics "
     "shaderSharedFloat16AtomicAdd shaderSharedFloat16AtomicMinMax shaderSharedFloat32AtomicMinMax "
     "shaderSharedFloat64AtomicMinMax shaderImageFloat32AtomicMinMax sparseImageFloat32AtomicMinMax"},
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_IMAGE_ATOMIC_INT64_FEATURES_EXT,
     "VK_EXT_shader_image_atomic_int64", "shaderImageInt64Atomics sparseImageInt64Atomics"},
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_CLOCK_FEATURES_KHR, "VK_KHR_shader_clock",
     "shaderSubgroupClock shaderDeviceClock"},
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FRAGMENT_SHADER_INTERLOCK_FEATURES_EXT,
     "VK_EXT_fragment_shader_interlock",
     "fragmentShaderSampleInterlock fragmentShaderPixelInterlock fragmentShaderShadingRateInterlock"},
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FRAGMENT_SHADER_BARYCENTRIC_FEATURES_KHR,
     "VK_KHR_fragment_shader_barycentric", "fragmentShaderBarycentric"},
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_COMPUTE_SHADER_DERIVATIVES_FEATURES_NV,
     "VK_KHR_compute_shader_derivatives VK_NV_compute_shader_derivatives",
     "computeDerivativeGroupQuads computeDerivativeGroupLinear"},
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_4444_FORMATS_FEATURES_EXT, "VK_EXT_4444_formats",
     "formatA4R4G4B4 formatA4B4G4R4"},
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_IMAGE_2D_VIEW_OF_3D_FEATURES_EXT, "VK_EXT_image_2d_view_of_3d",
     "image2DViewOf3D sampler2DViewOf3D"},
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VERTEX_ATTRIBUTE_DIVISOR_FEATURES_EXT,
     "VK_EXT_vertex_attribute_divisor VK_KHR_vertex_attribute_divisor",
     "vertexAttributeInstanceRateDivisor vertexAttributeInstanceRateZeroDivisor"},
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DEPTH_CLIP_ENABLE_FEATURES_EXT, "VK_EXT_depth_clip_enable",
     "depthClipEnable"},
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DEPTH_CLIP_CONTROL_FEATURES_EXT, "VK_EXT_depth_clip_control",
     "depthClipControl"},
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROVOKING_VERTEX_FEATURES_EXT, "VK_EXT_provoking_vertex",
     "provokingVertexLast"},
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PERFORMANCE_QUERY_FEATURES_KHR, "VK_KHR_performance_query",
     "performanceCounterQueryPools performanceCounterMultipleQueryPools"},
    {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR,
     "VK_KHR_pipeline_executable_properties", "pipelineExecutableInfo"},
    // Newer than the oldest Vulkan headers that Reticle builds with.
    {1000235000, "VK_KHR_shader_quad_control", "shaderQuadControl"},
    {1000416000, "VK_KHR_shader_subgroup_rotate", "shaderSubgroupRotate shaderSubgroupRotateClustered"},
    {1000434000, "VK_KHR_shader_maximal_reconvergence", "shaderMaximalReconvergence"},
    {1000528000, "VK_KHR_shader_float_controls2", "shaderFloatControls2"},
    {1000544000, "VK_KHR_shader_expect_assume", "shaderExpectAssume"},
    {1000564000, "VK_EXT_shader_replicated_composites", "shaderReplicatedComposites"},
};

constexpr std::string_view extensionsWithoutFeatures =
    "VK_EXT_depth_range_unrestricted VK_EXT_post_depth_coverage VK_EXT_shader_stencil_export "
    "VK_EXT_shader_subgroup_ballot VK_EXT_shader_subgroup_vote VK_EXT_shader_viewport_index_layer "
    "VK_KHR_portability_subset";

// They change how the driver allocates memory, and no frame can use them.
bool isUnwanted(const std::string& feature) {
    return feature == "protectedMemory" || feature == "bufferDeviceAddressCaptureReplay" ||
           feature == "bufferDeviceAddressMultiDevice";
}

} // namespace

FeatureChain::FeatureChain(const Abilities& abilities) {
    const auto offer = [&](const std::string& provider) {
        if (abilities.has(provider) && !provider.starts_with("VK_VERSION"))
            extensions_.push_back(provider);
        return abilities.has(provider);
    };
    for (const FeatureStructure& structure : featureStructures) {
        bool isProvided = false;
        for (const std::string& provider : wordsOf(structure.providers))
            isProvided = offer(provider) || isProvided;
        if (isProvided)
            links_.push_back({.type = structure.type, .members = structure.members});
    }
    for (size_t i = 1; i < links_.size(); ++i)
        links_[i - 1].next = &links_[i];
    for (const std::string& extension : wordsOf(extensionsWithoutFeatures))
        offer(extension);
}

void FeatureChain::choose(Abilities& abilities) {
    for (Link& link : links_) {
        const std::vector<std::string> names = wordsOf(link.members);
        for (size_t i = 0; i < names.size(); ++i) {
            if (isUnwanted(names[i]))
                link.values.at(i) = VK_FALSE;
            if (link.values.at(i) != VK_FALSE)
                abilities.names.insert(names[i]);
        }
    }
}

} // namespace reticle
