find_package(benchmark REQUIRED)

add_executable(frame_bench main.cpp)
target_link_libraries(frame_bench PRIVATE reticle_frontend reticle_replay benchmark::benchmark)
