add_executable(rpg bot.c forms.c hero.c main.c monster.c tables.c valley.c villager.c)
target_link_libraries(rpg PRIVATE Windup::host)
windup_assets(rpg assets)
windup_strict(rpg)
