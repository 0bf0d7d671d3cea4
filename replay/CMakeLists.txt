reticle_library(replay frame interpreter)
