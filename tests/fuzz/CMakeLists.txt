reticle_sources(harness ${CMAKE_CURRENT_SOURCE_DIR}/harness)
reticle_sources(targets ${CMAKE_CURRENT_SOURCE_DIR}/targets)
# Objects, since nothing refers to a target: each one registers itself.
add_library(fuzz_targets OBJECT ${harness} ${targets})
target_link_libraries(fuzz_targets PUBLIC reticle_cli reticle_dap spirv_tools nlohmann_json::nlohmann_json)
target_compile_options(fuzz_targets PRIVATE -O0)

reticle_tests(fuzz/quick fuzz_targets)

if(RETICLE_FUZZ)
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libclang_rt.fuzzer_no_main-${CMAKE_SYSTEM_PROCESSOR}.a
        OUTPUT_VARIABLE libfuzzer OUTPUT_STRIP_TRAILING_WHITESPACE)
    add_executable(reticle-fuzz engine/main.cpp)
    target_link_libraries(reticle-fuzz PRIVATE fuzz_targets ${libfuzzer})
endif()
