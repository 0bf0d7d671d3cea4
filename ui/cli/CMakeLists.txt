reticle_library(cli debugger window)
