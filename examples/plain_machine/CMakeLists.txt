add_executable(plain_machine main.c)
target_link_libraries(plain_machine PRIVATE Windup::core)
windup_strict(plain_machine)
