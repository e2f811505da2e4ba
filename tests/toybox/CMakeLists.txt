if(TARGET toybox-game)
  windup_test(toybox toybox-game)
  target_compile_definitions(test-toybox PRIVATE _XOPEN_SOURCE=700) # nftw
  # To write a save as another build would.
  target_include_directories(test-toybox PRIVATE ${PROJECT_SOURCE_DIR}/src/content)
  # For the links to its assets, and its sounds.
  add_dependencies(test-toybox toybox)
endif()
