#include "capture/layer/loader/extensions.h"

#include "capture/layer/loader/instance.h"

#include <algorithm>
#include <cstdlib>

namespace reticle::layer {
namespace {

// Names lack their "VK_". Those of Vulkan 1.1 to 1.4 come first, by version.
constexpr std::string_view recordedExtensions =
    "KHR_16bit_storage KHR_bind_memory2 KHR_dedicated_allocation KHR_descriptor_update_template "
    "KHR_device_group KHR_external_fence KHR_external_memory KHR_external_semaphore "
    "KHR_get_memory_requirements2 KHR_maintenance1 KHR_maintenance2 KHR_maintenance3 KHR_multiview "
    "KHR_relaxed_block_layout KHR_sampler_ycbcr_conversion KHR_shader_draw_parameters "
    "KHR_storage_buffer_storage_class KHR_variable_pointers "

    "KHR_8bit_storage KHR_buffer_device_address KHR_create_renderpass2 KHR_depth_stencil_resolve "
    "KHR_draw_indirect_count AMD_draw_indirect_count KHR_driver_properties KHR_image_format_list "
    "KHR_imageless_framebuffer KHR_sampler_mirror_clamp_to_edge KHR_separate_depth_stencil_layouts "
    "KHR_shader_atomic_int64 KHR_shader_float16_int8 KHR_shader_float_controls "
    "KHR_shader_subgroup_extended_types KHR_spirv_1_4 KHR_timeline_semaphore "
    "KHR_uniform_buffer_standard_layout KHR_vulkan_memory_model EXT_buffer_device_address "
    "EXT_descriptor_indexing EXT_host_query_reset EXT_sampler_filter_minmax EXT_scalar_block_layout "
    "EXT_separate_stencil_usage EXT_shader_viewport_index_layer "

    "KHR_copy_commands2 KHR_dynamic_rendering KHR_format_feature_flags2 KHR_maintenance4 "
    "KHR_shader_integer_dot_product KHR_shader_non_semantic_info KHR_shader_terminate_invocation "
    "KHR_synchronization2 KHR_zero_initialize_workgroup_memory EXT_4444_formats EXT_extended_dynamic_state "
    "EXT_extended_dynamic_state2 EXT_image_robustness EXT_inline_uniform_block "
    "EXT_pipeline_creation_cache_control EXT_pipeline_creation_feedback EXT_private_data "
    "EXT_shader_demote_to_helper_invocation EXT_subgroup_size_control EXT_texel_buffer_alignment "
    "EXT_texture_compression_astc_hdr EXT_tooling_info EXT_ycbcr_2plane_444_formats "

    "KHR_dynamic_rendering_local_read KHR_global_priority KHR_index_type_uint8 KHR_line_rasterization "
    "KHR_load_store_op_none KHR_maintenance5 KHR_maintenance6 KHR_map_memory2 KHR_push_descriptor "
    "KHR_shader_expect_assume KHR_shader_float_controls2 KHR_shader_subgroup_rotate "
    "KHR_vertex_attribute_divisor EXT_global_priority EXT_global_priority_query EXT_host_image_copy "
    "EXT_index_type_uint8 EXT_line_rasterization EXT_load_store_op_none EXT_pipeline_protected_access "
    "EXT_pipeline_robustness EXT_vertex_attribute_divisor "

