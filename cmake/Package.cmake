# The Debian package, which `cpack` makes from what Install.cmake installs.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Reticle authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "debugger for shaders and Vulkan frames")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
"Reticle steps through the shader behind a pixel, a vertex or a compute
thread, forward and back, in a window, a terminal or an editor. It opens
GLSL, HLSL, SPIR-V and Shadertoy shaders, and frames that it captures from
Vulkan programs. It needs no GPU.

This package also has the capture layer, samples, and the engine as a C++
library.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded at run time, where dpkg-shlibdeps does not see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libvulkan1 (>= 1.3.207), libxcb1, mesa-vulkan-drivers | vulkan-icd")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-inter, fonts-jetbrains-mono, vulkan-tools")
# What a program that links the engine is built with.
set(suggested glslang-dev libfmt-dev libglm-dev libsleef-dev libspirv-cross-c-shared-dev libstb-dev libtbb-dev
    libtinyexr-dev libtinygltf-dev libtinyobjloader-dev libtomlplusplus-dev libvulkan-dev libxxhash-dev
    libzstd-dev nlohmann-json3-dev pkg-config spirv-headers spirv-tools)
list(JOIN suggested ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)

set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/packaging/debian/follow-policy.cmake)
set(CPACK_RETICLE_CONDA_PREFIX ${RETICLE_CONDA_PREFIX})
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
