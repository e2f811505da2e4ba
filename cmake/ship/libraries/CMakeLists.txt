# The libraries that a shipped game links, compiled from their sources for one platform. They are installed with
# pkg-config files, so the game's build finds them as it finds the system's. ship.py runs this.
cmake_minimum_required(VERSION 3.21)
project(WindupLibraries LANGUAGES C)

foreach(folder SDL_SOURCE JANSSON_SOURCE CSV_SOURCE EXPAT_SOURCE ZLIB_SOURCE ZSTD_SOURCE STB_SOURCE CGLM_SOURCE)
  if(NOT IS_DIRECTORY "${${folder}}")
    message(FATAL_ERROR "${folder} must name a folder.")
  endif()
endforeach()
add_compile_options(-w)

function(describe name version cflags libs)
  file(WRITE ${PROJECT_BINARY_DIR}/${name}.pc "prefix=\${pcfiledir}/../..\nName: ${name}\nDescription: ${name}\n"
       "Version: ${version}\nCflags: -I\${prefix}/include ${cflags}\nLibs: -L\${prefix}/lib ${libs}\n")
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION lib/pkgconfig)
endfunction()

# SDL's own CMake takes minutes to examine a cross compiler. For these two platforms SDL ships the answers.
function(add_sdl)
  set(folders . atomic audio audio/disk audio/dummy cpuinfo dynapi events file haptic hidapi joystick libm locale misc
              power render render/software render/opengles2 sensor sensor/dummy stdlib thread timer video video/dummy
              video/yuv2rgb ${ARGN})
  list(TRANSFORM folders REPLACE ".+" "${SDL_SOURCE}/src/\\0/*.c")
  file(GLOB sources ${folders})
  add_library(SDL2 STATIC ${sources})
  target_include_directories(SDL2 PRIVATE "${SDL_SOURCE}/include" "${SDL_SOURCE}/src/video/khronos")
  install(TARGETS SDL2 ARCHIVE DESTINATION lib)
  install(DIRECTORY "${SDL_SOURCE}/include/" DESTINATION include/SDL2 FILES_MATCHING PATTERN *.h)
endfunction()

if(EMSCRIPTEN)
  add_sdl(audio/emscripten filesystem/emscripten haptic/dummy joystick/emscripten loadso/dlopen locale/emscripten
          misc/emscripten power/emscripten thread/generic timer/unix video/emscripten)
elseif(WIN32)
  add_sdl(audio/directsound audio/wasapi audio/winmm core/windows filesystem/windows haptic/windows joystick/hidapi
          joystick/virtual joystick/windows loadso/windows locale/windows misc/windows power/windows render/direct3d
          render/direct3d11 render/direct3d12 render/opengl sensor/windows thread/windows timer/windows video/windows)
  target_sources(SDL2 PRIVATE "${SDL_SOURCE}/src/thread/generic/SDL_syscond.c")
  # MinGW's winsdkver.h claims a newer SDK than its other headers are.
  target_compile_definitions(SDL2 PRIVATE _INC_WINSDKVER)
  set(sdl_needs "-luser32 -lgdi32 -lwinmm -limm32 -lole32 -loleaut32 -lversion -luuid -ladvapi32 -lsetupapi -lshell32")
else()
  # SDL opens X11, Wayland and the sound servers as it runs, so a player needs only the ones that are in use.
  set(CMAKE_INSTALL_LIBDIR lib)
  foreach(part SHARED TEST ESD ARTS NAS SNDIO JACK OSS LIBSAMPLERATE VULKAN FUSIONSOUND DIRECTFB RPI VIVANTE)
    set(SDL_${part} OFF CACHE BOOL "")
  endforeach()
  set(SDL2_DISABLE_INSTALL OFF CACHE BOOL "" FORCE)
  add_subdirectory("${SDL_SOURCE}" sdl)
  set(sdl_needs "-lm -lrt -ldl -pthread")
endif()
file(STRINGS "${SDL_SOURCE}/include/SDL_version.h" numbers REGEX "^#define SDL_(M..OR_VERSION|PATCHLEVEL)")
list(TRANSFORM numbers REPLACE "[^0-9]" "")
list(JOIN numbers . sdl_version)
describe(sdl2 ${sdl_version} "-I\${prefix}/include/SDL2 -DSDL_MAIN_HANDLED" "-lSDL2 ${sdl_needs}")

