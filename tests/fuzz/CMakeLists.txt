if(NOT TARGET toybox-game)
  return()
endif()

add_library(fuzz-targets OBJECT targets.c maps.c)
target_include_directories(fuzz-targets PUBLIC .. ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/games
                                                ${PROJECT_SOURCE_DIR}/src/content)
target_compile_definitions(fuzz-targets PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(fuzz-targets PUBLIC toybox-game)
# It makes the links through which the game finds its assets, and its sounds.
add_dependencies(fuzz-targets toybox)

add_executable(test-fuzz replay.c save_fields.c)
target_link_libraries(test-fuzz PRIVATE fuzz-targets test-support)
add_test(NAME fuzz COMMAND test-fuzz)
set_tests_properties(fuzz PROPERTIES TIMEOUT 900)

# Only clang has libFuzzer, so elsewhere this is compiled and not linked.
add_library(fuzz-driver OBJECT driver.c)
target_link_libraries(fuzz-driver PRIVATE fuzz-targets)
if(WINDUP_SANITIZE MATCHES "fuzzer-no-link")
  add_executable(windup-fuzz)
  target_link_libraries(windup-fuzz PRIVATE fuzz-driver fuzz-targets)
  target_link_options(windup-fuzz PRIVATE -fsanitize=fuzzer)
endif()
