if(NOT TARGET toybox)
  return()
endif()
windup_test(host toybox-game PkgConfig::WINDUP_HOST_PACKAGES)
# The window's tests drive its loop a frame at a time, which no public call does.
target_include_directories(test-host PRIVATE ${PROJECT_SOURCE_DIR}/src/host ${PROJECT_SOURCE_DIR}/src/content)
target_compile_definitions(test-host PRIVATE _GNU_SOURCE)
target_sources(test-host PRIVATE ../greeter/greeter.c)
add_dependencies(test-host toybox greeter)
