pkg_check_modules(zstd REQUIRED libzstd)
pkg_check_modules(RETICLE_XXHASH REQUIRED IMPORTED_TARGET libxxhash)

reticle_library(frame base)
target_link_libraries(reticle_frame PRIVATE nlohmann_json::nlohmann_json PkgConfig::RETICLE_XXHASH)
# By name and not by path, since a conda environment has a newer zstd that may be loaded in its place.
target_link_libraries(reticle_frame PRIVATE ${zstd_LDFLAGS})
target_include_directories(reticle_frame PRIVATE ${zstd_INCLUDE_DIRS})
