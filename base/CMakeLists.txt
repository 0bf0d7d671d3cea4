find_package(tinyexr REQUIRED)
pkg_check_modules(RETICLE_STB REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(zstd REQUIRED libzstd)

reticle_library(base)
target_link_libraries(reticle_base PUBLIC fmt::fmt Threads::Threads PkgConfig::RETICLE_STB tinyexr::tinyexr)
# By name and not by path, since a conda environment has a newer zstd that may be loaded in its place.
target_link_libraries(reticle_base PRIVATE ${zstd_LDFLAGS})
target_include_directories(reticle_base PRIVATE ${zstd_INCLUDE_DIRS})
