reticle_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
add_executable(cost_model_bench main.cpp ${sources})
target_link_libraries(cost_model_bench PRIVATE reticle_debugger)
