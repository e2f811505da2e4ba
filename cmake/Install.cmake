# What `cmake --install` puts in place for programmers: the component "windup". Every path in it is relative, so
# an install can be moved.

include(CMakePackageConfigHelpers)
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Windup)

# Installs a library with its CMake target and its pkg-config file. The libraries are static, so what they link is
# public in pkg-config's terms.
function(windup_install_library target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "DESCRIPTION;CFLAGS;LIBS" REQUIRES)
  get_target_property(component ${target} EXPORT_NAME)
  install(TARGETS ${target} EXPORT windup-${component} ARCHIVE COMPONENT windup)
  install(EXPORT windup-${component} NAMESPACE Windup:: FILE ${component}-targets.cmake
          DESTINATION ${config_folder} COMPONENT windup)

  string(REPLACE _ - name ${target})
  list(JOIN arg_REQUIRES ", " requires)
  string(REPLACE ">=" " >= " requires "${requires}")
  file(RELATIVE_PATH to_prefix "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
  file(RELATIVE_PATH to_includes "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
  configure_file(cmake/windup.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT windup)
endfunction()

windup_install_library(windup DESCRIPTION "${PROJECT_DESCRIPTION}: the simulation"
                       CFLAGS "-I\${includedir} -ffp-contract=off" LIBS -lm)
if(WINDUP_CONTENT)
  list(TRANSFORM CMAKE_DL_LIBS PREPEND -l OUTPUT_VARIABLE dl)
  windup_install_library(windup_content DESCRIPTION "${PROJECT_DESCRIPTION}: files to data"
                         REQUIRES windup ${WINDUP_content_MODULES} LIBS "-lcsv -pthread ${dl}")
endif()
if(WINDUP_MODELS AND WINDUP_ASSIMP_FOUND)
  list(APPEND windup_model_parts assimp)
  list(APPEND WINDUP_host_MODULES ${WINDUP_assimp_MODULES})
endif()
if(WINDUP_MODELS AND TARGET Windup::meshoptimizer)
  list(APPEND windup_model_parts meshoptimizer)
  set(host_libs LIBS -lmeshoptimizer)
endif()
if(WINDUP_HOST)
  windup_install_library(windup_host DESCRIPTION "${PROJECT_DESCRIPTION}: window, renderer and sound"
                         REQUIRES windup-content ${WINDUP_host_MODULES} ${host_libs})
  windup_install_font_licences(DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/libwindup-dev COMPONENT windup)
  install(DIRECTORY template DESTINATION ${CMAKE_INSTALL_DATADIR}/windup COMPONENT windup PATTERN build EXCLUDE)
endif()
if(WINDUP_PROGRAMS)
  install(TARGETS windup-view RUNTIME COMPONENT windup)
endif()
if(TARGET windup-pack)
  install(EXPORT windup-pack NAMESPACE Windup:: FILE pack-targets.cmake DESTINATION ${config_folder} COMPONENT windup)
endif()

# What windup_ship needs to compile Windup for another platform.
set(source_folder ${CMAKE_INSTALL_DATADIR}/windup/source)
install(DIRECTORY cmake include src DESTINATION ${source_folder} COMPONENT windup PATTERN __pycache__ EXCLUDE)
install(DIRECTORY tools/pack DESTINATION ${source_folder}/tools COMPONENT windup)
install(PROGRAMS scripts/packages.sh DESTINATION ${source_folder}/scripts COMPONENT windup)
install(FILES CMakeLists.txt LICENSE DESTINATION ${source_folder} COMPONENT windup)
file(RELATIVE_PATH to_source "${CMAKE_INSTALL_FULL_LIBDIR}/cmake/Windup" "${CMAKE_INSTALL_FULL_DATADIR}/windup/source")

configure_file(cmake/WindupConfig.cmake.in WindupConfig.cmake @ONLY)
write_basic_package_version_file(WindupConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/WindupConfig.cmake ${PROJECT_BINARY_DIR}/WindupConfigVersion.cmake
              cmake/WindupAssets.cmake cmake/WindupPackages.cmake cmake/WindupShip.cmake
        DESTINATION ${config_folder} COMPONENT windup)
install(DIRECTORY include/windup TYPE INCLUDE COMPONENT windup)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/libwindup-dev RENAME copyright COMPONENT windup)
