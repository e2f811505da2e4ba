# windup_ship(TARGET [TITLE TEXT] [ICON FILE.png] [OWN_LOOP] [CONSOLE])
#
# Adds the program to the targets web, windows and dist, which make build/web/TARGET and the archives in build/dist.
# TITLE is shown until the game has started. OWN_LOOP is for a program that has its own loop in place of wu_main,
# and CONSOLE for one that only prints.
#
# Each of those targets runs ship/ship.py, which configures the same project again with WINDUP_PLATFORM set.
function(windup_ship target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "OWN_LOOP;CONSOLE" "TITLE;ICON" "")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "windup_ship takes TITLE, ICON, OWN_LOOP and CONSOLE, not: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  get_property(windup GLOBAL PROPERTY WINDUP_SOURCE)
  set(ship "${windup}/cmake/ship")
  if(NOT DEFINED arg_TITLE)
    set(arg_TITLE ${target})
  endif()
  if(NOT arg_ICON)
    set(arg_ICON "${ship}/icon.png")
  endif()
  get_filename_component(arg_ICON "${arg_ICON}" ABSOLUTE)
  if(WINDUP_PLATFORM)
    if(EMSCRIPTEN)
      windup_link_for_web()
    elseif(WIN32)
      windup_link_for_windows()
    endif()
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/bin")
  else()
    windup_add_shipping_targets()
  endif()
endfunction()

# The macros below are parts of windup_ship, and use its variables.
macro(windup_add_shipping_targets)
  # In a file, where no shell can misread them.
  set(facts "${CMAKE_BINARY_DIR}/ship/${target}.txt")
  set(packer "$<$<TARGET_EXISTS:Windup::pack>:$<TARGET_FILE:$<IF:$<TARGET_EXISTS:Windup::pack>,Windup::pack,${target}>>>")
  file(WRITE "${facts}.in" "name=${target}\ntitle=${arg_TITLE}\nicon=${arg_ICON}\nconsole=${arg_CONSOLE}\n"
       "project=${CMAKE_SOURCE_DIR}\nbuild=${CMAKE_BINARY_DIR}\n"
       "assets=$<TARGET_PROPERTY:${target},WINDUP_ASSETS>\npacker=${packer}\ncmake=${CMAKE_COMMAND}\n")
  file(GENERATE OUTPUT "${facts}" INPUT "${facts}.in")
  foreach(platform web windows dist)
    if(NOT TARGET ${platform})
      add_custom_target(${platform})
    endif()
    add_custom_target(${target}-${platform} COMMAND sh "${windup}/scripts/packages.sh" ${platform}
                      COMMAND python3 -B "${ship}/ship.py" ${platform} "${facts}" USES_TERMINAL VERBATIM)
    # The program's own build is what fills a BUILT folder.
    add_dependencies(${target}-${platform} ${target})
    if(TARGET windup-pack)
      add_dependencies(${target}-${platform} windup-pack)
    endif()
    add_dependencies(${platform} ${target}-${platform})
  endforeach()
endmacro()

macro(windup_link_for_web)
  # Emscripten's own stack is too small from its version 3.1.27 on.
  target_link_options(${target} PRIVATE -sMODULARIZE -sEXPORT_NAME=createGame -sENVIRONMENT=web -sEXIT_RUNTIME
                      -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=5MB -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
                      -sFORCE_FILESYSTEM -sEXPORTED_RUNTIME_METHODS=FS "--js-library=${ship}/page/library.js")
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS "${ship}/page/library.js")
  if(arg_OWN_LOOP)
    # SDL then gives the browser its turn whenever the program waits or shows a frame.
    target_link_options(${target} PRIVATE -sASYNCIFY)
  endif()
endmacro()

macro(windup_link_for_windows)
  # ship.py has compiled the icon and the manifest. The stack is as large as Linux gives.
  set(resources "${CMAKE_BINARY_DIR}/${target}-resources.o")
  target_link_options(${target} PRIVATE -static "${resources}" LINKER:--stack,8388608)
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS "${resources}")
  if(NOT arg_CONSOLE)
    target_link_options(${target} PRIVATE -mwindows)
  endif()
endmacro()
