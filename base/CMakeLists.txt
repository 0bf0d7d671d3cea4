find_package(tinyexr REQUIRED)
pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

reticle_library(base)
target_link_libraries(reticle_base PUBLIC fmt::fmt Threads::Threads PkgConfig::STB tinyexr::tinyexr)
target_link_libraries(reticle_base PRIVATE PkgConfig::zstd)
