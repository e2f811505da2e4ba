if(WINDUP_CONTENT)
  windup_test(forms Windup::content)
  target_include_directories(test-forms PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/src/core)
endif()
