reticle_library(relay base)
target_compile_options(reticle_relay PRIVATE -Og)