    "KHR_pipeline_library KHR_robustness2 EXT_attachment_feedback_loop_dynamic_state "
    "EXT_attachment_feedback_loop_layout EXT_color_write_enable EXT_debug_marker EXT_depth_clip_control "
    "EXT_depth_clip_enable EXT_depth_range_unrestricted EXT_dynamic_rendering_unused_attachments "
    "EXT_extended_dynamic_state3 EXT_external_memory_host EXT_graphics_pipeline_library "
    "EXT_image_2d_view_of_3d EXT_multi_draw EXT_nested_command_buffer EXT_primitive_topology_list_restart "
    "EXT_provoking_vertex EXT_robustness2 EXT_vertex_input_dynamic_state";

// They only add to SPIR-V, which is recorded as it is.
constexpr std::string_view shaderExtensions =
    "KHR_compute_shader_derivatives KHR_fragment_shader_barycentric KHR_shader_clock "
    "KHR_shader_maximal_reconvergence KHR_shader_quad_control KHR_shader_relaxed_extended_instruction "
    "KHR_shader_subgroup_uniform_control_flow KHR_workgroup_memory_explicit_layout "
    "EXT_fragment_shader_interlock EXT_post_depth_coverage EXT_shader_atomic_float EXT_shader_atomic_float2 "
    "EXT_shader_image_atomic_int64 EXT_shader_replicated_composites EXT_shader_stencil_export "
    "EXT_shader_subgroup_ballot EXT_shader_subgroup_vote NV_compute_shader_derivatives "
    "GOOGLE_decorate_string GOOGLE_hlsl_functionality1 GOOGLE_user_type";

// They present, inform or manage, and change nothing that a frame computes.
constexpr std::string_view harmlessExtensions =
    "KHR_swapchain KHR_swapchain_maintenance1 KHR_swapchain_mutable_format KHR_incremental_present "
    "KHR_present_id KHR_present_id2 KHR_present_mode_fifo_latest_ready KHR_present_wait KHR_present_wait2 "
    "KHR_calibrated_timestamps KHR_deferred_host_operations KHR_external_fence_fd KHR_external_semaphore_fd "
    "KHR_maintenance7 KHR_pipeline_executable_properties KHR_portability_subset KHR_unified_image_layouts "
    "EXT_calibrated_timestamps EXT_device_fault EXT_device_memory_report EXT_display_control "
    "EXT_hdr_metadata EXT_memory_budget EXT_memory_priority EXT_pageable_device_local_memory "
    "EXT_pci_bus_info EXT_physical_device_drm EXT_present_mode_fifo_latest_ready "
    "EXT_primitives_generated_query EXT_swapchain_maintenance1 EXT_validation_cache "
    "AMD_shader_core_properties AMD_shader_core_properties2 GOOGLE_display_timing NV_shader_sm_builtins";

// Programs need these to run at all (OpenGL over Vulkan, sharing with other APIs). A capture that uses one
// says so.
constexpr std::string_view noticedExtensions =
    "KHR_external_memory_fd EXT_border_color_swizzle EXT_conditional_rendering EXT_custom_border_color "
    "EXT_external_memory_dma_buf EXT_image_drm_format_modifier EXT_non_seamless_cube_map "
    "EXT_queue_family_foreign EXT_transform_feedback";

// Programs that find a feature often use it without looking for its extension.
struct HiddenFeatures {
    std::string_view extension;
    uint32_t structureType;
    uint32_t count;
};

constexpr HiddenFeatures hiddenFeatures[] = {
    {"VK_KHR_acceleration_structure", 1000150013, 5},
    {"VK_KHR_cooperative_matrix", 1000506000, 2},
    {"VK_KHR_copy_memory_indirect", 1000549000, 2},
    {"VK_KHR_fragment_shading_rate", 1000226003, 3},
    {"VK_KHR_internally_synchronized_queues", 1000504000, 1},
    {"VK_KHR_maintenance8", 1000574000, 1},
    {"VK_KHR_maintenance9", 1000584000, 1},
    {"VK_KHR_maintenance10", 1000630000, 1},
    {"VK_KHR_performance_query", 1000116000, 2},
    {"VK_KHR_pipeline_binary", 1000483000, 1},
    {"VK_KHR_ray_query", 1000348013, 1},
    {"VK_KHR_ray_tracing_maintenance1", 1000386000, 2},
    {"VK_KHR_ray_tracing_pipeline", 1000347000, 5},
    {"VK_KHR_ray_tracing_position_fetch", 1000481000, 1},
    {"VK_KHR_shader_bfloat16", 1000141000, 3},
    {"VK_KHR_shader_fma", 1000579000, 3},
    {"VK_KHR_shader_untyped_pointers", 1000387000, 1},
    {"VK_KHR_video_maintenance1", 1000515000, 1},
    {"VK_EXT_blend_operation_advanced", 1000148000, 1},
    {"VK_EXT_depth_bias_control", 1000283000, 4},
    {"VK_EXT_depth_clamp_control", 1000582000, 1},
    {"VK_EXT_depth_clamp_zero_one", 1000421000, 1},
    {"VK_EXT_descriptor_buffer", 1000316002, 4},
    {"VK_EXT_descriptor_heap", 1000135009, 2},
    {"VK_EXT_device_generated_commands", 1000572000, 2},
    {"VK_EXT_fragment_density_map", 1000218000, 3},
    {"VK_EXT_image_sliced_view_of_3d", 1000418000, 1},
    {"VK_EXT_image_view_min_lod", 1000391000, 1},
    {"VK_EXT_legacy_vertex_attributes", 1000495000, 1},
    {"VK_EXT_map_memory_placed", 1000272000, 3},
    {"VK_EXT_mesh_shader", 1000328000, 5},
    {"VK_EXT_multisampled_render_to_single_sampled", 1000376000, 1},
    {"VK_EXT_mutable_descriptor_type", 1000351000, 1},
    {"VK_EXT_opacity_micromap", 1000396005, 3},
    {"VK_EXT_rasterization_order_attachment_access", 1000342000, 3},
    {"VK_EXT_shader_float8", 1000567000, 2},
    {"VK_EXT_shader_module_identifier", 1000462000, 1},
    {"VK_EXT_shader_object", 1000482000, 1},
    {"VK_EXT_zero_initialize_device_memory", 1000620000, 1},
};

bool isListed(std::string_view list, std::string_view name) {
    for (size_t start = 0; start < list.size();) {
        const size_t end = std::min(list.find_first_of(" ,", start), list.size());
        if (list.substr(start, end - start) == name)
            return true;
        start = end + 1;
    }
    return false;
}

bool isShown(std::string_view name) {
    const char* const asked = std::getenv("RETICLE_SHOW_EXTENSIONS");
    return isKnownExtension(name) || (asked != nullptr && (isListed(asked, "all") || isListed(asked, name)));
}

std::vector<VkExtensionProperties> allExtensionsOf(VkPhysicalDevice physical) {
    const auto enumerate = RETICLE_NEXT(*allInstances.find(physical), vkEnumerateDeviceExtensionProperties);
    uint32_t count = 0;
    enumerate(physical, nullptr, &count, nullptr);
    std::vector<VkExtensionProperties> extensions(count);
    if (enumerate(physical, nullptr, &count, extensions.data()) < VK_SUCCESS)
        count = 0;
    extensions.resize(count);
    return extensions;
}

} // namespace

bool isKnownExtension(std::string_view name) {
    name.remove_prefix(name.starts_with("VK_") ? 3 : 0);
    return isListed(recordedExtensions, name) || isListed(shaderExtensions, name) ||
           isListed(harmlessExtensions, name) || isListed(noticedExtensions, name);
}

std::vector<std::string> hiddenExtensionsOf(VkPhysicalDevice physical) {
    std::vector<std::string> names;
    for (const VkExtensionProperties& extension : allExtensionsOf(physical))
        if (!isShown(extension.extensionName))
            names.emplace_back(extension.extensionName);
    return names;
}

VkResult enumerateShownExtensions(VkPhysicalDevice physical, const char* layer, uint32_t* count,
                                  VkExtensionProperties* properties) try {
    if (layer != nullptr && *layer != 0)
        return RETICLE_NEXT(*allInstances.find(physical),
                            vkEnumerateDeviceExtensionProperties)(physical, layer, count, properties);
    std::vector<VkExtensionProperties> shown = allExtensionsOf(physical);
    std::erase_if(shown, [](const VkExtensionProperties& each) { return !isShown(each.extensionName); });
    const auto total = static_cast<uint32_t>(shown.size());
    *count = properties != nullptr ? std::min(*count, total) : total;
    if (properties != nullptr)
        std::copy_n(shown.begin(), *count, properties);
    return *count < total ? VK_INCOMPLETE : VK_SUCCESS;
} catch (const std::bad_alloc&) {
    return VK_ERROR_OUT_OF_HOST_MEMORY;
}

void hideFeatures(VkPhysicalDeviceFeatures2& features) {
    for (auto* link = static_cast<VkBaseOutStructure*>(features.pNext); link != nullptr; link = link->pNext)
        for (const HiddenFeatures& hidden : hiddenFeatures)
            if (static_cast<uint32_t>(link->sType) == hidden.structureType && !isShown(hidden.extension))
                std::fill_n(reinterpret_cast<VkBool32*>(link + 1), hidden.count, VK_FALSE);
}

} // namespace reticle::layer
