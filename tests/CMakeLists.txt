find_package(PkgConfig REQUIRED)
pkg_check_modules(CRITERION REQUIRED IMPORTED_TARGET criterion)

# Builds the C files of the present folder, and those in tests/support, into the program test-NAME.
function(windup_test name)
  windup_sources(sources)
  add_executable(test-${name} ${sources})
  target_link_libraries(test-${name} PRIVATE test-support ${ARGN})
  add_test(NAME ${name} COMMAND test-${name})
  # Criterion's own --timeout leaves alone a test that sets none.
  set_tests_properties(${name} PROPERTIES TIMEOUT 900)
endfunction()

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test-support STATIC ${support})
target_include_directories(test-support PUBLIC .)
target_link_libraries(test-support PUBLIC windup PkgConfig::CRITERION)
target_compile_options(test-support PUBLIC -Wall -Wno-unused-parameter)
target_compile_definitions(test-support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                               BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

windup_add_folders(*)
