reticle_library(frontend frame)

reticle_find_versioned(glslang)
target_link_libraries(reticle_frontend PRIVATE
    glslang::glslang glslang::SPIRV glslang::glslang-default-resource-limits)
target_link_libraries(reticle_frontend PRIVATE SPIRV-Tools-opt spirv_tools)

find_package(glm REQUIRED)
pkg_check_modules(RETICLE_PROJECT_FILES REQUIRED IMPORTED_TARGET tomlplusplus tinygltf tinyobjloader)
target_link_libraries(reticle_frontend PRIVATE glm::glm PkgConfig::RETICLE_PROJECT_FILES)

find_package(spirv_cross_core REQUIRED)
find_package(spirv_cross_glsl REQUIRED)
target_link_libraries(reticle_frontend PRIVATE spirv-cross-glsl spirv-cross-core nlohmann_json::nlohmann_json)

if(RETICLE_SANITIZE MATCHES undefined)
    # glslang is built without the type information that this check needs.
    target_compile_options(reticle_frontend PRIVATE -fno-sanitize=vptr)
endif()
