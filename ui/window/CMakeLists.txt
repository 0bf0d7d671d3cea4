reticle_library(window debugger)
