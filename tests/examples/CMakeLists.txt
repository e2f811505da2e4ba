if(NOT TARGET jump)
  return()
endif()

# Builds the present folder's tests together with an example's sources, whose main function is set aside.
function(example_test name)
  windup_test(${name} ${ARGN})
  get_target_property(folder ${name} SOURCE_DIR)
  get_target_property(sources ${name} SOURCES)
  list(TRANSFORM sources PREPEND ${folder}/)
  set_source_files_properties(${folder}/main.c PROPERTIES COMPILE_DEFINITIONS main=example_main)
  target_sources(test-${name} PRIVATE ${sources})
  target_include_directories(test-${name} PRIVATE ${folder} ..)
  target_compile_definitions(test-${name} PRIVATE EXAMPLE_DIR="${folder}")
endfunction()

windup_add_folders(*)
