# A C project, which must be able to do without C++ and the engine's libraries.
cmake_minimum_required(VERSION 3.25)
project(ask-for-layer LANGUAGES C)

set(CMAKE_DISABLE_FIND_PACKAGE_fmt ON)
find_package(reticle 0.1 REQUIRED COMPONENTS capture)

add_executable(ask-for-layer main.c)
target_link_libraries(ask-for-layer PRIVATE reticle::capture)
