if(TARGET toybox-game)
  windup_test(toybox-ui toybox-game)
  target_sources(test-toybox-ui PRIVATE ../toybox/play.c ../toybox/assets.c)
  target_compile_definitions(test-toybox-ui PRIVATE _XOPEN_SOURCE=700) # nftw
  # For the links to its assets, and its sounds.
  add_dependencies(test-toybox-ui toybox)
endif()
