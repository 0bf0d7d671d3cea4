# Ordinary Vulkan programs. Of Reticle they use only the header reticle_capture.h.
find_library(VULKAN_LOADER vulkan REQUIRED)
pkg_check_modules(XCB REQUIRED IMPORTED_TARGET xcb)
find_program(GLSLANG_PROGRAM NAMES glslang glslangValidator HINTS ${RETICLE_CONDA_PREFIX}/bin REQUIRED)

# Makes example-NAME from the folder NAME. The shaders follow; a.frag becomes the array a_frag in a.frag.h.
function(reticle_example name)
    set(folder ${CMAKE_CURRENT_SOURCE_DIR}/${name})
    reticle_sources(sources ${folder})
    add_executable(example-${name} ${folder}/main.cpp ${sources})
    foreach(shader ${ARGN})
        string(MAKE_C_IDENTIFIER ${shader} array)
        set(header ${CMAKE_CURRENT_BINARY_DIR}/${shader}.h)
        # -gVS keeps the source and the variables in the module, so that a capture can be stepped.
        add_custom_command(OUTPUT ${header} DEPENDS ${folder}/${shader} WORKING_DIRECTORY ${folder}
            COMMAND ${GLSLANG_PROGRAM} --quiet -V -gVS --target-env vulkan1.3 --vn ${array} -o ${header} ${shader})
        list(APPEND headers ${header})
    endforeach()
    add_custom_target(example-${name}-shaders DEPENDS ${headers})
    add_dependencies(example-${name} example-${name}-shaders)
    target_include_directories(example-${name} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(example-${name} PRIVATE example_common)
endfunction()

# They stand for other people's programs, and the drivers that they load leak.
reticle_without_sanitizers()
# To try a capture from a breakpoint on.
add_compile_options(-O0 -g)

reticle_sources(common ${CMAKE_CURRENT_SOURCE_DIR}/common)
add_library(example_common STATIC ${common})
target_include_directories(example_common PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/capture/include)
target_link_libraries(example_common PUBLIC ${VULKAN_LOADER} ${CMAKE_DL_LIBS})

reticle_example(compute seed.comp diffuse.comp)
reticle_example(graphics shape.vert sky.vert sky.frag shape.frag)
target_link_libraries(example-graphics PRIVATE PkgConfig::XCB)
