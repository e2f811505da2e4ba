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
  # In C an enumerator is an int. From version 19 clang warns as it does for C++ where one meets a float.
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:C,Clang,AppleClang>:-Wno-enum-float-conversion>)
  if(MINGW)
    # Its isnan and isfinite convert a double to a float in a branch that they don't take.
    target_compile_options(${target} PRIVATE -Wno-float-conversion)
  endif()
endfunction()

# Sets `variable` to the C files in and below the present folder.
macro(windup_sources variable)
  file(GLOB_RECURSE ${variable} CONFIGURE_DEPENDS *.c)
endmacro()

# Makes the present folder into the library `target`, which users know as Windup::`component`.
function(windup_library target component)
  windup_find_packages(${component} missing)
  if(missing)
    string(TOUPPER ${component} upper)
    message(FATAL_ERROR "Windup::${component} needs the development files of: ${missing}.\n"
                        "Install them, or leave that library out with -DWINDUP_${upper}=OFF.")
  endif()
  windup_sources(sources)
  add_library(${target} STATIC ${sources})
  add_library(Windup::${component} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${component})
  windup_strict(${target})
endfunction()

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
