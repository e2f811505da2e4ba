if(TARGET windup_host)
  windup_test(scenes windup_host PkgConfig::WINDUP_HOST_PACKAGES)
  target_include_directories(test-scenes PRIVATE ${PROJECT_SOURCE_DIR}/src/content ${PROJECT_SOURCE_DIR}/src/host)
endif()
