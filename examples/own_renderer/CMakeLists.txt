find_package(PkgConfig REQUIRED)
pkg_check_modules(OWN_RENDERER_SDL REQUIRED IMPORTED_TARGET GLOBAL sdl2>=2.0.18)

add_executable(own_renderer bugs.c draw.c font.c forms.c main.c paint.c round.c session.c speaker.c tables.c towers.c)
target_link_libraries(own_renderer PRIVATE Windup::content PkgConfig::OWN_RENDERER_SDL)
windup_assets(own_renderer assets)
windup_ship(own_renderer TITLE "Picnic Patrol" OWN_LOOP)
windup_strict(own_renderer)