file(GLOB sources "${JANSSON_SOURCE}/src/*.c")
add_library(jansson STATIC ${sources})
file(CONFIGURE OUTPUT jansson_private_config.h CONTENT "")
target_include_directories(jansson PRIVATE "${JANSSON_SOURCE}/android" ${PROJECT_BINARY_DIR})
target_compile_definitions(jansson PRIVATE HAVE_STDINT_H HAVE_UNISTD_H HAVE_ATOMIC_BUILTINS)
install(FILES "${JANSSON_SOURCE}/src/jansson.h" "${JANSSON_SOURCE}/android/jansson_config.h" DESTINATION include)
describe(jansson 2 "" -ljansson)

add_library(csv STATIC "${CSV_SOURCE}/libcsv.c")
install(FILES "${CSV_SOURCE}/csv.h" DESTINATION include)

# These three are for tile maps, which are only ever read. Expat's hash needs no secret, since the files are the game's.
add_library(expat STATIC "${EXPAT_SOURCE}/lib/xmlparse.c" "${EXPAT_SOURCE}/lib/xmlrole.c" "${EXPAT_SOURCE}/lib/xmltok.c")
file(CONFIGURE OUTPUT expat_config.h CONTENT "")
target_include_directories(expat PRIVATE ${PROJECT_BINARY_DIR})
target_compile_definitions(expat PRIVATE XML_STATIC XML_POOR_ENTROPY XML_MIN_SIZE XML_DTD XML_GE=1
                                         XML_CONTEXT_BYTES=1024 BYTEORDER=1234)
install(FILES "${EXPAT_SOURCE}/lib/expat.h" "${EXPAT_SOURCE}/lib/expat_external.h" DESTINATION include)
describe(expat 2 -DXML_STATIC -lexpat)

set(sources adler32 crc32 inffast inflate inftrees zutil)
list(TRANSFORM sources REPLACE ".+" "${ZLIB_SOURCE}/\\0.c")
add_library(z STATIC ${sources})
target_compile_definitions(z PRIVATE Z_TESTN=1 Z_TESTW=4)
install(FILES "${ZLIB_SOURCE}/zlib.h" "${ZLIB_SOURCE}/zconf.h" DESTINATION include)
describe(zlib 1 "" -lz)

file(GLOB sources "${ZSTD_SOURCE}/lib/common/*.c" "${ZSTD_SOURCE}/lib/decompress/*.c")
add_library(zstd STATIC ${sources})
target_compile_definitions(zstd PRIVATE ZSTD_DISABLE_ASM ZSTD_NO_INLINE ZSTD_TRACE=0 DYNAMIC_BMI2=0
                                        HUF_FORCE_DECOMPRESS_X1 ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT)
install(FILES "${ZSTD_SOURCE}/lib/zstd.h" "${ZSTD_SOURCE}/lib/zstd_errors.h" DESTINATION include)
describe(libzstd 1 "" -lzstd)

# A file for each, so that a game links only those that it calls.
add_library(stb STATIC)
foreach(part image image_write truetype rect_pack vorbis)
  string(TOUPPER ${part} upper)
  file(CONFIGURE OUTPUT stb_${part}.c CONTENT "#define STB_${upper}_IMPLEMENTATION\n#include <stb_${part}.h>\n")
  target_sources(stb PRIVATE ${PROJECT_BINARY_DIR}/stb_${part}.c)
endforeach()
target_include_directories(stb PRIVATE "${STB_SOURCE}")
target_compile_definitions(stb PRIVATE STBI_ONLY_PNG STBI_ONLY_JPEG)
install(DIRECTORY "${STB_SOURCE}/" DESTINATION include/stb FILES_MATCHING PATTERN stb_*.h)
describe(stb 0 "-I\${prefix}/include/stb" -lstb)

install(DIRECTORY "${CGLM_SOURCE}/" DESTINATION include/cglm)
describe(cglm 0 "" "")
install(TARGETS jansson csv expat z zstd stb ARCHIVE DESTINATION lib)
