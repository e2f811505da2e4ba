if(TARGET windup_content)
  windup_test(slots windup_content)
  target_include_directories(test-slots PRIVATE ${PROJECT_SOURCE_DIR}/src)
endif()
