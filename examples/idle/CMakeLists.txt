add_executable(idle hero.c hud.c journey.c main.c monster.c tables.c)
target_link_libraries(idle PRIVATE Windup::host)
windup_assets(idle assets)
windup_strict(idle)
