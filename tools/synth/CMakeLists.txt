add_library(synth STATIC instruments.c main.c track.c)
target_include_directories(synth PUBLIC .)
# It runs in every build, so it is optimised in every build.
target_compile_options(synth PUBLIC -O2)
target_link_libraries(synth PRIVATE PkgConfig::WINDUP_CONTENT_PACKAGES m)
windup_strict(synth)

file(GLOB sources CONFIGURE_DEPENDS toybox/*.c)
add_executable(toybox-synth ${sources})
target_link_libraries(toybox-synth PRIVATE synth)
windup_strict(toybox-synth)

set(folder ${PROJECT_BINARY_DIR}/toybox-sounds/sounds)
add_custom_command(OUTPUT sounds.stamp
                   COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
                   COMMAND toybox-synth ${folder} wav
                   COMMAND ${CMAKE_COMMAND} -E touch sounds.stamp
                   DEPENDS toybox-synth COMMENT "Synthesising Toybox's sounds" VERBATIM)
add_custom_target(toybox-sounds ALL DEPENDS sounds.stamp)

# An example keeps its sounds among its assets, so that it can be copied out. NAME-sounds makes them again.
file(GLOB examples CONFIGURE_DEPENDS examples/*.c)
list(FILTER examples EXCLUDE REGEX common.c$)
foreach(source ${examples})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name}-synth EXCLUDE_FROM_ALL ${source} examples/common.c)
  target_link_libraries(${name}-synth PRIVATE synth)
  windup_strict(${name}-synth)
  set(folder ${PROJECT_SOURCE_DIR}/examples/${name}/assets/sounds)
  add_custom_target(${name}-sounds COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
                    COMMAND ${name}-synth ${folder} ogg VERBATIM)
endforeach()
