# For scripts/limits.sh.
add_executable(fill-world fill_world.c)
target_link_libraries(fill-world PRIVATE windup)
