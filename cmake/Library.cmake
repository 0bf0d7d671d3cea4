# The package that find_package(reticle) loads. It is a part of Install.cmake.
include(CMakePackageConfigHelpers)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/reticle)

add_library(reticle_engine INTERFACE)
target_link_libraries(reticle_engine INTERFACE reticle_debugger)
target_compile_features(reticle_engine INTERFACE cxx_std_20)
set_target_properties(reticle_engine PROPERTIES EXPORT_NAME reticle)
install(TARGETS reticle_engine reticle_debugger reticle_replay reticle_frontend reticle_frame reticle_interpreter
        reticle_base spirv_tools
    EXPORT reticle-engine ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/reticle
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT reticle-engine NAMESPACE reticle:: DESTINATION ${package})

# The library changes whenever one of its headers does.
set(front ${PROJECT_SOURCE_DIR}/packaging/library/reticle.h)
set(script ${PROJECT_SOURCE_DIR}/packaging/library/gather-headers.cmake)
add_custom_command(OUTPUT ${staged}/reticle/reticle.h DEPENDS ${front} ${script} reticle_debugger reticle_base
    COMMAND ${CMAKE_COMMAND} -DFRONT=${front} -DFROM=${PROJECT_SOURCE_DIR} -DTO=${staged}/reticle -P ${script}
    VERBATIM)
add_custom_target(reticle-headers DEPENDS ${staged}/reticle/reticle.h)
add_dependencies(reticle reticle-headers)
install(DIRECTORY ${staged}/reticle DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

add_library(reticle_capture INTERFACE)
target_link_libraries(reticle_capture INTERFACE ${CMAKE_DL_LIBS})
set_target_properties(reticle_capture PROPERTIES EXPORT_NAME capture)
install(TARGETS reticle_capture EXPORT reticle-capture INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT reticle-capture NAMESPACE reticle:: DESTINATION ${package})
install(FILES capture/include/reticle_capture.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

reticle_way(way_home ${package} ${home})
configure_file(packaging/library/reticle-config.cmake.in ${staged}/reticle-config.cmake @ONLY)
write_basic_package_version_file(${staged}/reticle-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${staged}/reticle-config.cmake ${staged}/reticle-config-version.cmake DESTINATION ${package})
