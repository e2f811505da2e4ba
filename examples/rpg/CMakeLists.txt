add_executable(rpg arrow.c bot.c forms.c hero.c main.c monster.c old_saves.c places.c quest.c rat.c tables.c
                   things.c valley.c villager.c)
target_link_libraries(rpg PRIVATE Windup::host)
windup_assets(rpg assets)
windup_ship(rpg TITLE "RPG")
windup_strict(rpg)
