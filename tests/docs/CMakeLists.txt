find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

add_test(NAME docs_tests COMMAND Python3::Interpreter -B -m unittest
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set(environment RETICLE_BUILD_DIR=${PROJECT_BINARY_DIR} ASAN_OPTIONS=detect_leaks=0)
set_tests_properties(docs_tests PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 900)
