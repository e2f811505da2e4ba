# All but main() is a library, so that the tests play the real game.
windup_sources(sources)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/main.c)
add_library(toybox-game STATIC ${sources})
windup_strict(toybox-game)
target_include_directories(toybox-game PUBLIC .)
target_link_libraries(toybox-game PUBLIC Windup::host)

add_executable(toybox main.c)
windup_strict(toybox)
target_link_libraries(toybox PRIVATE toybox-game)
windup_assets(toybox assets BUILT ${PROJECT_BINARY_DIR}/toybox-sounds)
if(TARGET toybox-sounds)
  add_dependencies(toybox toybox-sounds)
endif()
windup_ship(toybox TITLE "Toybox Nightmare" ICON toybox.png)

if(WINDUP_INSTALL)
  windup_install(toybox COMPONENT toybox)
  # The name that the desktop entry starts, since "toybox" may be another program.
  file(CREATE_LINK toybox ${CMAKE_CURRENT_BINARY_DIR}/toybox-nightmare SYMBOLIC)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/toybox-nightmare TYPE BIN COMPONENT toybox)
  install(FILES toybox-nightmare.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications COMPONENT toybox)
  install(FILES toybox.png DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/256x256/apps RENAME toybox-nightmare.png
          COMPONENT toybox)
  install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/toybox-nightmare RENAME copyright
          COMPONENT toybox)
  windup_install_font_licences(DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/toybox-nightmare COMPONENT toybox)
endif()
