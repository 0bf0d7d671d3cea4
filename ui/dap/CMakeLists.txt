# The debug console runs the terminal's commands, and the terminal's table of programs starts the adapter.
reticle_library(dap cli)
target_link_libraries(reticle_cli PRIVATE reticle_dap)
target_link_libraries(reticle_dap PRIVATE nlohmann_json::nlohmann_json)
target_compile_options(reticle_dap PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Og>)
