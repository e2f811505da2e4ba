# Someone who wants only the core: from an install, or from WINDUP_URL.
cmake_minimum_required(VERSION 3.21)
project(CoreOnly LANGUAGES C CXX)

if(WINDUP_URL)
  include(FetchContent)
  set(WINDUP_CONTENT OFF)
  FetchContent_Declare(Windup GIT_REPOSITORY "${WINDUP_URL}" GIT_TAG HEAD)
  FetchContent_MakeAvailable(Windup)
else()
  find_package(Windup 0.1 REQUIRED COMPONENTS core)
endif()
if(TARGET Windup::content OR TARGET Windup::host)
  message(FATAL_ERROR "Only the core was asked for.")
endif()

add_executable(plain_functions plain_functions.cpp)
target_compile_features(plain_functions PRIVATE cxx_std_17)
target_link_libraries(plain_functions PRIVATE Windup::core)
