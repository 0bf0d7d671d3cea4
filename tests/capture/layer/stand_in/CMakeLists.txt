# A layer that makes lavapipe behave as other devices do.
add_library(VkLayer_stand_in SHARED stand_in.cpp)
target_include_directories(VkLayer_stand_in PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(VkLayer_stand_in PRIVATE -fno-sanitize=all)
target_link_options(VkLayer_stand_in PRIVATE -fno-sanitize=all)
configure_file(VkLayer_stand_in.json VkLayer_stand_in.json COPYONLY)
