find_package(benchmark REQUIRED)

add_executable(frame_bench main.cpp)
target_link_libraries(frame_bench PRIVATE reticle_frontend reticle_replay benchmark::benchmark)

add_executable(session_bench sessions/main.cpp)
target_link_libraries(session_bench PRIVATE reticle_base benchmark::benchmark)
add_dependencies(session_bench reticle)

add_executable(layer_bench layer/main.cpp)
target_link_libraries(layer_bench PRIVATE vulkan_program)

add_subdirectory(cost_model)
