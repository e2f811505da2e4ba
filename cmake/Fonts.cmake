# The host's default fonts. They come from the system's packages when Windup is built, and go into the library, so
# that a game needs none when it runs.

# Gives src/host/canvas/faces.c the paths of one face's file and licence, as WU_`face`_FILE and WU_`face`_LICENCE.
# What is missing is built in as an empty file.
function(windup_build_font_in face name package)
  file(GLOB_RECURSE found "${WINDUP_FONT_FOLDER}/${name}")
  set(file /dev/null)
  set(licence /dev/null)
  if(NOT found)
    message(NOTICE "Windup is built without the font ${name}, since ${package} is missing.")
  else()
    list(GET found 0 file)
    set_property(SOURCE canvas/faces.c APPEND PROPERTY OBJECT_DEPENDS "${file}")
    if(EXISTS "${WINDUP_FONT_LICENCES}/${package}/copyright")
      set(licence "${WINDUP_FONT_LICENCES}/${package}/copyright")
      set_property(GLOBAL APPEND PROPERTY WINDUP_FONT_PACKAGES ${package})
    endif()
  endif()
  set_property(SOURCE canvas/faces.c APPEND PROPERTY COMPILE_DEFINITIONS WU_${face}_FILE="${file}"
               WU_${face}_LICENCE="${licence}")
endfunction()

function(windup_build_fonts_in)
  windup_build_font_in(BODY Dosis-Bold.otf fonts-dosis)
  windup_build_font_in(TITLE CherryBomb-Regular.otf fonts-cherrybomb)
  windup_build_font_in(FALLBACK NanumSquareRoundB.ttf fonts-nanum)
  windup_build_font_in(LAST NanumGothicBold.ttf fonts-nanum)
endfunction()

# Installs the licences of the fonts that were built in. The arguments are install()'s.
function(windup_install_font_licences)
  get_property(packages GLOBAL PROPERTY WINDUP_FONT_PACKAGES)
  list(REMOVE_DUPLICATES packages)
  foreach(package ${packages})
    install(FILES "${WINDUP_FONT_LICENCES}/${package}/copyright" RENAME ${package}.copyright ${ARGN})
  endforeach()
endfunction()
