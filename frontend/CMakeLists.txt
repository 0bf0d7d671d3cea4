reticle_library(frontend frame)

reticle_find_versioned(glslang)
target_link_libraries(reticle_frontend PRIVATE
    glslang::glslang glslang::SPIRV glslang::glslang-default-resource-limits)
target_link_libraries(reticle_frontend PRIVATE SPIRV-Tools-opt spirv_tools)
