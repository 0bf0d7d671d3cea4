reticle_library(window debugger capture_client)

reticle_find_versioned(glfw3)
find_package(Fontconfig REQUIRED)
find_package(glm REQUIRED)
find_package(OpenGL REQUIRED)

if(RETICLE_CONDA_PREFIX)
    # Its CMake package would ask for SDL and Vulkan, for back ends that are not used here.
    find_library(IMGUI_LIBRARY imgui PATHS ${RETICLE_CONDA_PREFIX}/lib NO_DEFAULT_PATH REQUIRED)
    add_library(dear_imgui INTERFACE)
    target_include_directories(dear_imgui SYSTEM INTERFACE ${RETICLE_CONDA_PREFIX}/include)
    target_link_libraries(dear_imgui INTERFACE ${IMGUI_LIBRARY})
else()
    pkg_check_modules(IMGUI REQUIRED IMPORTED_TARGET imgui)
    include(${PROJECT_SOURCE_DIR}/cmake/ImGuiBackends.cmake)
    reticle_find_imgui_backends(backends)
    add_library(dear_imgui STATIC ${backends}/imgui_impl_glfw.cpp ${backends}/imgui_impl_opengl3.cpp)
    target_compile_options(dear_imgui PRIVATE -w)
    list(TRANSFORM IMGUI_INCLUDE_DIRS APPEND /backends OUTPUT_VARIABLE backend_headers)
    target_include_directories(dear_imgui SYSTEM PUBLIC ${backend_headers})
    target_link_libraries(dear_imgui PUBLIC PkgConfig::IMGUI glfw ${CMAKE_DL_LIBS})
endif()

target_compile_definitions(reticle_window PRIVATE GLFW_INCLUDE_NONE GL_GLEXT_PROTOTYPES)
# OpenGL goes by name, not by path, since the conda environment brings its own copy of the loader.
target_link_libraries(reticle_window PRIVATE dear_imgui glfw glm::glm Fontconfig::Fontconfig GL Threads::Threads
    nlohmann_json::nlohmann_json)

if(RETICLE_SANITIZE AND RETICLE_CONDA_PREFIX)
    # Conda's Dear ImGui links SDL2, which opens SDL3 at start-up. A sanitizer makes that call on its behalf,
    # so only the program's own RPATH, and no RUNPATH, can lead to it.
    target_link_options(reticle_window INTERFACE LINKER:--disable-new-dtags)
endif()
