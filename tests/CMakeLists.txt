find_package(GTest REQUIRED)

# Makes the program NAME_tests from tests/FOLDER. Libraries to link follow.
function(reticle_tests folder)
    reticle_sources(sources ${PROJECT_SOURCE_DIR}/tests/${folder})
    string(REPLACE "/" "_" name ${folder}_tests)
    add_executable(${name} ${sources})
    target_link_libraries(${name} PRIVATE ${ARGN} GTest::gmock GTest::gtest_main)
    # Unoptimized tests compile in a third of the time.
    target_compile_options(${name} PRIVATE -O0)
    add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES TIMEOUT 900)
endfunction()

reticle_tests(base reticle_base)
reticle_tests(frame reticle_frame)
reticle_tests(frontend reticle_frontend spirv_tools)
reticle_tests(interpreter reticle_replay reticle_frontend spirv_tools nlohmann_json::nlohmann_json)
find_file(VULKAN_REGISTRY vk.xml PATHS ${VULKAN_INCLUDE_DIR}/../share/vulkan/registry REQUIRED)
target_compile_definitions(interpreter_tests PRIVATE VULKAN_REGISTRY="${VULKAN_REGISTRY}"
    SPIRV_GRAMMAR_DIRECTORY="${SPIRV_HEADERS_INCLUDE_DIR}/spirv/unified1")
add_test(NAME interpreter_tests_without_avx2 COMMAND interpreter_tests --gtest_filter=Numbers.*:ControlFlow.*:Memory.*:FloatControl.*)
set_tests_properties(interpreter_tests_without_avx2 PROPERTIES ENVIRONMENT RETICLE_NO_AVX2=1 TIMEOUT 900)
reticle_tests(replay reticle_replay reticle_frontend)
reticle_tests(debugger reticle_debugger)
reticle_tests(differential reticle_debugger)
if(RETICLE_CONDA_PREFIX)
    # Modules from both versions of glslang and spirv-opt are stepped.
    target_compile_definitions(debugger_tests PRIVATE RETICLE_CONDA_PREFIX="${RETICLE_CONDA_PREFIX}")
endif()
reticle_tests(conformance reticle_debugger)
# With a suite of scripts, it starts a GPU worker for each of hundreds. It is the longest, so it goes first.
set_tests_properties(conformance_tests PROPERTIES TIMEOUT 3600 COST 1000)
add_subdirectory(docs)
add_subdirectory(fuzz)
reticle_tests(ui/cli reticle_cli)
add_dependencies(ui_cli_tests reticle VkLayer_stand_in example-compute)
set_tests_properties(ui_cli_tests PROPERTIES ENVIRONMENT
    "LSAN_OPTIONS=print_suppressions=0:suppressions=${CMAKE_CURRENT_SOURCE_DIR}/ui/cli/leaks.supp")

add_test(NAME install_tests
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/run ${PROJECT_BINARY_DIR} ${CMAKE_COMMAND} ${CMAKE_CXX_COMPILER})
set_tests_properties(install_tests PROPERTIES TIMEOUT 900)
if(RETICLE_SANITIZE)
    # A library that was built with sanitizers links only into a program that has them.
    set_tests_properties(install_tests PROPERTIES DISABLED ON)
endif()

# These are in JavaScript, since the client that they drive is.
add_test(NAME ui_dap_tests COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run-node-tests tests/ui/dap)
add_test(NAME editors_vscode_tests COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run-node-tests tests/editors/vscode editors/vscode)
set_tests_properties(ui_dap_tests editors_vscode_tests PROPERTIES ENVIRONMENT RETICLE=$<TARGET_FILE:reticle> TIMEOUT 900)

if(RETICLE_WINDOW)
    reticle_tests(ui/window reticle_window)
    add_dependencies(ui_window_tests reticle)
    # Mesa's OpenGL driver leaks at exit. It is unloaded by then, so no suppression names it.
    set_tests_properties(ui_window_tests PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
endif()

reticle_tests(capture/control reticle_capture_client reticle_frame ${CMAKE_DL_LIBS})
reticle_sources(director ${PROJECT_SOURCE_DIR}/capture/layer/control)
target_sources(capture_control_tests PRIVATE ${director})

# These are Vulkan programs, which load the layer into their own process.
add_subdirectory(capture/layer/stand_in)
add_library(vulkan_program STATIC support/vulkan/program.cpp)
# By name and not by path, since a conda environment has a loader that may be loaded in its place.
target_link_libraries(vulkan_program PUBLIC reticle_frontend vulkan ${CMAKE_DL_LIBS})
target_compile_options(vulkan_program PRIVATE -O0)
target_compile_definitions(vulkan_program PUBLIC
    LAYER_FOLDERS="$<TARGET_FILE_DIR:VkLayer_reticle>:$<TARGET_FILE_DIR:VkLayer_stand_in>"
    EXTRA_DRIVERS="$<$<BOOL:${RETICLE_CONDA_PREFIX}>:${RETICLE_CONDA_PREFIX}/share/vulkan/icd.d>")
add_dependencies(vulkan_program VkLayer_reticle VkLayer_stand_in)
reticle_tests(capture/layer vulkan_program reticle_replay)
add_dependencies(capture_layer_tests reticle)
# The drivers leak, and are unloaded before a suppression could name them.
set_tests_properties(capture_layer_tests PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)

reticle_tests(capture/triggers reticle_frame nlohmann_json::nlohmann_json)
add_dependencies(capture_triggers_tests reticle example-compute example-graphics)
if(RETICLE_WINDOW)
    add_dependencies(ui_window_tests example-graphics)
    target_compile_definitions(capture_triggers_tests PRIVATE RETICLE_HAS_WINDOW)
endif()
