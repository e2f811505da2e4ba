# What every target of the project has in common.

if(WINDUP_SANITIZE)
  add_compile_options(-fsanitize=${WINDUP_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${WINDUP_SANITIZE})
  if(CMAKE_C_COMPILER_ID MATCHES "Clang")
    # Typed listeners are called through one function type.
    add_compile_options(-fno-sanitize=function)
  endif()
endif()

# C17 with strict warnings.
function(windup_strict target)
  set_target_properties(${target} PROPERTIES C_STANDARD 17 C_EXTENSIONS OFF)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow -Wformat=2
                         $<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes> $<$<BOOL:${WINDUP_WERROR}>:-Werror>)
endfunction()

# Sets `variable` to the C files in and below the present folder.
macro(windup_sources variable)
  file(GLOB_RECURSE ${variable} CONFIGURE_DEPENDS *.c)
endmacro()

# Adds each folder that matches a pattern and has a CMakeLists.txt.
macro(windup_add_folders)
  foreach(pattern ${ARGN})
    file(GLOB lists CONFIGURE_DEPENDS ${pattern}/CMakeLists.txt)
    foreach(list ${lists})
      get_filename_component(folder ${list} DIRECTORY)
      add_subdirectory(${folder})
    endforeach()
  endforeach()
endmacro()
