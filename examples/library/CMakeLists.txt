# A project of its own, which is built against an installed Reticle.
cmake_minimum_required(VERSION 3.25)
project(step-shader LANGUAGES CXX)

find_package(reticle 0.1 REQUIRED)

add_executable(step-shader main.cpp)
target_link_libraries(step-shader PRIVATE reticle::reticle)
