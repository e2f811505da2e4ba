# windup-view against Tiled itself, where that is installed.
find_program(TMXRASTERIZER tmxrasterizer)
if(TARGET windup_host AND TMXRASTERIZER)
  windup_test(maps_tiled PkgConfig::WINDUP_CONTENT_PACKAGES)
  add_dependencies(test-maps_tiled windup-view)
endif()
