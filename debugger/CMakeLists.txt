reticle_library(debugger frontend replay)
