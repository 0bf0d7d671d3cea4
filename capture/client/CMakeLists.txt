reticle_library(capture_client base)
reticle_sources(protocol ${PROJECT_SOURCE_DIR}/capture/protocol)
target_sources(reticle_capture_client PRIVATE ${protocol})

if(RETICLE_CONDA_PREFIX)
    target_compile_definitions(reticle_capture_client PRIVATE
        RETICLE_EXTRA_DRIVERS="${RETICLE_CONDA_PREFIX}/share/vulkan/icd.d")
endif()
