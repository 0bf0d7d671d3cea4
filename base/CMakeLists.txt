reticle_library(base)
target_link_libraries(reticle_base PUBLIC fmt::fmt Threads::Threads)
