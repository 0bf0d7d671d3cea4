cmake_minimum_required(VERSION 3.25)
project(reticle VERSION 0.1.0 LANGUAGES C CXX)

find_package(GTest CONFIG QUIET)
find_package(benchmark CONFIG QUIET)
if(TARGET GTest::gmock AND TARGET benchmark::benchmark)
    set(can_test ON)
endif()

option(RETICLE_TESTS "Build the tests and benchmarks" ${can_test})
option(RETICLE_WINDOW "Build the window" ON)
option(RETICLE_FUZZ "Build the fuzzer, which needs Clang" OFF)
set(RETICLE_SANITIZE "" CACHE STRING "Sanitizers, as -fsanitize takes them")
set(RETICLE_CONDA_PREFIX "" CACHE PATH "The environment made from environment.yml, if it is used")

include(GNUInstallDirs)
include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Folders.cmake)

foreach(folder base interpreter frame frontend capture replay debugger ui examples)
    add_subdirectory(${folder})
endforeach()

include(cmake/Install.cmake)

if(RETICLE_TESTS)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(bench)
endif()
