find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(WINDUP_JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson)
find_library(WINDUP_CSV_LIBRARY csv REQUIRED)

windup_sources(sources)
add_library(windup_content STATIC ${sources})
add_library(Windup::content ALIAS windup_content)
windup_strict(windup_content)
# This folder stays off the include path, so that "csv.h" is ours and <csv.h> is libcsv's.
target_include_directories(windup_content PRIVATE ../core)
target_compile_definitions(windup_content PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(windup_content PUBLIC windup
                                     PRIVATE PkgConfig::WINDUP_JANSSON ${WINDUP_CSV_LIBRARY} Threads::Threads)
