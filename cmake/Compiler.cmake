set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()
set(RETICLE_RELEASE_FLAGS "-O2 -DNDEBUG")
set(CMAKE_CXX_FLAGS_RELEASE ${RETICLE_RELEASE_FLAGS})

# Other compilers have other warnings, which should not stop a user's build.
if("${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}" MATCHES "^(GNU 12|Clang 14)\\.")
    set(is_tested_compiler ON)
endif()
option(RETICLE_WERROR "Make warnings errors" ${is_tested_compiler})

# Designated initializers leave members at their defaults on purpose.
add_compile_options(-Wall -Wextra $<$<BOOL:${RETICLE_WERROR}>:-Werror> -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # g++ 12 raises these inside std::string, std::vector and std::variant for correct code.
    add_compile_options(-Wno-restrict -Wno-maybe-uninitialized -Wno-stringop-overflow -Wno-array-bounds)
endif()

# A fused multiply-add would make results depend on the CPU.
add_compile_options(-ffp-contract=off)

if(RETICLE_SANITIZE)
    set(CMAKE_CXX_FLAGS_RELEASE "-Og -g1")
    add_compile_options(-fsanitize=${RETICLE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${RETICLE_SANITIZE})
endif()

if(RETICLE_FUZZ OR RETICLE_SANITIZE STREQUAL thread)
    # Only the folders that reticle_library names are worth the time that optimizing takes.
    set(CMAKE_CXX_FLAGS_RELEASE "-O0 -g1")
endif()
if(RETICLE_FUZZ)
    # The other builds check the warnings.
    add_compile_options(-fsanitize=fuzzer-no-link -w)
endif()

# The targets that follow in this folder compile as in a plain build, and so share its cached objects.
macro(reticle_without_sanitizers)
    set(CMAKE_CXX_FLAGS_RELEASE ${RETICLE_RELEASE_FLAGS})
    foreach(property COMPILE_OPTIONS LINK_OPTIONS)
        get_directory_property(options ${property})
        list(FILTER options EXCLUDE REGEX "sanitize|frame-pointer")
        set_property(DIRECTORY PROPERTY ${property} ${options})
    endforeach()
endmacro()

find_program(CCACHE ccache)
if(CCACHE)
    # With relative paths, every checkout shares one cache.
    set(CMAKE_CXX_COMPILER_LAUNCHER
        ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 ${CCACHE})
endif()

find_program(MOLD mold)
if(MOLD AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 12.1)
    add_link_options(-fuse-ld=mold)
endif()
