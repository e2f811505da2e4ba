# How a program on the host finds its assets relative to itself, once built and once installed.

# windup_assets(TARGET FOLDER [BUILT FOLDER])
#
# Puts a link to the folder beside the built program, so that edits there are live. BUILT names a second folder,
# which the build fills. TARGET must be the program's WuApp.name.
function(windup_assets target folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" BUILT "")
  windup_link_assets(${target} "${folder}" ${target})
  if(arg_BUILT)
    file(MAKE_DIRECTORY "${arg_BUILT}")
    windup_link_assets(${target} "${arg_BUILT}" ${target}-built)
  endif()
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
