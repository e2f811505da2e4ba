# How a program on the host finds its assets relative to itself, once built and once installed.

set(WINDUP_FONT_FOLDER /usr/share/fonts CACHE PATH "Where to look for packaged fonts, at any depth")
set(WINDUP_FONT_LICENCES /usr/share/doc CACHE PATH "Where each font package has its PACKAGE/copyright")

# windup_assets(TARGET FOLDER [BUILT FOLDER] [FONTS LANGUAGE...])
#
# Puts a link to the folder beside the built program, so that edits there are live. BUILT names a second folder,
# which the build fills. FONTS adds to that the system's font for each language: ja, or zh. TARGET must be the
# program's WuApp.name.
function(windup_assets target folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" BUILT FONTS)
  windup_link_assets(${target} "${folder}" ${target})
  if(arg_FONTS AND NOT arg_BUILT)
    set(arg_BUILT "${CMAKE_CURRENT_BINARY_DIR}/${target}-built")
  endif()
  if(arg_BUILT)
    file(MAKE_DIRECTORY "${arg_BUILT}")
    windup_link_assets(${target} "${arg_BUILT}" ${target}-built)
  endif()
  foreach(language ${arg_FONTS})
    windup_copy_font(${language} "${arg_BUILT}/fonts/fallback-${language}.ttf")
  endforeach()
endfunction()

# windup_install(TARGET [COMPONENT NAME])
#
# Installs the program in bin, and the folders that windup_assets named in share/TARGET/assets.
function(windup_install target)
  include(GNUInstallDirs)
  install(TARGETS ${target} RUNTIME DESTINATION ${CMAKE_INSTALL_BINDIR} ${ARGN})
  cmake_path(SET destination NORMALIZE ${CMAKE_INSTALL_BINDIR}/../share/${target}/assets)
  get_property(folders TARGET ${target} PROPERTY WINDUP_ASSETS)
  foreach(folder ${folders})
    install(DIRECTORY "${folder}/" DESTINATION ${destination} ${ARGN})
  endforeach()
endfunction()

function(windup_link_assets target folder name)
  get_filename_component(folder "${folder}" ABSOLUTE)
  set_property(TARGET ${target} APPEND PROPERTY WINDUP_ASSETS "${folder}")
  # A shipped program gets a packed copy.
  if(WINDUP_PLATFORM)
    return()
  endif()
  set(links $<TARGET_FILE_DIR:${target}>/assets)
  add_custom_command(TARGET ${target} POST_BUILD
                     COMMAND ${CMAKE_COMMAND} -E make_directory ${links}
                     COMMAND ${CMAKE_COMMAND} -E create_symlink "${folder}" ${links}/${name} VERBATIM)
endfunction()

function(windup_copy_font language destination)
  set(ja Mplus2-Bold.otf fonts-mplus)
  set(zh wqy-microhei.ttc fonts-wqy-microhei)
  if(NOT language MATCHES "^(ja|zh)$")
    message(FATAL_ERROR "FONTS knows ja and zh, and Korean is built in. For ${language}, put a font among the "
                        "assets as fonts/fallback-${language}.ttf.")
  endif()
  list(GET ${language} 0 name)
  list(GET ${language} 1 package)
  file(GLOB_RECURSE found "${WINDUP_FONT_FOLDER}/${name}")
  if(NOT found)
    message(WARNING "The game has no font for ${language}: ${name} isn't under ${WINDUP_FONT_FOLDER}. "
                    "Install ${package}, and run CMake again.")
    return()
  endif()
  list(GET found 0 file)
  configure_file("${file}" "${destination}" COPYONLY)
  if(EXISTS "${WINDUP_FONT_LICENCES}/${package}/copyright")
    configure_file("${WINDUP_FONT_LICENCES}/${package}/copyright" "${destination}.licence" COPYONLY)
  endif()
endfunction()
