find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME docs COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/scripts/check_docs.py)
add_test(NAME hard-cases COMMAND ${PROJECT_SOURCE_DIR}/scripts/check_hard_cases.sh)
