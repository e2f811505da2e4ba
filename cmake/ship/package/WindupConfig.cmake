# What find_package(Windup) finds in a shipping build: Windup's sources, to be compiled for that platform.
if(NOT TARGET Windup::core)
  add_subdirectory("${CMAKE_CURRENT_LIST_DIR}/../../.." "${CMAKE_BINARY_DIR}/windup" EXCLUDE_FROM_ALL)
endif()
