# What `cmake --install` puts in a prefix. No file there names the prefix, so it can be moved.
set(home ${CMAKE_INSTALL_LIBEXECDIR}/reticle)
set(data ${CMAKE_INSTALL_DATADIR})
set(staged ${PROJECT_BINARY_DIR}/packaging)

# Sets RESULT to the way from the folder FROM to TO. Both are destinations.
function(reticle_way result from to)
    cmake_path(ABSOLUTE_PATH from BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
    cmake_path(ABSOLUTE_PATH to BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
    file(RELATIVE_PATH way ${from} ${to})
    set(${result} ${way} PARENT_SCOPE)
endfunction()

function(reticle_install_link folder name target)
    reticle_way(way ${folder} ${target})
    file(MAKE_DIRECTORY ${staged}/links)
    file(CREATE_LINK ${way} ${staged}/links/${name} SYMBOLIC)
    install(FILES ${staged}/links/${name} DESTINATION ${folder})
endfunction()

# The programs. Their folder is laid out as the build folder is; see base/installation.h.
install(TARGETS reticle reticle-core reticle-gpu-worker DESTINATION ${home})
install(TARGETS VkLayer_reticle DESTINATION ${home}/layer)
install(FILES capture/layer/VkLayer_reticle.json DESTINATION ${home}/layer)
reticle_install_link(${CMAKE_INSTALL_BINDIR} reticle ${home}/reticle)
reticle_install_link(${home} samples ${data}/reticle/samples)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/shaders ${PROJECT_BINARY_DIR}/samples SYMBOLIC)

# To change a search path at install time, CMake would pad it with empty entries, and those make a program
# load libraries from its working folder.
set_target_properties(reticle reticle-core reticle-gpu-worker PROPERTIES
    BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)
if(RETICLE_CONDA_PREFIX)
    set_property(TARGET reticle-core reticle-gpu-worker APPEND PROPERTY INSTALL_RPATH ${RETICLE_CONDA_PREFIX}/lib)
endif()

# A second manifest, where the Vulkan loader looks by itself.
reticle_way(way ${data}/vulkan/explicit_layer.d ${home}/layer)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS capture/layer/VkLayer_reticle.json)
file(READ capture/layer/VkLayer_reticle.json manifest)
string(REPLACE "\"./" "\"${way}/" manifest "${manifest}")
file(CONFIGURE OUTPUT ${staged}/VkLayer_reticle.json CONTENT "${manifest}")
install(FILES ${staged}/VkLayer_reticle.json DESTINATION ${data}/vulkan/explicit_layer.d)

# For shells.
install(FILES ${PROJECT_BINARY_DIR}/man/man1/reticle.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
set(completions ${PROJECT_BINARY_DIR}/completions)
install(FILES ${completions}/reticle.bash DESTINATION ${data}/bash-completion/completions RENAME reticle)
install(FILES ${completions}/reticle.zsh DESTINATION ${data}/zsh/site-functions RENAME _reticle)
install(FILES ${completions}/reticle.fish DESTINATION ${data}/fish/vendor_completions.d)

if(RETICLE_WINDOW)
    install(FILES packaging/desktop/reticle.desktop DESTINATION ${data}/applications)
    install(FILES packaging/desktop/reticle.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
    install(FILES packaging/desktop/reticle.xml DESTINATION ${data}/mime/packages)
endif()

install(DIRECTORY shaders/ DESTINATION ${data}/reticle/samples PATTERN *.py EXCLUDE PATTERN __pycache__ EXCLUDE)
install(DIRECTORY editors/emacs editors/nvim DESTINATION ${data}/reticle/editors)
install(FILES README.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY examples/library DESTINATION ${CMAKE_INSTALL_DOCDIR}/examples PATTERN build EXCLUDE)

include(cmake/Library.cmake)
include(cmake/Package.cmake)
