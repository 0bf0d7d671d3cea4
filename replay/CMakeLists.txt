reticle_library(replay frame interpreter)
target_link_libraries(reticle_replay PRIVATE TBB::tbb)

add_subdirectory(gpu/worker)
add_dependencies(reticle_replay reticle-gpu-worker)
