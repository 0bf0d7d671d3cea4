add_subdirectory(window)
add_subdirectory(cli)
