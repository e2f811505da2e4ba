windup_library(windup_content content)
# This folder stays off the include path, so that "csv.h" is ours and <csv.h> is libcsv's.
target_compile_definitions(windup_content PRIVATE _POSIX_C_SOURCE=200809L _DEFAULT_SOURCE _DARWIN_C_SOURCE)
target_link_libraries(windup_content PUBLIC windup PRIVATE PkgConfig::WINDUP_CONTENT_PACKAGES Windup::libcsv
                      $<TARGET_NAME_IF_EXISTS:Threads::Threads> ${CMAKE_DL_LIBS})
if(NOT WINDUP_PLATFORM)
  target_compile_definitions(windup_content PRIVATE WU_HAS_SNDFILE)
endif()
