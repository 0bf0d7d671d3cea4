if(RETICLE_WINDOW)
    add_subdirectory(window)
endif()
add_subdirectory(cli)
