if(TARGET windup_content)
  windup_test(maps windup_content PkgConfig::WINDUP_CONTENT_PACKAGES)
  target_include_directories(test-maps PRIVATE ${PROJECT_SOURCE_DIR}/src)
endif()
