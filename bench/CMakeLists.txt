find_package(benchmark REQUIRED)

reticle_sources(targets ${CMAKE_CURRENT_SOURCE_DIR}/targets)
add_executable(targets_bench targets/main.cpp ${targets})
target_link_libraries(targets_bench PRIVATE reticle_debugger)
add_executable(renderdoc_subject renderdoc/main.cpp)
target_link_libraries(renderdoc_subject PRIVATE vulkan_program)
add_dependencies(targets_bench reticle renderdoc_subject)

add_executable(session_bench sessions/main.cpp)
target_link_libraries(session_bench PRIVATE reticle_base benchmark::benchmark)
add_dependencies(session_bench reticle)

add_executable(layer_bench layer/main.cpp)
target_link_libraries(layer_bench PRIVATE vulkan_program)

add_subdirectory(cost_model)
