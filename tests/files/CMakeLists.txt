if(TARGET windup_content)
  windup_test(files windup_content)
  set(toybox ${PROJECT_SOURCE_DIR}/games/toybox)
  target_sources(test-files PRIVATE ${toybox}/tables.c ${toybox}/names.c)
  target_include_directories(test-files PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/games)
  # So that a test can fail, or die at, each system call of a save.
  target_link_options(test-files PRIVATE LINKER:--wrap=open,--wrap=write,--wrap=fsync,--wrap=close,--wrap=rename)
endif()
