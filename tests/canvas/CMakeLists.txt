if(WINDUP_HOST)
  windup_test(canvas Windup::host PkgConfig::WINDUP_HOST_PACKAGES)
  target_include_directories(test-canvas PRIVATE ${PROJECT_SOURCE_DIR}/src/host ${PROJECT_SOURCE_DIR}/src/content)
endif()
