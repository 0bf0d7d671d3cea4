# The only program that loads Vulkan, which it does at run time.
reticle_sources(own ${CMAKE_CURRENT_SOURCE_DIR})
reticle_sources(channel ${PROJECT_SOURCE_DIR}/replay/gpu/channel)
add_executable(reticle-gpu-worker main.cpp ${own} ${channel})
target_link_libraries(reticle-gpu-worker PRIVATE reticle_frame SPIRV-Tools-opt spirv_tools ${CMAKE_DL_LIBS})

# It only hands work to the driver, and optimizing Vulkan-Hpp takes long.
target_compile_options(reticle-gpu-worker PRIVATE -O1)

if(RETICLE_CONDA_PREFIX)
    set_property(SOURCE main.cpp PROPERTY COMPILE_DEFINITIONS
        RETICLE_EXTRA_DRIVERS="${RETICLE_CONDA_PREFIX}/share/vulkan/icd.d")
endif()
