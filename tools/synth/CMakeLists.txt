windup_sources(sources)
add_executable(toybox-synth ${sources})
windup_strict(toybox-synth)
# It runs in every build, so it is optimised in every build.
target_compile_options(toybox-synth PRIVATE -O2)
target_link_libraries(toybox-synth PRIVATE m)

set(folder ${PROJECT_BINARY_DIR}/toybox-sounds/sounds)
add_custom_command(OUTPUT sounds.stamp
                   COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
                   COMMAND toybox-synth ${folder}
                   COMMAND ${CMAKE_COMMAND} -E touch sounds.stamp
                   DEPENDS toybox-synth COMMENT "Synthesising Toybox's sounds" VERBATIM)
add_custom_target(toybox-sounds ALL DEPENDS sounds.stamp)
