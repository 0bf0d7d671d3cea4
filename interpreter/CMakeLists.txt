reticle_library(interpreter base)

pkg_check_modules(RETICLE_SLEEF REQUIRED IMPORTED_TARGET sleef)
target_link_libraries(reticle_interpreter PRIVATE PkgConfig::RETICLE_SLEEF spirv_tools)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    find_path(XBYAK_INCLUDE_DIR xbyak/xbyak.h REQUIRED)
    target_include_directories(reticle_interpreter SYSTEM PRIVATE ${XBYAK_INCLUDE_DIR})
endif()

# The kernels are plain loops, which the compiler may vectorize only if they need not set errno or trap.
target_compile_options(reticle_interpreter PRIVATE -fno-math-errno -fno-trapping-math -fopenmp-simd)
target_compile_definitions(reticle_interpreter PRIVATE SPV_ENABLE_UTILITY_CODE)
