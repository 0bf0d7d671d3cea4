reticle_library(interpreter base)
