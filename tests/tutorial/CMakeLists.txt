if(NOT TARGET windup_host)
  return()
endif()

# The game is taken out of the page, and built under the project's own warnings.
set(page ${PROJECT_SOURCE_DIR}/docs/tutorial.md)
set(reader ${PROJECT_SOURCE_DIR}/scripts/tutorial.sh)
set(folder ${CMAKE_CURRENT_BINARY_DIR}/stardash)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page} ${reader})
file(REMOVE_RECURSE ${folder})
execute_process(COMMAND ${reader} files ${folder} COMMAND_ERROR_IS_FATAL ANY)

file(GLOB sources ${folder}/*.c)
add_library(stardash OBJECT ${sources})
target_link_libraries(stardash PRIVATE windup_host)
target_compile_definitions(stardash PRIVATE main=tutorial_main wu_main=start_tutorial)
windup_strict(stardash)
set_source_files_properties(${folder}/main.c PROPERTIES COMPILE_OPTIONS -Wno-missing-prototypes)

windup_test(tutorial stardash windup_host)
target_compile_definitions(test-tutorial PRIVATE ASSETS_DIR="${folder}/assets")
