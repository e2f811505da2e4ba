if(TARGET toybox-game)
  windup_test(faults toybox-game)
  # For the links to its assets, and its sounds.
  add_dependencies(test-faults toybox)
endif()
