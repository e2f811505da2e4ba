add_executable(plain_machine main.c)
target_link_libraries(plain_machine PRIVATE Windup::core)
windup_ship(plain_machine TITLE "Plain machine" CONSOLE)
windup_strict(plain_machine)
