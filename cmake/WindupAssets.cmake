include(GNUInstallDirs)

# windup_assets(TARGET FOLDER [BUILT FOLDER])
#
# Lets a program on the host find its assets relative to itself. Once built, that is through a link beside it to
# the folder in the source tree, so that edits are live; once installed, it is ../share/TARGET/assets. BUILT names
# a second folder, which the build fills. TARGET must be the program's WuApp.name.
function(windup_assets target folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" BUILT "")
  get_filename_component(folder "${folder}" ABSOLUTE)
  get_target_property(links ${target} RUNTIME_OUTPUT_DIRECTORY)
  if(NOT links)
    set(links "${CMAKE_CURRENT_BINARY_DIR}")
  endif()
  file(MAKE_DIRECTORY "${links}/assets")
  file(CREATE_LINK "${folder}" "${links}/assets/${target}" SYMBOLIC)
  install(DIRECTORY "${folder}/" DESTINATION share/${target}/assets)
  if(arg_BUILT)
    file(MAKE_DIRECTORY "${arg_BUILT}")
    file(CREATE_LINK "${arg_BUILT}" "${links}/assets/${target}-built" SYMBOLIC)
    install(DIRECTORY "${arg_BUILT}/" DESTINATION share/${target}/assets)
  endif()
endfunction()
