# Also a project of its own, for compilers that have nothing but libc: see scripts/portability.sh.
if(NOT TARGET Windup::core)
  cmake_minimum_required(VERSION 3.21)
  project(CoreHashes LANGUAGES C)
  set(WINDUP_CONTENT OFF)
  add_subdirectory(../.. windup)
endif()

add_executable(core-hashes main.c crowd.c ../chaos/calls.c ../chaos/hooks.c ../chaos/run.c ../chaos/scenes.c)
target_include_directories(core-hashes PRIVATE ..)
target_link_libraries(core-hashes PRIVATE Windup::core)
