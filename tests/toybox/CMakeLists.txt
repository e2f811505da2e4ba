if(TARGET toybox-game)
  windup_test(toybox toybox-game)
  # For the links to its assets, and its sounds.
  add_dependencies(test-toybox toybox)
endif()
