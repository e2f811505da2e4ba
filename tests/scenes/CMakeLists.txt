if(TARGET windup_content)
  windup_test(scenes windup_content)
  target_include_directories(test-scenes PRIVATE ${PROJECT_SOURCE_DIR}/src)
endif()
