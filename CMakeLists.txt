cmake_minimum_required(VERSION 3.25)
project(reticle VERSION 0.1.0 LANGUAGES C CXX)

option(RETICLE_TESTS "Build the tests and benchmarks" ON)
option(RETICLE_WINDOW "Build the window" ON)
option(RETICLE_UNITY "Compile each folder as one translation unit" ON)
option(RETICLE_FUZZ "Build the fuzzer, which needs Clang" OFF)
set(RETICLE_SANITIZE "" CACHE STRING "Sanitizers, as -fsanitize takes them")
set(RETICLE_CONDA_PREFIX "" CACHE PATH "The environment made from environment.yml, if it is used")

include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Folders.cmake)

foreach(folder base interpreter frame frontend capture replay debugger ui examples)
    add_subdirectory(${folder})
endforeach()

# base/installation.h finds the samples by this name, as it does in a prefix.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/shaders ${PROJECT_BINARY_DIR}/samples SYMBOLIC)

if(RETICLE_TESTS)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(bench)
endif()
