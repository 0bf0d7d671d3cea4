add_subdirectory(client)

# A sanitizer's runtime cannot be loaded into a program that was built without it.
reticle_without_sanitizers()

# The layer is loaded into other people's processes, which may have their own C++ runtime, fmt or zstd. So it
# has its own copy of each, and of the parts of Reticle that it uses, and exports none of them.
pkg_check_modules(zstd REQUIRED libzstd)
find_library(LAYER_ZSTD NAMES libzstd.a zstd HINTS ${zstd_LIBRARY_DIRS} REQUIRED)
find_library(LAYER_XXHASH NAMES libxxhash.a xxhash REQUIRED)

reticle_sources(base ${PROJECT_SOURCE_DIR}/base)
list(FILTER base EXCLUDE REGEX "base[_/](image_file|saving)")
reticle_sources(frame ${PROJECT_SOURCE_DIR}/frame)
reticle_sources(own ${CMAKE_CURRENT_SOURCE_DIR}/layer)

add_library(VkLayer_reticle SHARED ${own} ${frame} ${base})
target_include_directories(VkLayer_reticle PRIVATE ${PROJECT_SOURCE_DIR} ${zstd_INCLUDE_DIRS})
target_link_libraries(VkLayer_reticle PRIVATE fmt::fmt-header-only nlohmann_json::nlohmann_json
    ${LAYER_ZSTD} ${LAYER_XXHASH} Threads::Threads ${CMAKE_DL_LIBS})
# It is never unloaded, since its threads and its state outlive any one instance.
target_link_options(VkLayer_reticle PRIVATE -static-libstdc++ -static-libgcc
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/layer/exports.map
    LINKER:--exclude-libs,ALL LINKER:--gc-sections LINKER:--as-needed LINKER:-z,defs LINKER:-z,nodelete)
target_compile_options(VkLayer_reticle PRIVATE -ffunction-sections -fdata-sections)
set_target_properties(VkLayer_reticle PROPERTIES
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON
    SKIP_BUILD_RPATH ON
    LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/layer/exports.map
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/layer)

# The loader reads every JSON file of a folder, so the layer has a folder to itself.
configure_file(layer/VkLayer_reticle.json ${PROJECT_BINARY_DIR}/layer/VkLayer_reticle.json COPYONLY)

reticle_sources(protocol ${CMAKE_CURRENT_SOURCE_DIR}/protocol)
target_sources(VkLayer_reticle PRIVATE ${protocol})
# Only its declarations: the capture key loads libxcb at run time.
find_path(XCB_INCLUDE_DIR xcb/xcbext.h REQUIRED)
target_include_directories(VkLayer_reticle SYSTEM PRIVATE ${XCB_INCLUDE_DIR})
