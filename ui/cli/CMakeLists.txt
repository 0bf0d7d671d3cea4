find_package(CLI11 REQUIRED)
pkg_check_modules(LIBEDIT REQUIRED IMPORTED_TARGET libedit)

reticle_library(cli debugger capture_client)
if(RETICLE_WINDOW)
    target_link_libraries(reticle_cli PUBLIC reticle_window)
else()
    target_sources(reticle_cli PRIVATE ../no_window.cpp)
endif()
target_link_libraries(reticle_cli PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json PkgConfig::LIBEDIT)
target_compile_definitions(reticle_cli PRIVATE RETICLE_VERSION="${PROJECT_VERSION}")
# Nothing here is on a hot path, and CLI11 takes minutes to optimize fully.
target_compile_options(reticle_cli PRIVATE -Og)

add_executable(reticle main.cpp)
target_link_libraries(reticle PRIVATE reticle_cli)
add_dependencies(reticle VkLayer_reticle)
