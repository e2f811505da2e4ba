# The other packages that each part of Windup needs. Its build and find_package(Windup) both look for them here.

# By their pkg-config names.
set(WINDUP_content_MODULES jansson stb expat zlib libzstd)
# A shipped game's sounds are all Ogg Vorbis, which stb reads.
if(NOT WINDUP_PLATFORM)
  list(APPEND WINDUP_content_MODULES sndfile)
endif()
set(WINDUP_host_MODULES sdl2>=2.0.18 cglm stb jansson)
set(WINDUP_assimp_MODULES assimp)
set(WINDUP_packer_MODULES harfbuzz-subset>=3.0 sndfile jansson stb)

# Makes PkgConfig::`name` from the modules, or adds those that aren't there to `lacking`.
macro(windup_find_modules name)
  find_package(PkgConfig QUIET)
  if(NOT PKG_CONFIG_FOUND)
    list(APPEND lacking pkg-config)
  else()
    pkg_check_modules(${name} QUIET IMPORTED_TARGET GLOBAL ${ARGN})
  endif()
  if(PKG_CONFIG_FOUND AND NOT ${name}_FOUND)
    foreach(module ${ARGN})
      string(MAKE_C_IDENTIFIER "WINDUP_ONE_${module}" one)
      pkg_check_modules(${one} QUIET ${module})
      if(NOT ${one}_FOUND)
        list(APPEND lacking ${module})
      endif()
    endforeach()
  endif()
endmacro()

# Makes Windup::`name` from a library that has no pkg-config file, or adds `name` to `lacking`.
macro(windup_find_library name prefix library)
  find_library(${prefix}_LIBRARY ${library})
  find_path(${prefix}_INCLUDE ${library}.h)
  if(NOT ${prefix}_LIBRARY OR NOT ${prefix}_INCLUDE)
    list(APPEND lacking ${name})
  elseif(NOT TARGET Windup::${name})
    add_library(Windup::${name} UNKNOWN IMPORTED GLOBAL)
    set_target_properties(Windup::${name} PROPERTIES IMPORTED_LOCATION "${${prefix}_LIBRARY}"
                                                     INTERFACE_INCLUDE_DIRECTORIES "${${prefix}_INCLUDE}")
  endif()
endmacro()

# Makes the imported targets that `part` links, and sets `missing` to the names of what isn't there.
# For the core it looks for nothing.
function(windup_find_packages part missing)
  set(lacking "")
  if(part STREQUAL "content")
    # A page has one thread, and on Windows the platform layer uses the system's own.
    if(NOT EMSCRIPTEN AND NOT WIN32)
      find_package(Threads REQUIRED)
    endif()
    windup_find_modules(WINDUP_CONTENT_PACKAGES ${WINDUP_content_MODULES})
    windup_find_library(libcsv WINDUP_CSV csv)
  elseif(part STREQUAL "host")
    windup_find_modules(WINDUP_HOST_PACKAGES ${WINDUP_host_MODULES})
  elseif(part STREQUAL "meshoptimizer")
    windup_find_library(meshoptimizer WINDUP_MESHOPTIMIZER meshoptimizer)
  elseif(part STREQUAL "assimp")
    windup_find_modules(WINDUP_ASSIMP ${WINDUP_assimp_MODULES})
  elseif(part STREQUAL "packer")
    windup_find_modules(WINDUP_PACKER_PACKAGES ${WINDUP_packer_MODULES})
  endif()
  list(JOIN lacking ", " lacking)
  set(${missing} "${lacking}" PARENT_SCOPE)
endfunction()
