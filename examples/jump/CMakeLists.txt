add_executable(jump bot.c garden.c hero.c hud.c main.c tables.c)
target_link_libraries(jump PRIVATE Windup::host)
windup_assets(jump assets)
windup_strict(jump)
