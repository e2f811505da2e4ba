# `cpack` makes two Debian packages, so that a player needs no development files.

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_CONTACT "The Windup authors" CACHE STRING "The maintainer that the packages name")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Each package has its own first line.
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "")

# The host opens these as it runs, so dpkg-shlibdeps can't see them.
set(opened "libgl1, libegl1, libgles2")

set(CPACK_DEBIAN_TOYBOX_PACKAGE_NAME toybox-nightmare)
set(CPACK_DEBIAN_TOYBOX_PACKAGE_SECTION games)
set(CPACK_DEBIAN_TOYBOX_PACKAGE_DEPENDS "${opened}")
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/DebianNames.cmake)
set(CPACK_DEBIAN_TOYBOX_DESCRIPTION "3D survivor game in a child's bedroom
The toys have woken up. Hold them off until dawn with lightning, frost,
stink and slime.")

set(CPACK_DEBIAN_WINDUP_PACKAGE_NAME libwindup-dev)
set(CPACK_DEBIAN_WINDUP_PACKAGE_SECTION libdevel)
string(JOIN ", " CPACK_DEBIAN_WINDUP_PACKAGE_DEPENDS pkg-config libjansson-dev libcsv-dev libsdl2-dev
       libcglm-dev libstb-dev libsndfile1-dev libexpat1-dev zlib1g-dev libzstd-dev "${opened}")
foreach(part ${windup_model_parts})
  string(APPEND CPACK_DEBIAN_WINDUP_PACKAGE_DEPENDS ", lib${part}-dev")
endforeach()
set(CPACK_DEBIAN_WINDUP_DESCRIPTION "gameplay framework in C
Pooled entities, events, state machines, procedures, forms, sound and tables:
the headers, the static libraries, a prefab viewer and a project to copy.")

include(CPack)
