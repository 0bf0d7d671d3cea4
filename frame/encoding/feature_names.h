// The members of Vulkan's core feature structures, in order and parted by spaces.
#pragma once

#include <string_view>

namespace reticle {

constexpr std::string_view vulkan10FeatureNames =
    "robustBufferAccess fullDrawIndexUint32 imageCubeArray independentBlend geometryShader "
    "tessellationShader sampleRateShading dualSrcBlend logicOp multiDrawIndirect "
    "drawIndirectFirstInstance depthClamp depthBiasClamp fillModeNonSolid depthBounds wideLines "
    "largePoints alphaToOne multiViewport samplerAnisotropy textureCompressionETC2 "
    "textureCompressionASTC_LDR textureCompressionBC occlusionQueryPrecise pipelineStatisticsQuery "
    "vertexPipelineStoresAndAtomics fragmentStoresAndAtomics shaderTessellationAndGeometryPointSize "
    "shaderImageGatherExtended shaderStorageImageExtendedFormats shaderStorageImageMultisample "
    "shaderStorageImageReadWithoutFormat shaderStorageImageWriteWithoutFormat "
    "shaderUniformBufferArrayDynamicIndexing shaderSampledImageArrayDynamicIndexing "
    "shaderStorageBufferArrayDynamicIndexing shaderStorageImageArrayDynamicIndexing shaderClipDistance "
    "shaderCullDistance shaderFloat64 shaderInt64 shaderInt16 shaderResourceResidency "
    "shaderResourceMinLod sparseBinding sparseResidencyBuffer sparseResidencyImage2D "
    "sparseResidencyImage3D sparseResidency2Samples sparseResidency4Samples sparseResidency8Samples "
    "sparseResidency16Samples sparseResidencyAliased variableMultisampleRate inheritedQueries";

constexpr std::string_view vulkan11FeatureNames =
    "storageBuffer16BitAccess uniformAndStorageBuffer16BitAccess storagePushConstant16 "
    "storageInputOutput16 multiview multiviewGeometryShader multiviewTessellationShader "
    "variablePointersStorageBuffer variablePointers protectedMemory samplerYcbcrConversion "
    "shaderDrawParameters";

constexpr std::string_view vulkan12FeatureNames =
    "samplerMirrorClampToEdge drawIndirectCount storageBuffer8BitAccess uniformAndStorageBuffer8BitAccess "
    "storagePushConstant8 shaderBufferInt64Atomics shaderSharedInt64Atomics shaderFloat16 shaderInt8 "
    "descriptorIndexing shaderInputAttachmentArrayDynamicIndexing "
    "shaderUniformTexelBufferArrayDynamicIndexing shaderStorageTexelBufferArrayDynamicIndexing "
    "shaderUniformBufferArrayNonUniformIndexing shaderSampledImageArrayNonUniformIndexing "
    "shaderStorageBufferArrayNonUniformIndexing shaderStorageImageArrayNonUniformIndexing "
    "shaderInputAttachmentArrayNonUniformIndexing shaderUniformTexelBufferArrayNonUniformIndexing "
    "shaderStorageTexelBufferArrayNonUniformIndexing descriptorBindingUniformBufferUpdateAfterBind "
    "descriptorBindingSampledImageUpdateAfterBind descriptorBindingStorageImageUpdateAfterBind "
    "descriptorBindingStorageBufferUpdateAfterBind descriptorBindingUniformTexelBufferUpdateAfterBind "
    "descriptorBindingStorageTexelBufferUpdateAfterBind descriptorBindingUpdateUnusedWhilePending "
    "descriptorBindingPartiallyBound descriptorBindingVariableDescriptorCount runtimeDescriptorArray "
    "samplerFilterMinmax scalarBlockLayout imagelessFramebuffer uniformBufferStandardLayout "
    "shaderSubgroupExtendedTypes separateDepthStencilLayouts hostQueryReset timelineSemaphore "
    "bufferDeviceAddress bufferDeviceAddressCaptureReplay bufferDeviceAddressMultiDevice "
    "vulkanMemoryModel vulkanMemoryModelDeviceScope vulkanMemoryModelAvailabilityVisibilityChains "
    "shaderOutputViewportIndex shaderOutputLayer subgroupBroadcastDynamicId";

constexpr std::string_view vulkan13FeatureNames =
    "robustImageAccess inlineUniformBlock descriptorBindingInlineUniformBlockUpdateAfterBind "
    "pipelineCreationCacheControl privateData shaderDemoteToHelperInvocation shaderTerminateInvocation "
    "subgroupSizeControl computeFullSubgroups synchronization2 textureCompressionASTC_HDR "
    "shaderZeroInitializeWorkgroupMemory dynamicRendering shaderIntegerDotProduct maintenance4";

} // namespace reticle
