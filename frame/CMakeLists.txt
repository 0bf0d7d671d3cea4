reticle_library(frame base)
