find_package(CLI11 REQUIRED)
pkg_check_modules(LIBEDIT REQUIRED IMPORTED_TARGET libedit)

add_subdirectory(relay)
reticle_library(cli relay debugger capture_client)
if(RETICLE_WINDOW)
    target_link_libraries(reticle_cli PUBLIC reticle_window)
else()
    target_sources(reticle_cli PRIVATE ../no_window.cpp)
endif()
target_link_libraries(reticle_cli PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json PkgConfig::LIBEDIT)
target_compile_definitions(reticle_cli PRIVATE RETICLE_VERSION="${PROJECT_VERSION}")
# Nothing here is on a hot path, and CLI11 takes minutes to optimize fully.
target_compile_options(reticle_cli PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Og>)

add_executable(reticle-core main.cpp)
target_link_libraries(reticle-core PRIVATE reticle_cli)

set(core ${CMAKE_COMMAND} -E env ASAN_OPTIONS=detect_leaks=0 ./reticle-core)
# man looks for the second copy beside each folder in PATH.
set(manual_pages ${PROJECT_BINARY_DIR}/reticle.1 ${PROJECT_BINARY_DIR}/man/man1/reticle.1)
add_custom_command(OUTPUT ${manual_pages} DEPENDS reticle-core WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
    COMMAND ${core} manual --format roff > reticle.1
    COMMAND ${CMAKE_COMMAND} -E copy reticle.1 man/man1/reticle.1)
foreach(shell bash zsh fish)
    set(script ${PROJECT_BINARY_DIR}/completions/reticle.${shell})
    add_custom_command(OUTPUT ${script} DEPENDS reticle-core WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
        COMMAND ${core} completions ${shell} > completions/reticle.${shell})
    list(APPEND completions ${script})
endforeach()
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/completions)
add_custom_target(reticle-manual DEPENDS ${manual_pages} ${completions})

# What users run. It must start fast, so it loads no library that it does not call.
add_executable(reticle launcher/main.cpp)
target_link_libraries(reticle PRIVATE reticle_relay)
target_link_options(reticle PRIVATE LINKER:--as-needed)
add_dependencies(reticle reticle-core reticle-manual)
add_dependencies(reticle VkLayer_reticle)
