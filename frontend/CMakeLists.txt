reticle_library(frontend frame)
