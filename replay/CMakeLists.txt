reticle_library(replay frame interpreter)
target_link_libraries(reticle_replay PRIVATE TBB::tbb)
