# Each program is saved, loaded in a new process, and held to its unbroken run. scripts/check_hash.sh does so for a
# whole night of Toybox, which would take minutes under the sanitizers.
if(NOT TARGET toybox OR NOT TARGET jump)
  return()
endif()

function(continued_program name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE windup_content)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/src/content ${PROJECT_SOURCE_DIR}/examples
                                             ${PROJECT_SOURCE_DIR}/examples/own_renderer)
  target_compile_definitions(${name} PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}" _DEFAULT_SOURCE)
  target_compile_options(${name} PRIVATE -Wall -Wno-unused-parameter)
endfunction()

set(picnic bugs.c forms.c round.c session.c tables.c towers.c)
list(TRANSFORM picnic PREPEND ${PROJECT_SOURCE_DIR}/examples/own_renderer/)
continued_program(check-saves check_saves.c)
continued_program(continued-picnic hostless.c picnic.c ${picnic})
continued_program(continued-door hostless.c door.c)

file(GLOB template CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/template/src/*.c)
add_executable(continued-template ${template})
target_link_libraries(continued-template PRIVATE windup_host)

add_executable(continued-template-2d ${PROJECT_SOURCE_DIR}/template/2d/src/main.c)
target_link_libraries(continued-template-2d PRIVATE windup_host)

function(continued_test name points ticks target)
  add_test(NAME continued-${name} COMMAND check-saves ${points} ${ticks} $<TARGET_FILE:${target}> ${ARGN})
  set_tests_properties(continued-${name} PROPERTIES TIMEOUT 900)
endfunction()

function(continued_host_test name points ticks target)
  continued_test(${name} ${points} ${ticks} ${target} --autoplay --seed 3 ${ARGN})
  continued_test(${name}-delayed ${points} ${ticks} ${target} --autoplay --seed 4 --asset-delay 7 ${ARGN})
endfunction()

# From the title on: the bot takes Survival, chooses a child and reads its cards.
continued_host_test(toybox 6 2400 toybox)
continued_test(toybox-together 4 2400 toybox --autoplay --seed 3 --players 4)
continued_host_test(toybox-classic 3 1500 toybox --mode classic)
foreach(example cards idle jump)
  continued_host_test(${example} 6 3600 ${example})
endforeach()
# Long enough for the bot to get to the barrow's vault.
continued_host_test(rpg 6 6000 rpg)
continued_host_test(template 6 3600 continued-template --assets ${PROJECT_SOURCE_DIR}/template/assets)
continued_host_test(platformer 6 4800 platformer)
continued_host_test(template-2d 3 600 continued-template-2d --assets ${PROJECT_SOURCE_DIR}/template/2d/assets)
continued_test(own_renderer 20 3600 continued-picnic)
continued_test(plain_machine 10 600 continued-door)
continued_test(jump-together 6 1500 jump --autoplay --players 2)

# Each tick is run again from eight ticks back, and must come out the same.
foreach(example cards idle jump platformer rpg)
  add_test(NAME resimulated-${example} COMMAND ${example} --headless --autoplay --ticks 1500 --resimulate 8)
endforeach()
